"""Alerts as an Atom feed (RFC 4287), for a feed reader."""

import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from notables.stream.alerts import Alert, Story
from notables.stream.documents import seconds_of
from notables.text import fit_for_xml


def atom_feed(stories: Sequence[Story], name: str) -> bytes:
    """A feed with an entry for each story, the last raised first. ``name`` gives its title and its id.

    Titles and snippets are plain text, and only web addresses become links.
    """
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(feed, "id", uuid5(NAMESPACE_URL, f"notables:{name!a}").urn)
    _add(feed, "title", f"Alerts: {name}")
    _add(feed, "updated", _written(max((story.raised for story in stories), default=time.time())))
    _add(SubElement(feed, "author"), "name", "notables")
    for story in reversed(stories):
        _entry(SubElement(feed, "entry"), story)
    indent(feed)
    text = fit_for_xml(tostring(feed, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'.encode()


def _entry(entry: Element, story: Story) -> None:
    first = story.alerts[0]
    identity = ascii((first.id, first.link or first.title or first.snippet, sorted(a.entity for a in story.alerts)))
    _add(entry, "id", uuid5(NAMESPACE_URL, identity).urn)
    _add(entry, "title", first.title or first.snippet)
    link = first.link or first.id
    if link.lower().startswith(("http://", "https://")):
        SubElement(entry, "link", rel="alternate", href=link)
    if (seconds := seconds_of(first.time)) is not None:
        with suppress(OverflowError, OSError, ValueError):
            _add(entry, "published", _written(seconds))
    _add(entry, "updated", _written(story.raised))
    for alert in story.alerts:
        SubElement(entry, "category", term=alert.entity, label=alert.entity.replace("_", " "))
    _add(entry, "content", "\n".join(map(_line, story.alerts)))


def _line(alert: Alert) -> str:
    copy = "" if alert.copy_of is None else f", a copy of {alert.copy_of}"
    return f"{alert.entity.replace('_', ' ')} (score {alert.score}{copy}): {alert.snippet}"


def _add(parent: Element, tag: str, text: str) -> None:
    SubElement(parent, tag).text = text


def _written(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds").replace("+00:00", "Z")
