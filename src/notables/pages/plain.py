"""Plain text: a paragraph a line, or a book with hard-wrapped lines."""

import re
from collections.abc import Iterator

from notables.pages import chapters, copied, lines, marks, printed, transcripts
from notables.pages.apparatus import evidence, headings
from notables.pages.outline import Apparatus, Block, LeftOut, Outline
from notables.pages.wrapping import Row, unwrap

LONG_LINE = 300

_MARKED_HEADING = re.compile(r"(={2,6}|#{1,6}(?= ))([^=#].*)")
_WORD = re.compile(r"[^\W\d]{3}")
_RULE = re.compile(r"[-=_*~ +|]{3,}")


def read(text: str, title: str, guess_headings: bool = True) -> Outline:
    """Without ``guess_headings``, a short line is an entry of a list and no heading."""
    text = text.replace("\xa0", " ")
    if copied.is_copied(text):
        return copied.read(text, title)
    heads: list[LeftOut] = []
    if text.count("\f") * marks.MAX_CHARACTERS_ON_A_PAGE > len(text):
        text, heads = printed.from_form_feeds(text)
    text, notes, left_out = transcripts.read(text)
    rows = marks.lift_all([_row(row) for row in unwrap(text)])
    blocks = _with_notes(_with_headings(_notes_told(rows), guess_headings), notes)
    return Outline(title, list(blocks), left_out=heads + left_out)


def _row(row: Row) -> Block:
    """A paragraph, with its indentation as its level and, if it opens like a footnote, with that note's key.

    It is a "line" for now if it cannot be a guessed heading, as the second line of a verse cannot.
    """
    bare = marks.without(row.text)
    if _RULE.fullmatch(bare):
        return Block("prose", marks.only(row.text))
    note, bare = transcripts.NOTE.match(bare), bare.expandtabs()
    indent = 1 + len(bare) - len(bare.lstrip())
    return Block("line" if row.is_inner else "prose", lines.clean(row.text), indent, key=note[1] if note else "")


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


def with_guessed_headings(blocks: list[Block]) -> list[Block]:
    """For other formats that do not mark all their headings: lifted blocks, with headings told as in plain text."""
    return list(_with_headings(blocks, guess_headings=True))


def _with_headings(rows: list[Block], guess_headings: bool) -> Iterator[Block]:
    """Lifted paragraphs, with those that read as headings or list items made so. Other blocks stay."""
    texts = [row.text for row in rows]
    # Among long paragraphs, a few words with a full stop are a heading; among short lines they are a sentence.
    stops_allowed = 4 * sum(len(line) > LONG_LINE for line in texts) > len(texts)
    has_named_chapters = any(map(chapters.is_named, texts))
    padded = [*rows, Block("prose"), Block("prose")]
    under_chapter = in_chapter = in_apparatus = False
    for row, below, next_but_one in zip(rows, padded[1:], padded[2:], strict=False):
        line, following, level = row.text, below.text, 0
        may_be_heading = guess_headings and row.kind == "prose" and _is_over_prose(below, next_but_one)
        if row.kind not in ("prose", "line"):
            if row.kind == "heading":
                in_chapter, in_apparatus = True, bool(headings.suspected(line))
            yield row
        elif marked := _MARKED_HEADING.match(line):
            yield row._replace(kind="heading", text=marked[2].strip(" =#"), level=len(marked[1]))
        elif chapters.is_chapter(line) or (guess_headings and line.isupper() and _is_numbered_title(line)):
            level = 3 if has_named_chapters and not chapters.is_named(line) else 2
            in_chapter, in_apparatus = True, in_apparatus and following[:1].isdigit()
        elif kind := headings.suspected(line):
            level = 3 if in_apparatus or (in_chapter and kind == Apparatus.FOOTNOTES) else 2
            in_apparatus = kind != Apparatus.NOTICES and not headings.is_also_a_subject(line)
        elif in_apparatus and line.lstrip("[( ")[:1].isdigit():  # It may be a footnote, whose number must stay.
            yield row._replace(kind="prose", level=0)
        elif may_be_heading and _is_heading(line, stops_allowed or under_chapter):
            # Under "References" or "Contents", what looks like a heading is a part of them, unless prose follows.
            in_apparatus = in_apparatus and not evidence.is_own_prose(following)
            level = 4 if in_apparatus else 3 if in_chapter else 2
        elif bullet := lines.BULLET.match(line):
            yield marks.without_start(row, bullet.end())._replace(kind="item")
        else:
            yield row._replace(kind="prose", level=0)
        if level:
            yield row._replace(kind="heading", text=line.rstrip(".:"), level=level)
        under_chapter = chapters.is_untitled(line) and (following.isupper() or following.istitle())


def _is_over_prose(below: Block, next_but_one: Block) -> bool:
    if (below.kind == "line" and len(below.text) < LONG_LINE) or below.text[:3].islower():
        return False  # The first line of a verse or a list, or the start of a sentence that a page turn cut.
    return any(lines.ends_sentence(row.text) or len(row.text) > LONG_LINE for row in (below, next_but_one))


def _is_numbered_title(line: str) -> bool:
    return chapters.is_numbered(line) and len(line) <= lines.MAX_HEADING_LENGTH


def _is_heading(line: str, stop_allowed: bool) -> bool:
    if "=" in line or not _WORD.search(line):  # A formula, or the letters of a diagram.
        return False
    if line.isupper() and len(line) <= lines.MAX_HEADING_LENGTH and line[0].isalpha():
        return True
    if line[0] in "\"“'‘" and line[-1] not in "\"”'’":
        return False
    label = line.removesuffix(".") if stop_allowed else line
    return not lines.ends_sentence(label) and not lines.BULLET.match(line) and lines.reads_as_heading(label)
