"""Expanding wikitext's templates and links in one pass, so that time stays linear however unbalanced they are."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from notables.pages import inline, templates
from notables.pages.problems import MAX_DEPTH, Unreadable
from notables.report import Report

# A link takes in the letters that follow it: [[Ottonian]]s.
_TOKEN = re.compile(r"\{\{|\}\}|\[\[(?!\[[^\[])|\]\](?!\](?!\]))[a-z]*|\||\n+")
_FILE = re.compile(r"\s*(?:file|image):", re.IGNORECASE)
_UNSHOWN = re.compile(r"\s*(?:(?i:file|image|category)|(?!doi|wp)[a-z]{2,3}(?:-[a-z]{2,8}){0,2}|simple) ?:")


@dataclass
class _Open:
    """A bracket that is not yet closed, with the pieces of each of its parts between bars."""

    bracket: str
    parts: list[list[str]] = field(default_factory=lambda: [[]])

    def texts(self) -> list[str]:
        return ["".join(pieces) for pieces in self.parts]


def expand(text: str, report: Report) -> str:
    """Wikitext with its templates rendered and its links marked.

    A link that is still open at the end of its line, or a template at the next heading, is taken for text.
    """
    stack = [_Open("")]
    unknown = 0
    for token, following in _tokens(text):
        if token == "|":
            stack[-1].parts.append([])
        elif token in ("{{", "[["):
            stack.append(_Open(token))
            if len(stack) > MAX_DEPTH:
                raise Unreadable.too_deep()
        elif token[:1] in ("", "\n"):
            while len(stack) > 1 and (following.startswith("==") or _ends_with_line(stack[-1], token)):
                _give_up(stack)
            following = token + following
        elif token == "}}":
            while stack[-1].bracket == "[[" and stack[-2].bracket:
                _give_up(stack)
            if stack[-1].bracket == "{{":
                rendered = templates.render(stack.pop().texts())
                unknown += rendered is None
                following = (rendered or "") + following
        elif stack[-1].bracket == "[[":
            following = _link(stack.pop().texts(), token[2:]) + following
        else:
            following = token[2:] + following
        stack[-1].parts[-1].append(following)
    while len(stack) > 1:
        _give_up(stack)
    if unknown:
        report.count("unknown templates dropped", unknown)
    return "|".join(stack[0].texts())


def _tokens(text: str) -> Iterator[tuple[str, str]]:
    """Each bracket, bar or line end with the text after it. The first token is empty."""
    token, end = "", 0
    for match in _TOKEN.finditer(text):
        yield token, text[end : match.start()]
        token, end = match[0], match.end()
    yield token, text[end:]


def _ends_with_line(bracket: _Open, line_end: str) -> bool:
    """Only a picture's caption may run over a line end."""
    return bracket.bracket == "[[" and (len(line_end) > 1 or not _FILE.match(bracket.parts[0][0]))


def _give_up(stack: list[_Open]) -> None:
    """Take an unclosed bracket for text. A template loses the rest of its line, which is its name and arguments."""
    bracket = stack.pop()
    text = "|".join(bracket.texts())
    if bracket.bracket == "{{" or _FILE.match(text):
        line, line_end, later = text.partition("\n")
        text = "".join(line.partition("||")[1:]) + line_end + later
    else:
        text = re.sub(r"^[^|]*\|(?!\|)", "", text)
    stack[-1].parts[-1].append(text)


def _link(parts: list[str], trail: str) -> str:
    target = parts[0]
    if _UNSHOWN.match(target):
        return trail
    anchor = " ".join(parts[1:]) if len(parts) > 1 else target.strip().removeprefix(":").replace("_", " ")
    if not anchor:  # The pipe trick: [[Oda (queen)|]] shows "Oda".
        anchor = target.partition(" (")[0].partition(",")[0]
    return inline.link(inline.article_key(html.unescape(inline.plain(target))), anchor + trail)
