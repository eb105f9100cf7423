"""The work on pages that needs no graph, and so can be spread over processes."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from notables import pages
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
    """Articles on their way into a topic. Without a ``topic``, the one article is its own."""

    texts: tuple[Text, ...]
    method: Method
    topic: str | None = None
    proposals: Proposals | None = None


def join(texts: Iterable[Text]) -> list[Sentence]:
    """The sentences of several articles, with their sections numbered through all of them."""
    sentences: list[Sentence] = []
    sections = 0
    for text in texts:
        sentences += [s._replace(section=s.section + sections) for s in text.sentences] if sections else text.sentences
        sections += len(text.sections)
    return sentences


def parse_batch(batch: Iterable[pages.RawPage]) -> tuple[list[Text], Report]:
    report, texts = Report(), []
    for raw in batch:
        page = pages.parse(raw, report)
        if page and page.redirect:
            report.count("redirects skipped")
        elif page:
            texts.append(Text.of(page))
    return texts, report


def draft_batch(method: Method, batch: Iterable[pages.RawPage]) -> tuple[list[Draft], Report]:
    """Each page as a topic of its own, with its people proposed."""
    texts, report = parse_batch(batch)
    return [Draft((text,), method, proposals=method.propose([text])) for text in texts], report
