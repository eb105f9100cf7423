"""``corpus``, ``features``, ``scores``, ``train`` and ``evaluate``."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from notables import files, ranking
from notables.cli import common, fetch
from notables.features.values import Aggregate, Level
from notables.output import write_rows
from notables.ranking.manifest import manifest_inputs
from notables.ranking.methods import RankerKind


class _BuildByDefault(TyperGroup):
    """Reads ``corpus pairs.csv`` as ``corpus build pairs.csv``."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        named = not args or args[0] in (*self.commands, *ctx.help_option_names)
        return super().parse_args(ctx, args if named else ["build", *args])


app = typer.Typer()
corpus = typer.Typer(cls=_BuildByDefault, no_args_is_help=True)
app.add_typer(corpus, name="corpus", help="Label articles' people by timelines: `corpus MANIFEST`, or `corpus fetch`.")

Manifest = Annotated[Path, typer.Argument(metavar="MANIFEST", help="A table of topic, group, articles and timelines.")]
Labels = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Judgments of who is a person, and on the timeline.")
]
Seed = Annotated[int, typer.Option(metavar="N", min=0, help="Picks the split and the folds.")]
Groups = Annotated[
    list[str] | None,
    typer.Option("--groups", metavar="GROUPS", help="Feature groups, joined by commas; 'paper' and 'all' are several."),
]
Queries = Annotated[Path | None, typer.Option(metavar="FOLDER", help="Your own features, as .cypher files.")]
Pipeline = Annotated[
    str | None, typer.Option(metavar="PIPELINE", help="The spaCy pipeline that parses. [default: en_core_web_sm]")
]
By = Annotated[Level | None, typer.Option("--by", case_sensitive=False, help="What one feature vector stands for.")]
Aggregation = Annotated[Aggregate, typer.Option(case_sensitive=False, help="How mentions make one vector.")]


@corpus.command()
def build(
    manifest: Manifest,
    graph: common.GraphOption = None,
    labels: Labels = None,
    seed: Seed = 0,
    finder: common.FinderOption = None,
    paper: common.PaperOption = False,
    workers: common.WorkersOption = None,
    format: common.FormatOption = None,
    out: common.OutOption = None,
) -> None:
    """Align each topic's articles with its timelines, filter the pairs and split them. "build" may be left out.

    With --graph, its knowledge is used, and the articles and their labels are stored in it.
    """
    inputs = _inputs(out, manifest, labels)
    with common.reporting() as report:
        topics = ranking.build_corpus(
            manifest, graph=graph, labels=labels, seed=seed, finder=finder, paper=paper, workers=workers, report=report
        )
        rows = (
            {"topic": t.topic.name, "group": t.group, **t.overlap._asdict(), "part": t.part, "dropped_by": t.dropped_by}
            for t in topics
        )
        write_rows(rows, format, out, inputs=inputs)
    if labels:
        precision, recall, f1 = ranking.label_agreement(topics)
        common.say(f"agreement with {labels}: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")


corpus.command("fetch")(fetch.corpus_fetch)


@app.command()
def features(
    sources: common.SourcesArgument = None,
    manifest: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Take the topics of this manifest, with their labels.")
    ] = None,
    graph: common.GraphOption = None,
    topic: common.TopicOption = None,
    by: By = Level.SET,
    aggregate: Aggregation = Aggregate.MEAN,
    groups: Groups = None,
    queries: Queries = None,
    pipeline: Pipeline = None,
    finder: common.FinderOption = None,
    paper: common.PaperOption = False,
    workers: common.WorkersOption = None,
    columns: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Number SVMlight's columns as this .columns file does.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A .parquet, .csv, .jsonl or .svm file. [default: CSV]")
    ] = None,
) -> None:
    """Export feature vectors of articles, of a manifest, or else of the graph's topics."""
    from notables.features.export import check_output, write_features

    inputs = _inputs(out, manifest, queries, *sources or ())
    check_output(out, columns, inputs)
    with common.reporting() as report:
        table = ranking.feature_table(
            sources or (),
            manifest=manifest,
            graph=graph,
            topic=topic,
            groups=groups or ["all"],
            level=by or Level.SET,
            aggregate=aggregate,
            queries=queries,
            pipeline=pipeline,
            finder=finder,
            paper=paper,
            workers=workers,
            report=report,
        )
        if table.rows or not report.failed:
            write_features(table, out, columns=columns, inputs=inputs)
        report.count("vectors", len(table.rows))


