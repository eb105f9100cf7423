"""Learning a method from judged documents."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from os import PathLike
from typing import TYPE_CHECKING, Any

from notables import files
from notables.errors import InputError, ModelError
from notables.files import Source
from notables.learn.model_files import save_model
from notables.report import Report
from notables.stream.choosing import method_name
from notables.stream.documents import Document, cut_off_seconds
from notables.stream.entities import Entities, Followed
from notables.stream.filtering import Sources, followed
from notables.stream.methods import settings as names
from notables.stream.methods.affixes import Affixes
from notables.stream.methods.base import JudgedDocument
from notables.stream.methods.trigrams import Trigrams
from notables.stream.runs import Judgments, entity_id, read_judgments
from notables.stream.sources import find_files, read_documents

if TYPE_CHECKING:
    from notables.store import Graph


def train_filter(
    documents: Sources,
    entities: Entities,
    judgments: Source,
    out: Source,
    *,
    method: str = names.DEFAULT,
    until: str | float | datetime | None = None,
    length: int = names.AFFIX_LENGTH,
    graph: "Graph" = None,
    report: Report | None = None,
) -> None:
    """Write a model for `filter_stream` and `write_run`. It learns only from judged documents from before ``until``.

    ``length`` is the paper's K, the longest prefix or suffix. Only the judged documents are held in memory.
    """
    name, paths = method_name(method, names.TRAINED), find_files(documents)
    files.refuse_overwrite(out, [*paths, judgments, *([entities] if isinstance(entities, str | PathLike) else [])])
    end = None if until is None else cut_off_seconds(until)
    everyone, counted = followed(entities, graph, report), report or Report()
    examples = judged_examples(read_documents(paths, report), everyone, read_judgments(judgments), end, counted)
    if counted.failed:
        raise ModelError("a file could not be read to its end, so no model was written")
    if not examples:
        when = "" if until is None else f" from before {until}"
        raise InputError(judgments, f"judges none of the documents{when} for these entities")
    content = learn(name, everyone, examples, length)
    save_model(out, names.MODEL_KIND, names.MODEL_FORMAT, {"method": name, **content})


def judged_examples(
    documents: Iterable[Document], entities: Sequence[Followed], judged: Judgments, end: float | None, report: Report
) -> list[JudgedDocument]:
    ids = {entity_id(entity.id): entity.id for entity in entities}
    ratings: dict[str, dict[str, int]] = defaultdict(dict)
    for (id, entity), rating in judged.items():
        if entity in ids:
            ratings[id][ids[entity]] = rating
    examples = []
    for document in documents:
        if (own := ratings.pop(document.id, None)) is None:
            continue
        if end is None or ((seconds := document.seconds) is not None and seconds < end):
            examples.append(JudgedDocument(document, own))
            report.count("judged documents used")
        elif seconds is None:
            problem = f"its time, {document.time!r}, is not one such as 2012-01-01T12:00:00Z"
            report.skip(InputError(document.id, problem), "judged documents without a time")
        else:
            report.count("judged documents after the cut-off")
    report.count("judged documents not in the stream", len(ratings))
    return examples


def learn(method: str, entities: Sequence[Followed], examples: Sequence[JudgedDocument], length: int) -> dict[str, Any]:
    if method == names.DEFAULT:
        from notables.stream.learned import fitting

        return fitting.learn(entities, examples, length).to_data()
    if not (trigrams := Trigrams.learn(entities, examples)).counts:
        raise ModelError("no document that is judged central names its entity, so there is nothing to learn")
    return (trigrams if method == names.TRIGRAM else Affixes.learn(entities, examples, length)).to_data()
