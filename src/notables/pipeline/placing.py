"""Which topic an article goes into, and which stored article it replaces."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from notables.errors import InputError
from notables.files import STDIN, Source, name_order
from notables.ids import short_hash
from notables.pipeline.drafts import Draft
from notables.pipeline.locations import Located, is_version, is_within, locate
from notables.pipeline.removing import rename_topics
from notables.pipeline.topics import Work, read_works, write_works
from notables.report import Report
from notables.store import Store, fits, reach

_MADE_UP_NAME = re.compile(r".* \([0-9a-f]{8}\)", re.DOTALL)


class Placed(NamedTuple):
    """The topic of each draft, as it now stands.

    ``passing`` names those that are only to be looked at and then removed: a chapter that was given by itself, though
    the graph has it in a named work.
    """

    works: list[Work]
    passing: list[str]


def made_up_name(name: str, sources: Iterable[Source]) -> str:
    """A topic's name for files that the user gave as one work but did not name. Other files get another name."""
    return f"{name} ({short_hash(*(str(Path(source).resolve()) for source in sources))[:8]})"


def without_repeats(batch: Iterable[Draft]) -> Iterator[list[Draft]]:
    """The drafts in order, cut wherever a title comes again, so that the later one meets the earlier in the graph."""
    part: dict[str, Draft] = {}
    for draft in batch:
        if draft.texts[0].title in part:
            yield list(part.values())
            part = {}
        part[draft.texts[0].title] = draft
    if part:
        yield list(part.values())


def place(store: Store, batch: Sequence[Draft], report: Report) -> Placed:
    """Put the drafts' text into the graph. Other topics that hold an edited file get its text, and are left stale."""
    located = [[locate(text, among_others=text.source in d.collections) for text in d.texts] for d in batch]
    names = [name for d, own in zip(batch, located, strict=True) for name in ([d.topic] if d.topic else _names(own[0]))]
    holding = "(:Location {id: id})<-[:READ_FROM]-(:Article)-[:COVERS]->(found:Topic)"
    names += reach(store, holding, (article.location for own in located for article in own if article.location))
    stored = {work.name: work for work in read_works(store, dict.fromkeys(filter(fits, names)))}

    shelf = _Shelf(dict(stored), report)
    works = [shelf.add(draft, list(dict.fromkeys(own))) for draft, own in zip(batch, located, strict=True)]
    placed = {work.name: work for work in works}
    others = [w for name, w in shelf.works.items() if name not in placed and w is not stored.get(name)]
    begun = set(reach(store, "(found:Topic {id: id})", placed.keys() - stored.keys()))  # By a load that was cut off.
    write_works(store, [*placed.values(), *others], stored)
    rename_topics(store, shelf.renamed)
    return Placed([w._replace(is_new=w.name not in stored and w.name not in begun) for w in works], shelf.passing)


