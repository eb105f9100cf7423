"""Work that a worker does ahead for the one process that writes the graph, since that one sets a load's pace."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from notables import pages
from notables.dates.events import Parsed, parse_for_later
from notables.parallel import is_worker
from notables.people.finding import decide
from notables.pipeline.chronicle import Chronicle
from notables.pipeline.drafts import Draft, Method, draft_batch
from notables.pipeline.events import standing_out
from notables.pipeline.locations import Located
from notables.pipeline.topics import Work
from notables.records import NameSet
from notables.report import Report


def draft_and_parse(method: Method, batch: Iterable[pages.RawPage]) -> tuple[tuple[list[Draft], Parsed], Report]:
    """The drafts and, in a worker, the parses of the clauses that will most likely need a title.

    The parses only fill a cache, so a wrong guess costs time and changes nothing.
    """
    drafts, report = draft_batch(method, batch)
    chronicles = map(_rough_chronicle, drafts if is_worker() else ())
    clauses = [own.clause(telling) for own in chronicles for telling in standing_out(own).values()]
    return (drafts, parse_for_later(clauses)), report


def _rough_chronicle(draft: Draft) -> Chronicle:
    """Each name counts as a person of its own, since grouping them needs the graph."""
    uses = defaultdict(list)
    for mention in decide(draft.proposals, {}, {}) if draft.proposals else ():
        uses[mention.name].append(mention)
    work = Work.of(draft.texts[0].title, (Located(text, "") for text in draft.texts), draft.method)
    people = tuple(NameSet(name, name, (name,), tuple(own)) for name, own in uses.items())
    return Chronicle(replace(work.topic(), name_sets=people))
