"""The work on pages that needs no graph, and so can be spread over processes."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from notables import pages
from notables.files import Source
from notables.pages.stored import Text
from notables.people.finding import Proposals, load_finder
from notables.records import Sentence
from notables.report import Report


class Method(NamedTuple):
    """How a topic's people are found and grouped. The graph keeps it, to derive the topic again in the same way."""

    finder: str = ""
    paper: bool = False

    @classmethod
    def of(cls, finder: str | Path | None, paper: bool) -> "Method":
        spec = str(Path(finder).resolve()) if finder and Path(finder).is_file() else str(finder or "")
        return cls(spec, paper)

    def propose(self, texts: Iterable[Text]) -> Proposals:
        return load_finder(self.finder or None).propose(join(texts))


class Draft(NamedTuple):
    """Articles on their way into a topic. Without a ``topic``, the one article is its own.

    ``collections`` are those of their sources that hold many documents, as a dump does. ``given`` are the files and
    folders that the user named.
    """

    texts: tuple[Text, ...]
    method: Method
    topic: str | None = None
    proposals: Proposals | None = None
    collections: frozenset[str] = frozenset()
    given: tuple[str, ...] = ()


def join(texts: Iterable[Text]) -> list[Sentence]:
    """The sentences of several articles, with their sections numbered through all of them."""
    sentences: list[Sentence] = []
    sections = 0
    for text in texts:
        sentences += [s._replace(section=s.section + sections) for s in text.sentences] if sections else text.sentences
        sections += len(text.sections)
    return sentences


def parse_batch(method: Method, batch: Iterable[pages.RawPage]) -> tuple[list[Draft], Report]:
    """Each page as a topic of its own."""
    report, drafts = Report(), []
    for raw in batch:
        page = pages.parse(raw, report)
        if page and page.redirect:
            report.count("redirects skipped")
        elif page:
            drafts.append(Draft((Text.of(page),), method, collections=frozenset([raw.source] if raw.line else [])))
    return drafts, report


def draft_batch(method: Method, batch: Iterable[pages.RawPage]) -> tuple[list[Draft], Report]:
    """Each page as a topic of its own, with its people proposed."""
    drafts, report = parse_batch(method, batch)
    return [draft._replace(proposals=method.propose(draft.texts)) for draft in drafts], report


def as_one_work(drafts: Sequence[Draft], topic: str, given: Iterable[Source] = ()) -> Draft:
    """The drafts' articles, in order, as the chapters of ``topic``."""
    texts = tuple(text for draft in drafts for text in draft.texts)
    collections = frozenset(source for draft in drafts for source in draft.collections)
    return Draft(texts, drafts[0].method, topic, None, collections, tuple(map(str, given)))
