"""The sex that a title or a given name implies."""

from functools import cache, lru_cache
from pathlib import Path

from notables.learn.model_files import load_model
from notables.names.parts import parse
from notables.names.spelling import GIVEN_NAMES
from notables.text import fold
from notables.words import word_lists

FEMALE, MALE = "female", "male"
GIVEN_NAMES_FILE = Path(__file__).with_name("given_name_sexes.json.gz")
KIND, FORMAT = "given names", 1

_TITLES = word_lists(Path(__file__).with_name("sex.toml"))


def sex_of(name: str, title: str = "") -> str:
    """Gives "female", "male", or "" if nothing tells. A title outweighs the name: "Mrs. George Austen" is female.

    A single word, which may be a surname, tells nothing.
    """
    parts = parse(name)
    return sex_of_title(title) or sex_of_title(parts.rank) or (sex_of_given_name(parts.core[0]) if _given(name) else "")


def _given(name: str) -> bool:
    parts = parse(name)
    return bool(parts.core) and parts.size > 1


@lru_cache(maxsize=1 << 12)
def sex_of_title(title: str) -> str:
    """Gives "female" for "Queen" and "male" for "Rev. Mr."; "" for "President" and for "Mr. and Mrs."."""
    words = fold(title).split()
    sexes = [sex for sex in (FEMALE, MALE) if not _TITLES[sex].isdisjoint(words)]
    return sexes[0] if len(sexes) == 1 else ""


@lru_cache(maxsize=1 << 12)
def marital_title(title: str) -> str:
    """Gives "married" for "Mrs." and "Madame", "unmarried" for "Miss", and "" for any other title."""
    words = fold(title).split()[-1:] if sex_of_title(title) == FEMALE else []
    return next((state for state in ("married", "unmarried") if not _TITLES[state].isdisjoint(words)), "")


def is_a_wifes_title(title: str) -> bool:
    """Whether the title can go with a husband's name, as "Mrs." and "Lady" can."""
    return bool(title) and (marital_title(title) == "married" or fold(title) == "lady")


def sex_of_given_name(word: str) -> str:
    """The sex of nearly everyone whose first name is this folded word; "" if it is rare, or borne by both."""
    return _given_names().get(word, "")


def is_given_name(word: str) -> bool:
    """Whether many people have this folded word as their first name."""
    return word in GIVEN_NAMES or word in _given_names()


@cache
def _given_names() -> dict[str, str]:
    content = load_model(GIVEN_NAMES_FILE, KIND, FORMAT)
    return {word: sex for sex in (FEMALE, MALE) for word in content[sex].split()}
