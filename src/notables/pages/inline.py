"""Text with its links marked in place, so that a reader can cut and join it without keeping count of offsets."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from notables.records import Link, Paragraph
from notables.text import title_key

OPEN, ANCHOR, CLOSE = "\x02", "\x03", "\x04"

_REDIRECT = "#"  # Marks a target as a redirect; no title has this character.
_MARKED_LINK = re.compile("\x02([^\x02-\x04]*)\x03([^\x02-\x04]*)\x04")
_ALL_PAIRED = re.compile("[^\x02-\x04]*+(?:\x02[^\x02-\x04]*+\x03[^\x02-\x04]*+\x04[^\x02-\x04]*+)*+")
_UNPAIRED_MARKS = re.compile("\x02[^\x02-\x04]*\x03|[\x02-\x04]")
_INVISIBLE = re.compile(  # The group keeps the marks of pages and footnotes.
    "(\x05[^\x00-\x20]{1,80}\x06)|[\x00\x01\x05-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
_NOTE = re.compile(
    r"\[(?:\d{1,4}|[a-z]{1,2}(?=\](?![a-z]))|(?:[Nn]ote|nb|[Nn]|fn|lower-alpha) \d{1,3}|\^[\w-]{1,20}"
    r"|edit|edit source|update|sic|vague|[a-z ]{1,30}(?: needed|\?)|(?:permanent )?dead link|failed verification"
    r"|dubious[^\[\]]{0,20}|Pg \w{1,5})\]"
    r"(?::\u200a?\d{1,4}(?:[–-]\d{1,4})?\u200a?|: \d{1,4}(?:[–-]\d{1,4})?(?= [ A-Z\[]| ?$))?"
)
_RAISED_NUMBER = re.compile("""[⁰¹²³⁴-⁹](?<=[.,;:!?"”’)].)[⁰¹²³⁴-⁹]*""")
# Only with a page or "et al.", since "(Waterloo, 1815)" is prose.
_AUTHOR_AND_YEAR = re.compile(
    r" \((?:see |cf\. )?[A-Z][^\d()\x02]{1,40}"
    r"(?: (?:1[89]|20)\d\d[a-z]?(?:, pp?\. ?|: ?)\d| et al\.,? \d{4})[^()\x02]{0,80}\)"
)
_EMPTIED_BRACKETS = re.compile(r"\((?:[ ,;]{0,9}\)|[ ,;]{1,9})")
_NOT_AN_ARTICLE = re.compile(
    r"(?:file|image|media|category|template|help|portal|special|draft|module|user|talk|wikipedia|wp|mos"
    r"|\w{1,12}[ _]talk|wikt|wiktionary|wikisource|wikiquote|commons|wikidata|wikibooks|meta|species|[sqcdbnvm]"
    r"|https?|mailto|(?-i:[a-z]{2,3}(?:-[a-z]{2,8}){0,2})|simple):(?![ _])|//",
    re.IGNORECASE,
)
_ARTICLE_ADDRESS = re.compile(
    r"(?:(?:(?:https?:)?//en\.(?:m\.)?wikipedia\.org)?/wiki/|\./)([^?#]*)"
    r"|/w/index\.php\?title=([^&]*)&action=edit&redlink=1"
)


def article_key(title: str) -> str:
    """The key of the article that a wiki link leads to, or "" if it leads to a file, a category or another site."""
    title = title.strip().removeprefix(":").removeprefix("w:").removeprefix("en:")
    return "" if ":" in title and _NOT_AN_ARTICLE.match(title) else title_key(title)


def address_key(address: str) -> str:
    """The same for an ``href``, such as "/wiki/Oda_of_Mark#Life"."""
    match = _ARTICLE_ADDRESS.match(address)
    return article_key(unquote(match[1] or match[2] or "")) if match else ""


def link(target: str, anchor: str, redirect: bool = False) -> str:
    """``anchor``, marked as a link if there is a target."""
    if not target or OPEN in anchor or not (words := anchor.strip()):
        return anchor
    before, _, after = anchor.partition(words)
    return f"{before}{OPEN}{_REDIRECT * redirect}{target}{ANCHOR}{words}{CLOSE}{after}"


def tidy(marked: str) -> str:
    """Without footnote marks, citations, invisible characters, runs of space, and brackets that are left empty."""
    if "[" in marked:
        marked = _NOTE.sub("", marked)
    if not marked.isprintable():
        paired = _ALL_PAIRED.fullmatch(marked)
        marked = " ".join(_INVISIBLE.sub(r"\1", marked if paired else plain(marked)).split())
    marked = " ".join(marked.split()) if "  " in marked else marked.strip()
    if not marked.isascii():
        marked = _RAISED_NUMBER.sub("", marked)
    if "(" in marked:
        marked = _AUTHOR_AND_YEAR.sub("", marked)
        marked = _EMPTIED_BRACKETS.sub(lambda match: "\0" if match[0][-1] == ")" else "(", marked)
        marked = marked.replace(" \0", "").replace("\0", "").strip()
    return marked


def plain(marked: str) -> str:
    """The text alone."""
    return marked if marked.isprintable() else _UNPAIRED_MARKS.sub("", marked)


def plain_length(marked: str, end: int) -> int:
    """How much of the text alone stands before the offset ``end``."""
    return len(plain(marked[:end])) if OPEN in marked else end


def paragraph(marked: str) -> Paragraph:
    """Tidy text with its marks turned into offsets."""
    if OPEN not in marked:
        return Paragraph(marked)
    pieces = _MARKED_LINK.split(marked)
    parts = [plain(pieces[0])]
    links, end = [], len(parts[0])
    for target, anchor, between in zip(pieces[1::3], pieces[2::3], map(plain, pieces[3::3]), strict=True):
        if anchor and target:
            links.append(Link(end, end + len(anchor), target.lstrip(_REDIRECT), target.startswith(_REDIRECT)))
        parts += anchor, between
        end += len(anchor) + len(between)
    return Paragraph("".join(parts), tuple(links))


def moved(links: tuple[Link, ...], cut: int) -> tuple[Link, ...]:
    """The links of a text whose first ``cut`` characters are gone."""
    if not cut or not links:
        return links
    return tuple(Link(max(start - cut, 0), end - cut, to, redirect) for start, end, to, redirect in links if end > cut)


def join(pieces: Iterable[str]) -> str:
    """Lines or list items as one text, with a comma where their names would otherwise run together."""
    kept = [piece.strip() for piece in pieces if piece.strip()]
    parted = [piece if piece.rstrip(CLOSE).endswith(tuple(".,;:!?")) else f"{piece}," for piece in kept[:-1]]
    return " ".join(parted + kept[-1:])
