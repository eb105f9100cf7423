"""The stream filter's speed: `python -m benchmarks.stream`. With `memory`, its peak memory from 100 MB to 1 GB."""

import sys
import tempfile
from functools import partial
from itertools import cycle
from pathlib import Path

import orjson

from benchmarks.common import DATA, NOTABLES, Case, Measured, call, run, show
from benchmarks.engines import engines
from notables import load_knowledge
from notables.stream import score_run, train_filter, write_run

NEWS, KBA = DATA / "news", DATA / "kba2012"
PEOPLE, TOPICS = DATA / "knowledge" / "people.csv", KBA / "topics.json"
PEERS = Path(__file__).with_name("stream_peers.py")


def make_stream(folder, megabytes):
    """The news documents over and over, under new ids."""
    path = folder / f"{megabytes}.jsonl"
    documents = list(map(orjson.loads, (NEWS / "documents.jsonl").read_bytes().splitlines()))
    with path.open("wb") as stream:
        for number, document in enumerate(cycle(documents)):
            if stream.tell() >= megabytes * 1e6:
                break
            stream.write(orjson.dumps(document | {"id": f"{document['id']}-{number}"}) + b"\n")
    return path


def command(stream, entities, method, out, *options, one_core=True):
    words = "stream", "run", stream, "--entities", entities, "--method", method, "--out", out
    return run(*NOTABLES, *words, *options, one_core=one_core)


def peer(name, stream, out):
    return run(sys.executable, PEERS, name, stream, PEOPLE, out, one_core=True)


def against_peers(folder):
    ours, theirs = folder / "ours", folder / "theirs"
    sample = peer("contains", make_stream(folder, 2), theirs)
    for megabytes in (20, 200):
        stream, size = make_stream(folder, megabytes), f"{megabytes} MB, 11,328 people"
        script = "json and pyahocorasick", peer("automaton", stream, theirs)
        yield Case("stream run, name", "command", size, command(stream, PEOPLE, "name", ours), *script)
        if sorted(ours.read_text().splitlines()[1:]) != sorted(theirs.read_text().splitlines()[1:]):
            sys.exit("the name method and the script wrote different rows")
        api = call(partial(write_run, stream, PEOPLE, ours, method="name", workers=1))
        yield Case("stream run, name", "API", size, api, *script)
        loop = "a loop of contains, from 2 MB", Measured(sample.seconds * megabytes / 2)
        yield Case("stream run, dictionary", "command", size, command(stream, PEOPLE, "dictionary", ours), *loop)


def default_method(folder):
    out = folder / "run"
    for entities, name, sizes in ((TOPICS, "29 topics", (10, 100)), (PEOPLE, "11,328 people", (1, 10))):
        for megabytes in sizes:
            stream, size = make_stream(folder, megabytes), f"{megabytes} MB, {name}"
            yield Case("stream run, default", "command", size, one := command(stream, entities, "default", out))
            yield Case("stream run, default", "API", size, call(partial(write_run, stream, entities, out, workers=1)))
    every_core = command(stream, PEOPLE, "default", out, one_core=False)
    yield Case("stream run, default", "command, all cores", size, every_core, "one core", one)
    yield Case("stream run, alerts", "command", size, command(stream, PEOPLE, "default", folder / "alerts.jsonl"))
    yield Case("stream run, disambiguator", "command", size, command(stream, PEOPLE, "disambiguator", out))
    for name in ("sample-news.gz", "weblog-500.sc.xz"):
        yield Case("stream run, default", "command", f"{name}, 29 topics", command(KBA / name, TOPICS, "default", out))


def with_graph(folder):
    stream = make_stream(folder, 1)
    with engines() as makers:
        for engine, new_graph in makers.items():
            load_knowledge([PEOPLE], graph=(graph := new_graph()))
            timed = command(stream, PEOPLE, "dictionary", folder / "run", "--graph", graph)
            yield Case("stream run, dictionary", f"command, {engine}", "1 MB, 11,328 people", timed)


def training_and_scoring(folder):
    documents, entities, judgments = (NEWS / name for name in ("documents.jsonl", "entities.csv", "judgments.txt"))
    for method in ("prefix-suffix", "trigram", "default"):
        options = "--entities", entities, "--judgments", judgments, "--method", method, "--out", folder / "model"
        yield Case(
            f"stream train, {method}",
            "command",
            "274 documents",
            run(*NOTABLES, "stream", "train", documents, *options),
        )
        api = call(partial(train_filter, documents, entities, judgments, folder / "model", method=method))
        yield Case(f"stream train, {method}", "API", "274 documents", api)
        timed = command(documents, entities, method, folder / "run", "--model", folder / "model")
        yield Case(f"stream run, own {method}", "command", "274 documents", timed)
    for rows, judged, size in ((folder / "run", judgments, "3,250"), (*[KBA / "judgments.txt.gz"] * 2, "57,755")):
        yield Case(
            "stream score",
            "command",
            f"{size} judgments",
            run(*NOTABLES, "stream", "score", rows, "--judgments", judged),
        )
        yield Case("stream score", "API", f"{size} judgments", call(partial(score_run, rows, judged)))


def cases():
    with tempfile.TemporaryDirectory() as folder:
        for part in (against_peers, default_method, with_graph, training_and_scoring):
            yield from part(Path(folder))


def memory():
    with tempfile.TemporaryDirectory() as folder:
        for megabytes in (100, 1000):
            stream = make_stream(Path(folder), megabytes)
            for method, entities in (("name", PEOPLE), ("dictionary", PEOPLE), ("default", TOPICS)):
                timed = command(stream, entities, method, Path(folder) / "run")
                yield Case(f"stream run, {method}", "command", f"{megabytes} MB, {entities.name}", timed)


if __name__ == "__main__":
    show(memory() if sys.argv[1:] == ["memory"] else cases())
