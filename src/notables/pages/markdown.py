"""Markdown, by way of HTML."""

import html
import re

from markdown_it import MarkdownIt

from notables.pages import lines, marks, webpage
from notables.pages.markup import NOTE_TAG_ATTRIBUTE
from notables.pages.outline import Outline

_FRONT_MATTER = re.compile(r"(---|\+\+\+)\n(\w+ ?[:=].*?)\n(?:\1|\.\.\.)\n", re.DOTALL)
_TITLE = re.compile(r"^title ?[:=](.*)", re.MULTILINE)
_FOOTNOTE = re.compile(r"^\[\^([^\]\n]{1,40})\]:(.*(?:\n\n? {2,}+.*)*)", re.MULTILINE)
_CALL = re.compile(r"\[\^([^\]\n]{1,40})\]")
_CITATION_OR_CALLOUT = re.compile(r" ?\[-?@[^\[\]\n]{1,200}\]|\^\[[^\[\]]{1,500}\]|\[![A-Za-z]{3,12}\]")
_YEAR_LIKE_A_LIST_NUMBER = re.compile(r"^(\d{3,4})(?=[.)] )", re.MULTILINE)
# Writers indent paragraphs and quotations far more often than they set code so.
_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")


def read(text: str, title: str) -> Outline:
    named, text = None, text.replace("\xa0", " ")  # CommonMark takes no other space after "##" or "-".
    if front := _FRONT_MATTER.match(text):
        named, text = _TITLE.search(front[2]), text[front.end() :]
    notes = [(marks.note_key(key), _PARSER.renderInline(note)) for key, note in _FOOTNOTE.findall(text)]
    text = _YEAR_LIKE_A_LIST_NUMBER.sub(r"\1\\", _CITATION_OR_CALLOUT.sub("", _FOOTNOTE.sub("", text)))
    rendered = _CALL.sub(lambda call: marks.call(call[1]), _PARSER.render(text))
    rendered += "".join(f'<div {NOTE_TAG_ATTRIBUTE}="{html.escape(key)}">{note}</div>' for key, note in notes)
    outline = webpage.read_fragment(rendered, title)
    blocks = [block._replace(text=lines.clean(block.text)) for block in outline.blocks]
    return outline._replace(title=named[1].strip(" \"'") if named else outline.title, blocks=blocks)
