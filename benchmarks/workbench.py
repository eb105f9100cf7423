"""The workbench on a long book, beside `rank`: ``python -m benchmarks.workbench [BOOK]``.

A page is timed the first time that a new server is asked for it after a change to the graph, so with nothing of the
graph cached. A correction is timed from the request until the page that shows it has come.
"""

import html
import json
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psutil

import notables
from benchmarks.common import DATA, NOTABLES, run
from notables.output import write_rows
from notables.ranking.stored import read_ranking

REPEATS = 3


class Client:
    def __init__(self, address: str, work: str) -> None:
        self.origin, self.work = address.partition("/?")[0], work
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self.opener.open(address).close()

    def get(self, path: str, **fields: object) -> str:
        with self.opener.open(f"{self.origin}{path}?{urlencode({'work': self.work, **fields})}") as response:
            return response.read().decode()

    def post(self, path: str, **fields: object) -> dict:
        body = urlencode({"work": self.work, **fields}, doseq=True).encode()
        with self.opener.open(Request(self.origin + path, body, {"Origin": self.origin})) as response:
            return json.load(response)


def rank_once(book: Path) -> tuple[float, float]:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    seconds = run(*NOTABLES, "rank", book).seconds
    return seconds, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def measure(server: psutil.Process, work: Callable[[], object]) -> tuple[float, float]:
    """Wall time, and the server's processor time."""
    start, used = time.perf_counter(), sum(server.cpu_times()[:2])
    work()
    return time.perf_counter() - start, sum(server.cpu_times()[:2]) - used


def main(book: Path, graph: str) -> None:
    times = {"rank": [rank_once(book) for _ in range(REPEATS)]}
    run(*NOTABLES, "load", book, "--graph", graph)
    with notables.open_store(graph) as store:
        ranking = read_ranking(store)
    first, second = (next(s for s in ranking.topic.name_sets if s.id == p.id) for p in ranking.people[:2])
    keys = [f"{mention.sentence}-{mention.start}-{mention.name}" for mention in first.mentions]
    middle = first.mentions[len(keys) // 2].sentence
    command = [*NOTABLES, "serve", "--graph", graph, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            client, server = Client(process.stdout.readline().strip(), ranking.topic.id), psutil.Process(process.pid)
            get, post = client.get, client.post
            pages = {
                "Library": lambda: get("/"),
                "Text": lambda: get("/text", at=middle),
                "Person": lambda: get("/person", id=first.id),
                "Review": lambda: get("/review"),
                "Timeline": lambda: get("/timeline"),
                "search": lambda: get("/search", q=first.name),
            }
            for name, page in pages.items():
                times[f"{name}, first"] = [measure(server, page)]
            event = html.unescape(re.search(r'name="event" value="([^"]+)"', get("/timeline"))[1])
            corrections = {
                "give a mention": lambda: (
                    post("/text/give", mention=keys[len(keys) // 2], person=second.id),
                    pages["Text"](),
                ),
                "merge": lambda: get(
                    "/person", id=post("/person/merge", person=first.id, other=second.id)["next"].partition("=")[2]
                ),
                "split off 20": lambda: (
                    post("/person/split", person=first.id, mention=keys[1:21], name="Nemo"),
                    pages["Person"](),
                ),
                "drop an event": lambda: (post("/timeline/drop", event=event), pages["Timeline"]()),
            }
            for name, correction in corrections.items():
                for _ in range(REPEATS):
                    times.setdefault(name, []).append(measure(server, correction))
                    post("/undo")
            for name, page in pages.items():
                for _ in range(REPEATS):
                    post("/timeline/pin", event=event)
                    notables.correct([notables.make_correction("pin-event", [event])], graph=graph, undo=True)
                    times.setdefault(f"{name}, after a change", []).append(measure(server, page))
        finally:
            process.terminate()
    figures = {name: [median(column) for column in zip(*own, strict=True)] for name, own in times.items()}
    write_rows(
        {
            "what": name,
            "seconds": wall,
            "share of rank": wall / figures["rank"][0],
            "CPU seconds": cpu,
            "CPU share": cpu / figures["rank"][1],
        }
        for name, (wall, cpu) in figures.items()
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]) if sys.argv[1:] else DATA / "books/beatrice.htm", f"{folder}/graph")
