"""The scripts that the stream filter is timed against: `python benchmarks/stream_peers.py PEER STREAM ENTITIES RUN`."""

import csv
import json
import sys


def read_names(path):
    names = {}
    with open(path, encoding="utf-8", newline="") as table:  # noqa: PTH123
        for row in csv.DictReader(table):
            for name in filter(None, [row["name"], *row["aliases"].split("|")]):
                names.setdefault(name, []).append(row["id"])
    return names


def with_automaton(names):
    """Whole words, as `stream run --method name` finds them."""
    import ahocorasick

    def plain(text):
        return text.replace("\n", " ").replace("\xa0", " ").replace("’", "'").replace("‘", "'")

    automaton = ahocorasick.Automaton()
    for name, ids in names.items():
        automaton.add_word(plain(name), (len(name), automaton.get(plain(name), (0, []))[1] + ids, name[0] > "\u3040"))
    automaton.make_automaton()

    def find(text):
        text, found = f" {plain(text)} ", {}
        for end, (length, ids, unspaced) in automaton.iter(text):
            if unspaced or not (text[end - length].isalnum() or text[end + 1].isalnum()):
                found.update(dict.fromkeys(ids))
        return found

    return find


def with_contains(names):
    """The paper's loop: each string of each entity is looked for in each document."""
    return lambda text: {id: None for name, ids in names.items() if name in text for id in ids}


def main(peer, stream, entities, out):
    find = {"automaton": with_automaton, "contains": with_contains}[peer](read_names(entities))
    with open(stream, encoding="utf-8") as lines, open(out, "w", encoding="utf-8") as run:  # noqa: PTH123
        run.write("#{}\n")
        for document in map(json.loads, lines):
            for id in find(f"{document['title']}\n\n{document['text']}"):
                run.write(f"notables\tname\t{document['id']}\t{id}\t1000\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
