"""Building a corpus as the first paper did: "Timeline of" pages, each with its "History of" or main articles."""

import re
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from notables import files
from notables.errors import InputError, NotablesError
from notables.files import Source
from notables.output import write_rows
from notables.pages import wikipedia
from notables.pages.addresses import wikipedia_address
from notables.pages.documents import RawPage
from notables.pages.reading import parse
from notables.pages.timelines import parse_timeline
from notables.report import Report
from notables.text import title_key

PREFIX = "Timeline of "
_NOT_IN_FILE_NAMES = re.compile(r'[/\\:*?"<>|%]|^\.')
_NOT_PROSE = ("Timeline_", "Timelines_", "List_of_", "Lists_of_", "Chronology_", "Outline_of_")
_LONGEST_NAME_BYTES = 200


def fetch_corpus(
    folder: Source, timelines: Iterable[str] = (), *, limit: int = 600, report: Report | None = None
) -> Path:
    """Download pairs into ``folder`` and give the path of their manifest, which appears last.

    Without the titles of ``timelines``, up to ``limit`` topics are drawn from all of Wikipedia's, those with a
    "History of" article first. The paper gathered about 600. An interrupted run goes on from the cache.
    Raises `ServiceError` if Wikipedia cannot be reached.
    """
    report, manifest = report or Report(), Path(folder) / "pairs.csv"
    if manifest.exists():
        raise InputError(manifest, "exists already; remove it, or choose another folder")
    try:
        for kind in ("articles", "timelines"):
            (Path(folder) / kind).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(folder, error.strerror or "cannot be made") from None
    topics = _topics(_given(timelines) or list(wikipedia.titles_starting(PREFIX)), report)
    download = _Download(Path(folder), report)
    rows: dict[tuple[str, ...], dict[str, str]] = {}
    for articles in sorted(topics, key=_turn):
        if len(rows) >= limit:
            break
        timeline_paths = download.all("timelines", topics[articles])
        if timeline_paths and (article_paths := download.all("articles", articles)):
            rows[articles] = {"articles": article_paths, "timelines": timeline_paths}
            report.count("topics")
    if not rows:
        raise NotablesError("no timeline with dated entries and an article was found")
    groups = _groups(rows)
    write_rows(download.credits, out=Path(folder) / "sources.csv")
    write_rows(({"topic": _name(key), "group": groups[key]} | row for key, row in sorted(rows.items())), out=manifest)
    return manifest


def _given(timelines: Iterable[str]) -> list[str]:
    """The pages that the user named; "France" stands for "Timeline of France"."""
    titles = [title.replace("_", " ") for title in timelines]
    titles = [title if re.match("(?i)(timeline|chronology) ", title) else PREFIX + title for title in titles]
    targets = wikipedia.resolve_titles(titles)
    if missing := [title for title in titles if title_key(title) not in targets]:
        raise InputError(missing[0], "Wikipedia has no such page; titles are case-sensitive")
    return sorted({target.title.replace("_", " ") for target in targets.values()})


def _topics(timelines: list[str], report: Report) -> dict[tuple[str, ...], list[str]]:
    """The timelines of each set of articles. "Timeline of biology and chemistry" may need an article for each half."""
    subjects = {title: re.sub(r"^\w+ of | \([^()]*\d[^()]*\)$", "", title) for title in timelines}
    halves = {title: subject.split(" and ") for title, subject in subjects.items()}
    parts = {*subjects.values(), *(half for pair in halves.values() for half in pair)}
    targets = wikipedia.resolve_titles(title for part in parts for title in _candidates(part))
    topics = defaultdict(list)
    for title, subject in subjects.items():
        whole = _article(subject, targets)
        articles = [whole] if whole else [_article(half, targets) for half in halves[title]]
        if all(articles):
            topics[tuple(dict.fromkeys(articles))].append(title)
        else:
            report.skip(InputError(title, "no history or main article was found"), "timelines without an article")
    return topics


def _candidates(subject: str) -> list[str]:
    """Wikipedia's redirects do the rest: "French history" leads to "History of France"."""
    bare = subject.removeprefix("the ")
    return [f"History of {bare.removesuffix(' history')}", f"History of {subject}", bare, f"History of the {bare}"]


def _article(subject: str, targets: Mapping[str, wikipedia.Target]) -> str:
    found = [targets[key] for key in map(title_key, _candidates(subject)) if key in targets]
    usable = [target.title for target in found if not target.disambiguation and not target.title.startswith(_NOT_PROSE)]
    return min(usable, key=lambda title: not title.startswith("History_of_"), default="")


def _turn(articles: tuple[str, ...]) -> tuple[bool, int]:
    """A fixed order that is not the alphabet's, so that a limit leaves a fair sample."""
    return not articles[0].startswith("History_of_"), zlib.crc32(_name(articles).encode())


def _name(articles: tuple[str, ...]) -> str:
    return " and ".join(articles).replace("_", " ")


def _groups(topics: Collection[tuple[str, ...]]) -> dict[tuple[str, ...], str]:
    """Topics that share an article, even through a third, are one group."""
    groups: list[set[str]] = []
    for articles in topics:
        touching = [group for group in groups if not group.isdisjoint(articles)]
        groups = [group for group in groups if group not in touching] + [set(articles).union(*touching)]
    names = {article: _name((min(group),)) for group in groups for article in group}
    return {articles: names[articles[0]] for articles in topics}


class _Download:
    """Saves each page once, if it can be read, and notes where it came from."""

    def __init__(self, folder: Path, report: Report) -> None:
        self._folder, self._report = folder, report
        self._paths: dict[str, str] = {}
        self.credits: list[dict[str, str]] = []

    def all(self, kind: str, titles: Iterable[str]) -> str:
        """The manifest's cell for these pages."""
        titles = list(titles)
        for title in titles:
            if title not in self._paths:
                self._paths[title] = self._save(kind, wikipedia_address(title))
        return "|".join(filter(None, map(self._paths.get, titles)))

    def _save(self, kind: str, address: str) -> str:
        try:
            raw = wikipedia.fetch_page(address)
            (parse_timeline if kind == "timelines" else parse)(raw)
        except InputError as problem:
            self._report.skip(problem, "pages skipped")
            return ""
        path = self._free_path(kind, raw)
        with files.whole_file(self._folder / path) as draft:
            draft.write_text(raw.text, "utf-8")
        self.credits.append({"path": path, "address": address, "licence": "CC BY-SA 4.0, by Wikipedia's contributors"})
        self._report.count(kind)
        return path

    def _free_path(self, kind: str, raw: RawPage) -> str:
        """Two titles can differ only in case, which some file systems ignore."""
        name = _NOT_IN_FILE_NAMES.sub("-", title_key(raw.title)).encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore")
        taken = {path.casefold() for path in self._paths.values()}
        while f"{kind}/{name}.html".casefold() in taken:
            name += "_"
        return f"{kind}/{name}.html"
