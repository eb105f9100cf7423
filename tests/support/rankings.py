"""Rankings written by hand, so that tests of what follows a ranking do not depend on a model."""

import re
from collections import defaultdict

from notables.records import Article, Heading, Mention, NameSet, Person, Ranking, Sentence, Topic

_NAME = re.compile(r"\{([^|}]+)(?:\|([^}]+))?\}")


def ranking_of(*lines, name="The March"):
    """A line is "# Chapter", "## Section" or a sentence, with people marked as "{Oda}" or "{Brandt|Ida Brandt}".

    People are ranked by their number of mentions.
    """
    articles, sections, sentences, mentions = [], [], [], defaultdict(list)
    for line in lines if lines and lines[0].startswith("# ") else (f"# {name}", *lines):
        marks, _, title = line.partition(" ")
        if marks == "#":
            articles.append(Article(title, title, f"{title}.txt"))
            sections.append(Heading(len(articles) - 1, "", 1))
        elif set(marks) == {"#"}:
            sections.append(Heading(len(articles) - 1, title, len(marks)))
        else:
            while match := _NAME.search(line):
                start, written = match.start(), match[1]
                mentions[match[2] or written].append(Mention(len(sentences), start, start + len(written), written))
                line = line[:start] + written + line[match.end() :]
            sentences.append(Sentence(line, section=len(sections) - 1))
    sets = [
        NameSet(person, person, tuple(dict.fromkeys([person, *(m.name for m in found)])), tuple(found))
        for person, found in mentions.items()
    ]
    people = [
        Person(
            "", name, rank, s.name, s.variants, len(s.mentions), 1 / rank, rank <= 3, None, (f"reason {rank}",), s.id
        )
        for rank, s in enumerate(sorted(sets, key=lambda s: -len(s.mentions)), 1)
    ]
    topic = Topic(name, name, name, tuple(articles), tuple(sections), tuple(sentences), tuple(sets))
    return Ranking(topic, tuple(people))
