"""The ``session`` commands."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from notables import files
from notables.cli.common import FormatOption, GraphOption, OutOption, reporting
from notables.output import write_rows
from notables.session.records import Grades, JudgedBy, SessionMethod, Task

app = typer.Typer()
group = typer.Typer(help="Rank documents for the current query of a search session.", no_args_is_help=True)
app.add_typer(group, name="session")

Log = Annotated[Path, typer.Argument(metavar="LOG", help="Session track XML, or JSON Lines with a query a line.")]
Collection = Annotated[
    list[Path] | None,
    typer.Option("--collection", metavar="PATH", help="JSON Lines or TREC text, or a folder. May be repeated."),
]
Saved = Annotated[
    Path | None, typer.Option("--index", metavar="FILE", help="Reuse this index; it is built if missing or stale.")
]
Mu = Annotated[
    float | None, typer.Option(metavar="MU", help="Dirichlet smoothing. [default: 100 to 2500, by document length]")
]
TaskOption = Annotated[
    Task,
    typer.Option(case_sensitive=False, help="RL1 sees the current query, RL2 all queries, RL3 results, RL4 clicks."),
]
MethodOption = Annotated[SessionMethod, typer.Option(case_sensitive=False, help="Ours, the paper's, or a baseline.")]
Narrative = Annotated[bool, typer.Option(help="Whether pdel reads the assessors' narrative. The run's tag says so.")]
ModelOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Weights from 'session train'. [default: the shipped ones]")
]
TextOut = Annotated[Path | None, typer.Option("--out", metavar="FILE", help="Write to this file.")]
Qrels = Annotated[Path, typer.Option(metavar="FILE", help="TREC judgments, by session or by topic.")]
Numbering = Annotated[
    JudgedBy | None, typer.Option(case_sensitive=False, help="What the judgments number. [default: found from the log]")
]
TopicMap = Annotated[
    Path | None, typer.Option("--topics", metavar="FILE", help="Lines of 'session topic', if the log has no topics.")
]


@group.command()
def run(
    log: Log,
    collection: Collection = None,
    task: TaskOption = Task.RL4,
    method: MethodOption = SessionMethod.LEARNT,
    out: TextOut = None,
    saved: Saved = None,
    candidates: Annotated[
        Path | None, typer.Option(metavar="RUN", help="Only reorder the documents of this TREC run.")
    ] = None,
    depth: Annotated[int, typer.Option(metavar="N", min=1, help="Documents a session.")] = 1000,
    unseen: Annotated[bool, typer.Option("--unseen", help="Leave out results that the session has shown.")] = False,
    narrative: Narrative = True,
    mu: Mu = None,
    model: ModelOption = None,
    graph: GraphOption = None,
    encoder: Annotated[
        str | None,
        typer.Option(
            metavar="NAME_OR_FOLDER",
            help="Reorder the top 100 by meaning, with an ONNX sentence encoder such as Xenova/all-MiniLM-L6-v2.",
        ),
    ] = None,
) -> None:
    """Write a TREC run for a log, keyed by session number."""
    from notables.session import Encoder, Setup, open_index, rerank_sessions, run_sessions, write_run

    sources = _needed(collection, saved)
    inputs = _protected(out, log, *sources, saved, candidates, model)
    setup = Setup(method, task, narrative, model, graph, None if encoder is None else Encoder(encoder))
    with reporting() as report:
        if candidates is None:
            index = open_index(sources, saved, mu=mu, report=report)
            ranked = run_sessions(log, index, setup, depth=depth, unseen=unseen, report=report)
        else:
            texts = sources if saved is None else open_index(sources, saved, mu=mu, report=report)
            ranked = rerank_sessions(log, candidates, texts, setup, mu=mu, depth=depth, unseen=unseen, report=report)
        write_run(ranked, out, inputs)


@group.command()
def expand(
    log: Log,
    collection: Collection = None,
    task: TaskOption = Task.RL4,
    method: MethodOption = SessionMethod.LEARNT,
    out: TextOut = None,
    saved: Saved = None,
    narrative: Narrative = True,
    mu: Mu = None,
    model: ModelOption = None,
    graph: GraphOption = None,
) -> None:
    """Write the expanded queries in Indri's #weight syntax. The collection may be a sample, or left out."""
    from notables.session import Setup, expand_sessions, open_index, write_indri

    inputs = _protected(out, log, *collection or (), saved, model)
    with reporting() as report:
        index = open_index(collection or (), saved, mu=mu, report=report) if collection or saved else None
        tag, queries = expand_sessions(log, index, Setup(method, task, narrative, model, graph), report)
        write_indri(queries, tag, out, inputs)


