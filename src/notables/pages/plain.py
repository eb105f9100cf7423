"""Plain text: a paragraph a line, or a book with hard-wrapped lines."""

import re
from collections.abc import Iterator

from notables.pages import chapters, copied, lines, marks, printed, transcripts
from notables.pages.apparatus import evidence, headings
from notables.pages.outline import Apparatus, Block, LeftOut, Outline
from notables.pages.wrapping import unwrap

LONG_LINE = 300

_MARKED_HEADING = re.compile(r"(={2,6}|#{1,6}(?= ))([^=#].*)")
_RULE = re.compile(r"[-=_*~ +|]{3,}")


def read(text: str, title: str, guess_headings: bool = True) -> Outline:
    """Without ``guess_headings``, a short line is an entry of a list and no heading."""
    text = text.replace("\xa0", " ")
    if copied.is_copied(text):
        return copied.read(text, title)
    heads: list[LeftOut] = []
    if "\f" in text:
        text, heads = printed.from_form_feeds(text)
    text, notes, left_out = transcripts.read(text)
    rows = marks.lift_all([_row(row) for row in unwrap(text)])
    blocks = _with_notes(_blocks(_notes_told(rows), guess_headings), notes)
    return Outline(title, list(blocks), left_out=heads + left_out)


def _row(row: str) -> Block:
    """A paragraph, with its indentation as its level and, if it opens like a footnote, with that note's key."""
    bare = marks.without(row)
    if _RULE.fullmatch(bare):
        return Block("prose", marks.only(row))
    note, bare = transcripts.NOTE.match(bare), bare.expandtabs()
    return Block("prose", lines.clean(row), 1 + len(bare) - len(bare.lstrip()), key=note[1] if note else "")


def _notes_told(rows: list[Block]) -> list[Block]:
    """A paragraph that opens with "[3]" is a footnote if the text calls a note 3."""
    called = {label.removeprefix(marks.CALL) for row in rows for _, label in row.pages if label.startswith(marks.CALL)}
    told = []
    for row in rows:
        if row.key in called:
            number = transcripts.NOTE.match(row.text)
            row = marks.without_start(row, number.end() if number else 0)._replace(kind="note")
        told.append(row)
    return told


def _with_notes(blocks: Iterator[Block], notes: list[tuple[str, str]]) -> Iterator[Block]:
    """Each bracketed footnote after the block in or under which it stood."""
    prefix = marks.CALL + transcripts.ASIDE_KEY
    for block in blocks:
        yield block
        for _, label in block.pages if notes else ():
            if label.startswith(prefix) and label[2:].isdecimal() and int(label[2:]) < len(notes):
                key, text = notes[int(label[2:])]
                yield Block("note", lines.clean(" ".join(text.split())), key=key or label[1:])


def _blocks(rows: list[Block], guess_headings: bool) -> Iterator[Block]:
    texts = [row.text for row in rows]
    # Among long paragraphs, a few words with a full stop are a heading; among short lines they are a sentence.
    stops_allowed = 4 * sum(len(line) > LONG_LINE for line in texts) > len(texts)
    has_named_chapters = any(map(chapters.is_named, texts))
    padded = [*texts, "", ""]
    under_chapter = in_chapter = in_apparatus = False
    for row, following, next_but_one in zip(rows, padded[1:], padded[2:], strict=False):
        line, level = row.text, 0
        over_prose = any(lines.ends_sentence(text) or len(text) > LONG_LINE for text in (following, next_but_one))
        if row.kind == "note":
            yield row
        elif marked := _MARKED_HEADING.match(line):
            yield row._replace(kind="heading", text=marked[2].strip(" =#"), level=len(marked[1]))
        elif chapters.is_chapter(line) or (guess_headings and line.isupper() and _is_numbered_title(line)):
            level = 3 if has_named_chapters and not chapters.is_named(line) else 2
            in_chapter, in_apparatus = True, False
        elif kind := headings.suspected(line):
            level = 3 if in_apparatus or (in_chapter and kind == Apparatus.FOOTNOTES) else 2
            in_apparatus = kind != Apparatus.NOTICES and not headings.is_also_a_subject(line)
        elif guess_headings and over_prose and _is_heading(line, stops_allowed or under_chapter):
            # Under "References" or "Contents", what looks like a heading is a part of them, unless prose follows.
            in_apparatus = in_apparatus and not (
                evidence.is_sentence(following) and not evidence.is_citation(following)
            )
            level = 4 if in_apparatus else 3 if in_chapter else 2
        elif bullet := lines.BULLET.match(line):
            is_number = in_apparatus and line[0].isdigit()  # It may be a footnote's.
            yield row._replace(level=0) if is_number else marks.without_start(row, bullet.end())._replace(kind="item")
        else:
            yield row._replace(level=0)
        if level:
            yield row._replace(kind="heading", text=line.rstrip(".:"), level=level)
        under_chapter = chapters.is_untitled(line) and (following.isupper() or following.istitle())


def _is_numbered_title(line: str) -> bool:
    return chapters.is_numbered(line) and len(line) <= lines.MAX_HEADING_LENGTH


def _is_heading(line: str, stop_allowed: bool) -> bool:
    if line.isupper() and len(line) <= lines.MAX_HEADING_LENGTH and line[0].isalpha():
        return True
    label = line.removesuffix(".") if stop_allowed else line
    return not lines.ends_sentence(label) and not lines.BULLET.match(line) and lines.reads_as_heading(label)
