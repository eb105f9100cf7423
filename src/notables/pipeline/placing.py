"""Which topic an article goes into, and which stored article it replaces."""

from collections.abc import Iterable, Iterator, Sequence

from notables.errors import InputError
from notables.files import STDIN, name_order
from notables.ids import short_hash
from notables.pages.stored import Text
from notables.pipeline.drafts import Draft
from notables.pipeline.topics import Work, read_works, write_works
from notables.store import Store, fits

SHARED_SENTENCES = 1 / 3
"""Articles of one title in different files are versions of each other if they share this much of the shorter one."""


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


def place(store: Store, batch: Sequence[Draft]) -> list[Work]:
    """Put the drafts' text into the graph, and give each one's topic as it now stands."""
    names = [name for draft in batch for name in ([draft.topic] if draft.topic else _own_names(draft.texts[0]))]
    stored = {work.name: work for work in read_works(store, names)}
    works = []
    for draft in batch:
        name = draft.topic or _own_topic(draft.texts[0], stored)
        if not name.strip() or not fits(name):
            raise InputError(draft.texts[0].source, "a topic's name must have 1 to 4,000 bytes")
        texts = _updated(name, stored[name].texts if name in stored else {}, draft.texts)
        proposals = draft.proposals if tuple(texts.values()) == draft.texts else None
        works.append(Work(name, texts, draft.method, proposals))
    write_works(store, works, stored)
    return works


def _own_names(text: Text) -> tuple[str, str]:
    """Its title, and the name that it takes where an unrelated article has that title."""
    return text.title, f"{text.title} ({text.digest[:8] if text.source == STDIN else text.source})"


def _own_topic(text: Text, stored: dict[str, Work]) -> str:
    title, other = _own_names(text)
    taken = title in stored and not any(_is_version(text, old) for old in stored[title].texts.values())
    return other if taken or other in stored else title


def _is_version(new: Text, old: Text) -> bool:
    if new.title != old.title:
        return False
    if new.source == old.source != STDIN:
        return True
    ours, theirs = ({sentence.text for sentence in text.sentences} for text in (new, old))
    return len(ours & theirs) >= SHARED_SENTENCES * min(len(ours), len(theirs))


def _updated(topic: str, old: dict[str, Text], new: Sequence[Text]) -> dict[str, Text]:
    """A topic's articles by id. Given together they stand as given; added ones keep up an order by file name."""
    left, given = dict(old), {}
    for text in dict.fromkeys(new):
        id = next((id for id, other in left.items() if _is_version(text, other)), None)
        if id is None:
            id = short_hash(topic, text.title)
            while id in old or id in given:
                id = short_hash(id)
        left.pop(id, None)
        given[id] = text
    if not left:
        return given
    texts = old | given
    if list(old.values()) == sorted(old.values(), key=lambda text: name_order(text.source)):
        return dict(sorted(texts.items(), key=lambda item: name_order(item[1].source)))
    return texts
