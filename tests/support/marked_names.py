"""Texts whose names are marked as [title|name], so that the finder plays no part."""

import re

from notables.people.meant import who_is_meant
from notables.records import Mention, Sentence

MARK = re.compile(r"\[(?:([^]|]+)\|)?([^]]+)\]")


def marked(*lines):
    sentences, mentions = [], []
    for number, line in enumerate(lines):
        while found := MARK.search(line):
            title, name = found[1] or "", found[2]
            front = line[: found.start()] + f"{title} ".lstrip()
            mentions.append(Mention(number, len(front), len(front) + len(name), name, title))
            line = front + name + line[found.end() :]
        sentences.append(Sentence(line))
    return sentences, mentions


def people(*lines, **options):
    """Each person's name, with the numbers of the sentences that mention them."""
    found = who_is_meant(*marked(*lines), **options)
    assert len({person.name for person in found}) == len(found)
    return {person.name: [mention.sentence for mention in person.mentions] for person in found}
