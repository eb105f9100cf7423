"""``stream run``, ``stream train`` and ``stream score``."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from notables.cli.common import FormatOption, GraphOption, OutOption, SchedulerOption, WorkersOption, reporting, say
from notables.output import write_rows
from notables.report import Report
from notables.stream.methods.settings import (
    AFFIX_LENGTH,
    METHODS,
    TRAINED,
    USUAL_WATCH,
    Combine,
    Output,
    Probability,
    Scaling,
    Settings,
)

app = typer.Typer()
group = typer.Typer(help="Find the documents of a stream that are about the entities you follow.", no_args_is_help=True)
app.add_typer(group, name="stream")


class Unjudged(StrEnum):
    IGNORE = "ignore"
    WRONG = "wrong"


Documents = Annotated[
    list[str],
    typer.Argument(
        metavar="DOCUMENTS",
        help="Feeds or their addresses, WARC, JSON Lines, KBA, text, HTML, folders, or - for input.",
    ),
]
EntitiesOption = Annotated[
    Path, typer.Option(metavar="FILE", help="An entity table, a list of Wikipedia titles or KBA topics.")
]
JudgmentsOption = Annotated[
    Path, typer.Option(metavar="FILE", help="KBA judgments, or a table of document, entity and rating.")
]
_PAPER = Settings()


@group.command()
def run(
    documents: Documents,
    entities: EntitiesOption,
    method: Annotated[str | None, typer.Option(metavar="METHOD", help=f"One of {', '.join(METHODS)}.")] = None,
    model: Annotated[Path | None, typer.Option(metavar="FILE", help="A model from `stream train`.")] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a KBA run, or alerts if it ends in .jsonl or .atom.")
    ] = None,
    format: Annotated[
        Output | None, typer.Option(case_sensitive=False, help="A run, or alerts as JSON Lines or Atom.")
    ] = None,
    threshold: Annotated[
        int | None, typer.Option(metavar="SCORE", min=0, max=1000, help="Alert above this. [default: tuned]")
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Keep reading the feeds, files and folders.")] = False,
    every: Annotated[
        float | None, typer.Option(metavar="SECONDS", help=f"Watch, and look this often. [default: {USUAL_WATCH}]")
    ] = None,
    memory: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep here what has raised an alert. [default: kept for feeds and watches]"),
    ] = None,
    no_memory: Annotated[bool, typer.Option("--no-memory", help="Neither use nor keep earlier alerts.")] = False,
    perplexity: Annotated[float, typer.Option(metavar="P", help="trigram: the cut-off.")] = _PAPER.perplexity,
    context: Annotated[int, typer.Option(metavar="N", help="disambiguator: characters on each side.")] = _PAPER.context,
    probability: Annotated[
        Probability, typer.Option(help="dictionary: P(entity | string), P(string | entity) or both.")
    ] = _PAPER.probability,
    combine: Annotated[Combine, typer.Option(help="dictionary: of several strings.")] = _PAPER.combine,
    min_probability: Annotated[
        float, typer.Option(metavar="P", help="dictionary: drop rarer strings.")
    ] = _PAPER.min_probability,
    strip: Annotated[bool, typer.Option("--strip", help="dictionary: ignore case and punctuation.")] = False,
    scaling: Annotated[Scaling, typer.Option(help="dictionary: by the entity's highest score.")] = _PAPER.scaling,
    graph: GraphOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Score documents for each entity. Prints alerts as they come; a stopped run with --out goes on if run again."""
    from notables.stream import write_run

    if memory and no_memory:
        raise typer.BadParameter("give --memory or --no-memory, and not both")
    with reporting() as report:
        if watch or every is not None:
            report.on_progress = _say_notices
        write_run(
            documents,
            entities,
            out,
            alerts=None if format is None else format != Output.RUN,
            atom=None if format is None else format == Output.ATOM,
            method=method,
            model=model,
            settings=Settings(perplexity, context, probability, combine, min_probability, strip, scaling),
            threshold=threshold,
            memory=memory or not no_memory,
            watch=USUAL_WATCH if watch and every is None else every,
            graph=graph,
            workers=workers,
            scheduler=scheduler,
            report=report,
        )


def _say_notices(report: Report) -> None:
    """A watch has no end at which to tell of a feed that failed."""
    while report.notices:
        say(f"notables: {report.notices.pop(0)}")


@group.command()
def train(
    documents: Documents,
    entities: EntitiesOption,
    judgments: JudgmentsOption,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The model file to write.")],
    method: Annotated[str, typer.Option(metavar="METHOD", help=f"One of {', '.join(TRAINED)}.")] = TRAINED[0],
    until: Annotated[str | None, typer.Option(metavar="TIME", help="Learn only from documents before this.")] = None,
    length: Annotated[
        int, typer.Option(metavar="K", min=1, max=100, help="The longest prefix or suffix, K.")
    ] = AFFIX_LENGTH,
    graph: GraphOption = None,
) -> None:
    """Learn a method from judged documents."""
    from notables.stream import train_filter

    with reporting() as report:
        train_filter(
            documents, entities, judgments, out, method=method, until=until, length=length, graph=graph, report=report
        )


@group.command()
def score(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN", help="KBA run files.")],
    judgments: JudgmentsOption,
    unjudged: Annotated[Unjudged, typer.Option(help="What an unjudged pair counts as.")] = Unjudged.IGNORE,
    since: Annotated[str | None, typer.Option(metavar="TIME", help="Leave out documents before this.")] = None,
    cut_offs: Annotated[bool, typer.Option("--cut-offs", help="Every cut-off, and not only the best.")] = False,
    by_entity: Annotated[bool, typer.Option("--by-entity", help="Each entity's best F and its run.")] = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the curves in this SVG, PNG or PDF file.")
    ] = None,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Precision, recall, F and scaled utility by the rules of TREC KBA 2012."""
    from notables.stream import plot_scores, score_run
    from notables.stream.scoring import score_table

    with reporting() as report:
        wrong = unjudged == Unjudged.WRONG
        scores = [score_run(run, judgments, unjudged_wrong=wrong, since=since, report=report) for run in runs]
        if plot:
            plot_scores(scores, plot, [*runs, judgments])
        write_rows(score_table(scores, by_entity=by_entity, cut_offs=cut_offs), format, out, inputs=[*runs, judgments])
