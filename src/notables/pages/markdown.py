"""Markdown, by way of HTML."""

import re

from markdown_it import MarkdownIt

from notables.pages import lines, webpage
from notables.pages.outline import Outline

_FRONT_MATTER = re.compile(r"(---|\+\+\+)\n(\w+ ?[:=].*?)\n(?:\1|\.\.\.)\n", re.DOTALL)
_TITLE = re.compile(r"^title ?[:=](.*)", re.MULTILINE)
_FOOTNOTE = re.compile(r"^\[\^[^\]\n]{1,40}\]:.*(?:\n {2,}+.*)*", re.MULTILINE)
_CITATION_OR_CALLOUT = re.compile(r" ?\[-?@[^\[\]\n]{1,200}\]|\^\[[^\[\]]{1,500}\]|\[![A-Za-z]{3,12}\]")
_YEAR_LIKE_A_LIST_NUMBER = re.compile(r"^(\d{3,4})(?=[.)] )", re.MULTILINE)
_CODE = re.compile(r"<pre>[^<]*<code[^<>]*>[^<]*</code></pre>")
_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def read(text: str, title: str) -> Outline:
    named, text = None, text.replace("\xa0", " ")  # CommonMark takes no other space after "##" or "-".
    if front := _FRONT_MATTER.match(text):
        named, text = _TITLE.search(front[2]), text[front.end() :]
    text = _YEAR_LIKE_A_LIST_NUMBER.sub(r"\1\\", _CITATION_OR_CALLOUT.sub("", _FOOTNOTE.sub("", text)))
    outline = webpage.read_fragment(_CODE.sub("", _PARSER.render(text)), title)
    blocks = [block._replace(text=lines.clean(block.text)) for block in outline.blocks]
    return Outline(named[1].strip(" \"'") if named else outline.title, blocks)