class _Shelf:
    """The topics that a batch can touch, changed in memory one draft at a time."""

    def __init__(self, works: dict[str, Work], report: Report) -> None:
        self.works, self.say = works, report.notices.append
        self.renamed: dict[str, str] = {}
        self.passing: list[str] = []

    def add(self, draft: Draft, articles: list[Located]) -> Work:
        holders = [work for work in self.works.values() if _holds(work, articles, draft.topic)]
        name = draft.topic or self._own_topic(articles[0], holders)
        if not name.strip() or not fits(name):
            raise InputError(articles[0].text.source, "a topic's name must have 1 to 4,000 bytes")
        for work in holders:
            if work.name == name:
                continue
            if _gives_way(work, draft, articles):
                self.say(f"the topic {work.name!r} is now {'part of ' * (len(articles) > 1)}{name!r}")
                self.renamed[self.works.pop(work.name).name] = name
            elif (updated := self._updated(work, articles, adding=False)) != work.articles:
                self.works[work.name] = Work.of(work.name, updated, work.method)
        old = self.works.get(name, Work.of(name, [], draft.method))
        now = self._without_missing(name, self._updated(old, articles, adding=True), draft.given)
        proposals = draft.proposals if tuple(article.text for article in now) == draft.texts else None
        self.works[name] = Work.of(name, now, draft.method)._replace(proposals=proposals)
        return self.works[name]

    def _own_topic(self, article: Located, holders: Sequence[Work]) -> str:
        """The topic that is this article alone: the one that it has, or else a free name."""
        names = _names(article)
        alone = [work for work in holders if len(work.texts) == 1 and not _is_made_up(work)]
        if kept := [w for w in alone if w.name in names] or [w for w in alone if not _is_own(w)]:
            return kept[0].name
        name = next((name for name in names if name not in self.works), names[-1])
        if not alone and (books := [work.name for work in holders if not _is_made_up(work)]):
            self.say(f"{article.text.source} is kept as a part of {books[0]!r}, and not as a topic of its own")
            self.passing.append(name)
        elif name != names[0]:
            self.say(f"another article has the title {names[0]!r}, so the topic is named {name!r}")
        return name

    def _updated(self, work: Work, new: Sequence[Located], *, adding: bool) -> list[Located]:
        """A topic's articles. Given together they stand as given; added ones keep up an order by file name."""
        articles, unmatched, added = work.articles, list(range(len(work.texts))), []
        for article in new:
            versions = [at for at in unmatched if _may_replace(article, articles[at], new)]
            at = max(versions, key=lambda at: articles[at].location == article.location, default=None)
            if at is None:
                added.append(article)
                continue
            if articles[at].text._replace(source="") != article.text._replace(source=""):
                self.say(f"{article.text.source} replaces the article {articles[at].text.title!r} of {work.name!r}")
            unmatched.remove(at)
            articles[at] = article
        if not adding:
            return articles
        if all(articles[at].is_gone for at in unmatched):
            return [*(articles[at] for at in unmatched), *new]
        in_order = work.articles == sorted(work.articles, key=_file_order)
        return sorted(articles + added, key=_file_order) if in_order else articles + added

    def _without_missing(self, topic: str, articles: list[Located], given: Sequence[str]) -> list[Located]:
        """A folder stands for the files that it has now."""
        folders = [Path(source).resolve() for source in given if Path(source).is_dir()]
        gone = [article for article in articles if is_within(article.file, folders) and article.is_gone]
        for article in gone:
            self.say(f"removed the article {article.text.title!r} of {topic!r}, since {article.file} is gone")
        return [article for article in articles if article not in gone]


def _names(article: Located) -> list[str]:
    """Its title, then the names that it takes where unrelated articles have that title."""
    text = article.text
    further = [text.source, str(article.file or text.digest)] if text.source != STDIN else [text.digest[:8]]
    return [text.title, *(f"{text.title} ({part})" for part in further)]


def _is_own(work: Work) -> bool:
    """Whether it is one article under that article's title, and not a work that the user named."""
    first, *others = work.texts.values()
    return not others and (work.name == first.title or work.name.startswith(f"{first.title} ("))


def _is_made_up(work: Work) -> bool:
    return bool(_MADE_UP_NAME.fullmatch(work.name)) and not _is_own(work)


def _holds(work: Work, articles: Sequence[Located], topic: str | None) -> bool:
    """Whether the work has one of the files. An article by itself also finds its earlier self by its title."""
    if {article.location for article in articles if article.location}.intersection(work.locations.values()):
        return True
    return not topic and work.name in _names(articles[0]) and any(is_version(articles[0], a) for a in work.articles)


def _gives_way(work: Work, draft: Draft, articles: Sequence[Located]) -> bool:
    """Whether the draft's topic takes the place of a stored one, which would otherwise be a second copy of its text."""
    if draft.topic and _MADE_UP_NAME.fullmatch(draft.topic):
        given = {article.location for article in articles}
        return _is_made_up(work) and all(old.location in given or old.is_gone for old in work.articles)
    return _is_own(work)


def _may_replace(new: Located, old: Located, given: Sequence[Located]) -> bool:
    """A stored file that is given again is replaced by itself, and by no other."""
    if old.location and old.location != new.location and any(old.location == other.location for other in given):
        return False
    return is_version(new, old)


def _file_order(article: Located) -> tuple[str, str]:
    return name_order(article.file or article.text.source)
