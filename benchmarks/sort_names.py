"""Learn which last words of names an index does not file under: ``python -m benchmarks.sort_names``."""

import re
from collections import Counter, defaultdict

from benchmarks.common import DATA
from notables.index.sort_names import FORMAT, KIND, SHIPPED
from notables.knowledge import read_entity_table
from notables.learn.model_files import save_model
from notables.names.titles import is_numeral, is_title
from notables.text import fold

ROYAL = re.compile(r"\b(?:king|queen|emperor|empress|sultan|shah|tsar|caliph|prince|princess|pharaoh)\b", re.IGNORECASE)
SITELINKS_FOR_EACH = 25
"""How famous a byname's royal bearers must be, for each other person who has it as a surname."""


def _is_a_name(word: str) -> bool:
    return word.isalpha() and word.istitle() and not is_title(word) and not is_numeral(word)


def main() -> None:
    """A last word is a byname if its bearers are royal and hardly anyone else has it: "Lionheart", but not "Boleyn".

    Two first words are a regnal name if they stand before a number or a realm in the names of well-known royals.
    Two last words are one surname if several people with different first names go by them.
    """
    royals, others, regnal, bearers, goes_by = Counter(), Counter(), Counter(), defaultdict(set), set()
    for person in read_entity_table(DATA / "people/people-250k.csv.xz"):
        names = [name.split() for name in (person.name, *person.aliases)]
        royal = bool(ROYAL.search(person.description[:40])) or any(map(is_numeral, names[0][1:2]))
        plain = [words for words in names if all(_is_a_name(word) for word in words[:2])]
        for last in {fold(words[1]) for words in plain if len(words) == 2}:
            royals[last] += royal * (person.sitelinks or 0)
            others[last] += not royal
        styled = (words for words in plain if royal and words[2:] and (words[2] == "of" or is_numeral(words[2])))
        regnal.update(dict.fromkeys((fold(" ".join(words[:2])) for words in styled), person.sitelinks or 0))
        if len(own := names[0]) == 3 and all(word.isalpha() and word.istitle() for word in own):
            bearers[fold(" ".join(own[1:]))].add(own[0])
            if own[1:] in names and own[2:] not in names:
                goes_by.add(fold(" ".join(own[1:])))
    bynames = [word for word, fame in royals.items() if fame >= SITELINKS_FOR_EACH * (1 + others[word])]
    bynames += [words for words, fame in regnal.items() if fame >= 2 * SITELINKS_FOR_EACH]
    surnames = [words for words in goes_by if len(bearers[words]) >= 3]
    save_model(SHIPPED, KIND, FORMAT, {"bynames": sorted(bynames), "double_surnames": sorted(surnames)})


if __name__ == "__main__":
    main()
