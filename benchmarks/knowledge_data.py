"""Generated entities, as N-Triples and as a table."""

import csv
import random
from collections.abc import Iterator
from pathlib import Path

SYLLABLES = [c + v for c in "bdfghklmnprstvz" for v in "aeiou"]
OCCUPATIONS = 200
OTHER_LANGUAGES = ("de", "fr", "es", "it", "nl")


def people(count: int) -> Iterator[tuple[int, str, str, int, int]]:
    """Number, name, alias, occupation and year of birth. Names are all different, and a tenth have an accent."""
    rng = random.Random(0)
    for number in range(1, count + 1):
        given = "".join(rng.choices(SYLLABLES, k=2)).title() + ("é" if number % 10 == 0 else "")
        places = (number * 7919 // len(SYLLABLES) ** power % len(SYLLABLES) for power in range(4))
        family = "".join(SYLLABLES[place] for place in places).title()
        yield number, f"{given} {family}", f"{given[0]}. {family}", rng.randrange(OCCUPATIONS), rng.randint(1, 1999)


def write_triples(path: Path, count: int, like_a_dump: bool) -> Path:
    """Six triples a person that are all kept. ``like_a_dump`` adds ten that are not; real dumps have more of those."""
    with path.open("w", encoding="utf-8") as out:
        for number, name, alias, occupation, born in people(count):
            item, direct = f"<http://www.wikidata.org/entity/Q{number + 1000}>", "http://www.wikidata.org/prop/direct"
            out.write(
                f'{item} <http://www.w3.org/2000/01/rdf-schema#label> "{name}"@en .\n'
                f'{item} <http://www.w3.org/2004/02/skos/core#altLabel> "{alias}"@en .\n'
                f"{item} <{direct}/P31> <http://www.wikidata.org/entity/Q5> .\n"
                f"{item} <{direct}/P106> <http://www.wikidata.org/entity/Q{occupation + 100}> .\n"
                f'{item} <{direct}/P569> "{born:04}-01-01T00:00:00Z"^^<http://www.w3.org/2001/XMLSchema#dateTime> .\n'
                f"<https://en.wikipedia.org/wiki/{name.replace(' ', '_')}> <http://schema.org/about> {item} .\n"
            )
            for place, language in enumerate(OTHER_LANGUAGES if like_a_dump else ()):
                out.write(f'{item} <http://www.w3.org/2000/01/rdf-schema#label> "{name}"@{language} .\n')
                out.write(f"{item} <{direct}/P{place + 19}> <http://www.wikidata.org/entity/Q{born + place}> .\n")
    return path


def write_table(path: Path, count: int) -> Path:
    with path.open("w", encoding="utf-8", newline="") as out:
        rows = csv.writer(out)
        rows.writerow(["name", "aliases", "types", "born"])
        rows.writerows((name, alias, f"human|trade {job}", born) for _, name, alias, job, born in people(count))
    return path
