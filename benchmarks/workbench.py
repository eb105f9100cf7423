"""The workbench on an article and on a long book, beside `rank` of the same text.

A page is timed just after a command has changed the graph, so with nothing of the graph
cached. A correction is timed from the request until the page that shows it has come.
"""

import html
import json
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import notables
from benchmarks.common import DATA, NOTABLES, Case, Measured, call, run, show
from benchmarks.engines import engines
from notables.ranking.stored import read_ranking

WORKS = {"an article": DATA / "history/articles/History_of_France.txt", "a book": DATA / "books/beatrice.htm"}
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


def cases() -> Iterator[Case]:
    with engines() as makers:
        for size, source in WORKS.items():
            rank = Measured(median(run(*NOTABLES, "rank", source).seconds for _ in range(REPEATS)))
            for engine, new_graph in makers.items():
                run(*NOTABLES, "load", source, "--graph", graph := new_graph())
                for name, seconds in timings(graph).items():
                    yield Case(name, f"web page, {engine}", size, Measured(median(seconds)), "rank", rank)


@contextmanager
def serving(graph: str, work: str) -> Iterator[Client]:
    command = [*NOTABLES, "serve", "--graph", graph, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield Client(process.stdout.readline().strip(), work)
        finally:
            process.terminate()


def timings(graph: str) -> dict[str, list[float]]:
    """The seconds that each page and each correction took, in a graph of one work."""
    with notables.open_store(graph) as store:
        ranking = read_ranking(store)
    first, second = sorted(ranking.topic.name_sets, key=lambda person: -len(person.mentions))[:2]
    keys = [f"{mention.sentence}-{mention.start}-{mention.name}" for mention in first.mentions]
    middle = len(keys) // 2
    times = defaultdict(list)
    with serving(graph, ranking.topic.id) as client:
        get, post = client.get, client.post
        pages = {
            "Library": lambda: get("/"),
            "Text": lambda: get("/text", at=first.mentions[middle].sentence),
            "Person": lambda: get("/person", id=first.id),
            "Review": lambda: get("/review"),
            "Timeline": lambda: get("/timeline"),
            "search": lambda: get("/search", q=first.name),
        }
        event = html.unescape(re.search(r'name="event" value="([^"]+)"', get("/timeline"))[1])
        corrections = {
            "give a mention": ("/text/give", {"mention": keys[middle], "person": second.id}, "Text"),
            "merge": ("/person/merge", {"person": first.id, "other": second.id}, "Person"),
            "split": ("/person/split", {"person": first.id, "mention": keys[1:middle][:20], "name": "Nemo"}, "Person"),
            "drop an event": ("/timeline/drop", {"event": event}, "Timeline"),
        }
        for _ in range(REPEATS):
            for name, (path, fields, page) in corrections.items():
                times[name].append(call(partial(post, path, **fields)).seconds + call(pages[page]).seconds)
                post("/undo")
            for name, page in pages.items():
                post("/timeline/pin", event=event)
                notables.correct([notables.make_correction("pin-event", [event])], graph=graph, undo=True)
                times[f"open {name}"].append(call(page).seconds)
    return times


if __name__ == "__main__":
    show(cases())
