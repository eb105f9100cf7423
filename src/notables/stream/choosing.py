"""From a method's name, options and model file to the method."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from notables.errors import ModelError, NotablesError
from notables.files import Source
from notables.learn.model_files import load_model
from notables.stream.entities import Followed
from notables.stream.methods import settings as names
from notables.stream.methods.affixes import Affixes, PrefixSuffix
from notables.stream.methods.base import NameMatch
from notables.stream.methods.dictionary import Dictionary
from notables.stream.methods.disambiguator import Disambiguator, type_words
from notables.stream.methods.settings import Settings
from notables.stream.methods.trigrams import LanguageModel, Trigrams

T = TypeVar("T")


def method_name(given: str, choices: Sequence[str] = names.METHODS) -> str:
    """The paper writes "google_dic_1" and "prefix_suffix", so those work too."""
    if (name := given.strip().lower().replace("_", "-")) not in choices:
        raise NotablesError(f"the method must be one of {', '.join(choices)}, not {given!r}")
    return name


def choose(
    entities: Sequence[Followed], method: str | None, model: Source | None, settings: Settings
) -> tuple[str, NameMatch]:
    """The method with its name. A model file says which method it is for."""
    content = load_model(model, names.MODEL_KIND, names.MODEL_FORMAT) if model is not None else {}
    name = method_name(method or content.get("method") or names.DEFAULT)
    if content and content.get("method") != name:
        raise ModelError(f"{model}: a model for the method {content.get('method')}, not for {name}")
    if not content and name in (names.PREFIX_SUFFIX, names.TRIGRAM):
        raise ModelError(f"{name} learns each entity from judged documents: run `stream train` and give --model")
    _check(name, settings)

    def read(from_data: Callable[[dict[str, Any]], T]) -> T:
        try:
            return from_data(content)
        except (AttributeError, KeyError, TypeError, ValueError):
            raise ModelError(f"{model}: a part of this model is missing or damaged") from None

    match name:
        case names.NAME:
            return name, NameMatch(entities)
        case names.PREFIX_SUFFIX:
            return name, PrefixSuffix(entities, read(Affixes.from_data))
        case names.TRIGRAM:
            return name, LanguageModel(entities, read(Trigrams.from_data), settings.perplexity)
        case names.DISAMBIGUATOR:
            if not any(map(type_words, entities)):
                raise NotablesError("the disambiguator needs types: give a column `types`, or a --graph that has them")
            return name, Disambiguator(entities, settings.context)
        case names.DEFAULT:
            from notables.stream.learned.model import Learned, Model, shipped

            return name, Learned(entities, read(Model.from_data) if content else shipped())
    return name, Dictionary(entities, names.PRESETS.get(name, settings))


def _check(name: str, settings: Settings) -> None:
    for option, value in settings._asdict().items():
        if value != Settings._field_defaults[option] and option not in names.OPTIONS.get(name, ()):
            owner = next(method for method, options in names.OPTIONS.items() if option in options)
            raise NotablesError(f"--{option.replace('_', '-')} is an option of the method {owner}, not of {name}")
    if not (settings.perplexity > 1 and settings.context >= 0 and 0 <= settings.min_probability <= 1):
        raise NotablesError("the perplexity must be above 1, the context at least 0, and a probability from 0 to 1")
