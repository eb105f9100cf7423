"""The cross-lingual dictionary of Spitkovsky and Chang (2012), in both of its directions."""

import re
from collections.abc import Iterator

from notables import files
from notables.knowledge.formats.lines import Block
from notables.knowledge.keys import page_key
from notables.knowledge.records import Fact, Says
from notables.report import Report

LINKS_IF_UNCOUNTED = 1000
"""A line with a probability and no counts stands for that share of so many links."""

_LINE = re.compile(r"([^\t]*+)\t([01](?:\.[0-9]++)?|[1-9](?:\.[0-9]++)?[eE]-[0-9]++) (.+)")
# Links from the web to English pages (W) and to their other languages (Wx), and the same within Wikipedia (w, w').
_COUNT = re.compile(r"(?:Wx?|w'?):([0-9]{1,12})/[0-9]+")
_FLAGS = re.compile(r" (?:(?:Wx?|w'?):[0-9]++/[0-9]++|W0[89]|WDB)(?: |$)")


def is_dictionary(head: str) -> bool:
    lines = [line for line in head.split("\n") if line.strip()]
    return 2 * sum(bool(_LINE.match(line)) for line in lines) > len(lines)


def read_dictionary(block: Block, report: Report) -> Iterator[Fact]:
    """Lines of ``string<TAB>probability title flags``, or in ``inv.dict`` ``title<TAB>probability string<TAB>flags``.

    Each probability is the sum of the counts among the flags over the sum of their totals, so the counts are kept.
    """
    inverse = files.stem(block.source).lower().startswith("inv")
    for number, line in block.lines(report):
        if not (entry := _LINE.fullmatch(line)):
            block.skip(number, "not a string, a tab, a probability and a title", report)
            continue
        first, probability, rest = entry.groups()
        if "\t" in rest:
            title, (string, flags) = first, rest.split("\t", 1)
        elif inverse:
            title, string, flags = first, _FLAGS.split(rest)[0], rest
        else:
            string, (title, _, flags) = first, rest.partition(" ")
        counts = [int(count[1]) for flag in flags.split() if (count := _COUNT.fullmatch(flag))]
        share = float(probability)
        links = sum(counts) if counts or not share else max(1, round(share * LINKS_IF_UNCOUNTED))
        # A line without links is a guess from a title or a disambiguation page.
        if links:
            yield Fact(page_key(title), Says.ANCHOR, string, links)
