"""`knowledge fetch-people` at its full size, against Oxigraph on loopback.

The server holds the table of 250,000 people in Wikidata's terms. The table has no ties, so every tenth person is given
the next as a parent. A first run is killed part of the way, and the graph of the second is compared with the table.
"""

import argparse
import csv
import lzma
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from urllib.parse import quote

import orjson

from benchmarks.common import NOTABLES, ROOT, Case, run, show
from benchmarks.linking_data import PEOPLE
from notables import open_store
from notables.knowledge.vocabulary import expand

sys.path.append(str(ROOT / "tests"))
from support.services import sparql_server

SEXES = {"m": "wd:Q6581097", "f": "wd:Q6581072"}
FIRST_OCCUPATION = 900_000_000


def rows(count: int) -> Iterator[dict[str, str]]:
    with lzma.open(PEOPLE, "rt", encoding="utf-8", newline="") as table:
        yield from islice(csv.DictReader(table), count)


def statements(count: int) -> Iterator[str]:
    """The table as Turtle."""
    yield from (
        f"@prefix {p}: <{expand(p + ':')}> ." for p in ("rdfs", "schema", "skos", "wd", "wdt", "wikibase", "xsd")
    )
    occupations: dict[str, str] = {}
    child = ""
    for number, row in enumerate(rows(count)):
        item, page = f"wd:{row['wikidata']}", f"<https://en.wikipedia.org/wiki/{quote(row['id'])}>"
        yield f"{page} schema:about {item} ; schema:isPartOf <https://en.wikipedia.org/> ."
        yield f"{item} rdfs:label {_english(row['name'])} ; wdt:P31 wd:Q5 ; wikibase:sitelinks {row['sitelinks']} ."
        yield from (f"{item} skos:altLabel {_english(alias)} ." for alias in row["aliases"].split("|") if alias)
        for job in row["types"].split("|")[1:]:
            yield f"{item} wdt:P106 {occupations.setdefault(job, f'wd:Q{FIRST_OCCUPATION + len(occupations)}')} ."
        for name, year in (("P569", row["born"]), ("P570", row["died"])):
            if year:  # Wikidata's RDF has a year 0.
                date = f"{int(year) + 1:05}" if int(year) < -1 else f"{max(int(year), 0):04}"
                yield f'{item} wdt:{name} "{date}-06-15T00:00:00Z"^^xsd:dateTime .'
        if row["description"]:
            yield f"{item} schema:description {_english(row['description'])} ."
        if row["gender"] in SEXES:
            yield f"{item} wdt:P21 {SEXES[row['gender']]} ."
        if number % 10 == 1:
            yield f"{child} wdt:P22 {item} ."
        child = item
    yield from (f"{item} rdfs:label {_english(job)} ; wdt:P279 wd:Q215627 ." for job, item in occupations.items())


def _english(text: str) -> str:
    return orjson.dumps(text).decode() + "@en"


def check(graph: Path, count: int) -> None:
    query = "MATCH (e:Entity) RETURN e.wikidata AS item, e.born AS born, e.sitelinks AS sitelinks"
    with open_store(graph) as store:
        found = {row["item"]: (row["born"], row["sitelinks"]) for row in store.read(query)}
        ties = store.read("MATCH (:Entity)-[r:TIED_TO]->(:Entity) RETURN count(r) AS n")[0]["n"]
    wanted = {row["wikidata"]: (int(row["born"] or 0) or None, int(row["sitelinks"])) for row in rows(count)}
    same = sum(found.get(item) == values for item, values in wanted.items())
    print(f"{len(found):,} of {len(wanted):,} people, {same:,} with the table's birth and sitelinks; {ties:,} ties")
    if found.keys() != wanted.keys():
        sys.exit("the graph does not have the table's people")


def cases(count: int) -> Iterator[Case]:
    with tempfile.TemporaryDirectory() as scratch:
        turtle, graph = Path(scratch) / "people.ttl", Path(scratch) / "graph"
        with turtle.open("w", encoding="utf-8") as out:
            out.writelines(line + "\n" for line in statements(count))
        with sparql_server(turtle, Path(scratch) / "server") as address:
            os.environ.update(NOTABLES_WIKIDATA=address, NOTABLES_CACHE=f"{scratch}/cache", no_proxy="127.0.0.1")
            command = [*NOTABLES, "knowledge", "fetch-people", "--top", str(count), "--graph", str(graph)]
            with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as first:
                print("killed at:", next((line for line in first.stderr or () if "people fetched" in line), ""), end="")
                first.kill()
            measured = run(*command)
        check(graph, count)
        print(f"cache: {sum(path.stat().st_size for path in Path(scratch, 'cache').iterdir()) >> 20} MB")
        yield Case("fetch-people, going on after a kill", "command, embedded", f"{count:,} people", measured)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--top", type=int, default=250_000)
    show(cases(parser.parse_args().top))