@app.command()
def scores(
    table: Annotated[str, typer.Argument(metavar="FILE", help="Columns id (from `features`) and score (0 to 1).")],
    graph: common.RequiredGraph,
    threshold: Annotated[
        float, typer.Option(metavar="SCORE", min=0, max=1, help="Select people from this score up.")
    ] = 0.5,
    format: common.FormatOption = None,
    out: common.OutOption = None,
) -> None:
    """Read your own model's scores into the graph, and print the ranking that they give."""
    inputs = _inputs(out, None, table)
    people = [
        person for ranked in ranking.load_scores(table, graph=graph, threshold=threshold) for person in ranked.people
    ]
    write_rows(people, format, out, shown=["rank", "name", "score", "selected"], heading="topic", inputs=inputs)


@app.command()
def train(
    manifest: Manifest,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The model's file, for `rank --model`: .json or .json.gz.")],
    method: Annotated[RankerKind, typer.Option(case_sensitive=False, help="The kind of model.")] = RankerKind.BLEND,
    graph: common.GraphOption = None,
    by: By = None,
    aggregate: Aggregation = Aggregate.MEAN,
    groups: Groups = None,
    queries: Queries = None,
    pipeline: Pipeline = None,
    finder: common.FinderOption = None,
    paper: common.PaperOption = False,
    seed: Seed = 0,
    workers: common.WorkersOption = None,
) -> None:
    """Train a ranker on a manifest's topics. With --graph, it also learns what that graph's knowledge is worth."""
    _inputs(out, manifest, queries)
    with common.reporting() as report:
        ranker = ranking.train(
            manifest,
            method=method,
            graph=graph,
            groups=groups,
            level=by,
            aggregate=aggregate,
            queries=queries,
            pipeline=pipeline,
            finder=finder,
            paper=paper,
            seed=seed,
            workers=workers,
            report=report,
        )
        ranker.save(out)
    common.say(f"wrote {out}, which selects people from a score of {ranker.threshold:.3f}")


@app.command()
def evaluate(
    manifest: Manifest,
    method: Annotated[list[RankerKind] | None, typer.Option(case_sensitive=False, help="[default: all]")] = None,
    ablation: Annotated[bool, typer.Option(help="Also change the last method's feature groups, one by one.")] = True,
    graph: common.GraphOption = None,
    labels: Labels = None,
    by: By = None,
    aggregate: Aggregation = Aggregate.MEAN,
    groups: Groups = None,
    queries: Queries = None,
    pipeline: Pipeline = None,
    finder: common.FinderOption = None,
    paper: common.PaperOption = False,
    folds: Annotated[int, typer.Option(metavar="N", min=2, help="Folds of the cross-validation.")] = 5,
    seed: Seed = 0,
    workers: common.WorkersOption = None,
    format: common.FormatOption = None,
    out: common.OutOption = None,
) -> None:
    """Compare rankers with the frequency baseline: the paper's Table 4, cross-validation and an ablation."""
    inputs, methods = _inputs(out, manifest, labels, queries), method or list(RankerKind)
    with common.reporting() as report:
        table, changes = ranking.evaluate(
            manifest,
            methods=methods,
            ablate=methods[-1] if ablation else None,
            graph=graph,
            labels=labels,
            groups=groups,
            level=by,
            aggregate=aggregate,
            queries=queries,
            pipeline=pipeline,
            finder=finder,
            paper=paper,
            folds=folds,
            seed=seed,
            workers=workers,
            report=report,
        )
        write_rows(table + changes, format, out, inputs=inputs)


def _inputs(out: Path | None, manifest: Path | None, *others: files.Source | None) -> list[files.Source]:
    """All that the command reads. An output that cannot be written is refused before the long work, not after."""
    inputs = [*(manifest_inputs(manifest) if manifest else ()), *filter(None, others)]
    if out is not None:
        files.refuse_overwrite(out, inputs)
        if not out.resolve().parent.is_dir():
            raise typer.BadParameter(f"the folder of {out} does not exist", param_hint="--out")
    return inputs