@group.command()
def index(
    collection: Annotated[list[Path], typer.Argument(metavar="COLLECTION", help="JSON Lines, TREC text or folders.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The index file.")],
) -> None:
    """Save the index of a collection, for --index."""
    from notables.session import open_index

    with reporting() as report:
        report.count("documents in the index", len(open_index(collection, out, report=report)))


@group.command()
def score(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN", help="TREC runs. The first is the baseline.")],
    qrels: Qrels,
    log: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The log, for its topics and the results that it showed.")
    ] = None,
    measure: Annotated[str, typer.Option(metavar="NAME", help="Any measure of ir-measures.")] = "nDCG@10",
    grades: Annotated[
        Grades, typer.Option(help="trec2012 regrades as that track did, with gain 2^g-1.")
    ] = Grades.PLAIN,
    without_shown: Annotated[bool, typer.Option("--without-shown", help="Drop results that were shown.")] = False,
    paper: Annotated[bool, typer.Option("--paper", help="Add the paper's figures, which are on ClueWeb09.")] = False,
    judged_by: Numbering = None,
    topic_map: TopicMap = None,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Print the paper's Table 1 for runs, with a paired test against the first."""
    from notables.session import score_runs, table

    inputs = _protected(out, *runs, qrels, log, topic_map)
    with reporting() as report:
        scores = score_runs(
            runs,
            qrels,
            log,
            measure=measure,
            grades=grades,
            without_shown=without_shown,
            judged_by=judged_by,
            topic_map=topic_map,
            report=report,
        )
        write_rows(table(scores, paper), format, out, inputs=inputs)


@group.command()
def train(
    log: Log,
    qrels: Qrels,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The weights, as JSON, for --model.")],
    collection: Collection = None,
    saved: Saved = None,
    folds: Annotated[
        int, typer.Option(metavar="N", min=0, help="Folds of topics for the printed scores; 0 for none.")
    ] = 5,
    judged_by: Numbering = None,
    topic_map: TopicMap = None,
    mu: Mu = None,
    graph: GraphOption = None,
    format: FormatOption = None,
) -> None:
    """Learn the default method's weights from judged sessions, and print their cross-validated scores."""
    from notables import session
    from notables.store import open_store

    sources = _needed(collection, saved)
    _protected(out, log, qrels, *sources, saved, topic_map)
    with reporting() as report, nullcontext() if graph is None else open_store(graph) as store:
        histories = session.read_log(log, report)
        judgments = session.read_judgments(qrels, histories, topic_map, judged_by, report)
        index = session.open_index(sources, saved, mu=mu, report=report)
        runs = session.cross_validate(histories, index, judgments, folds, store, report) if folds else []
        session.save_weights(session.train_weights(histories, index, judgments, store, report), out)
        write_rows(session.table(session.compare(runs, judgments)), format)


def _needed(collection: list[Path] | None, saved: Path | None) -> list[Path]:
    if not collection and saved is None:
        raise typer.BadParameter("give --collection or --index")
    return collection or []


def _protected(out: Path | None, *paths: Path | None) -> list[Path]:
    """The inputs that were given, once it is sure that ``out`` is none of them."""
    inputs = [path for path in paths if path is not None]
    if out is not None:
        files.refuse_overwrite(out, inputs)
    return inputs
