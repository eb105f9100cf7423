"""The person finder."""

from pathlib import Path

from benchmarks.common import labelled_articles
from notables.people.finding.model import SHIPPED


def held_out_finders() -> dict[str, Path]:
    """For each labelled article, a finder that was not trained on it. The shipped one read none of them."""
    return {article.stem: SHIPPED for article in labelled_articles()}
