"""``finder train``."""

from pathlib import Path
from typing import Annotated

import typer

from notables.cli.common import reporting

app = typer.Typer()
finder = typer.Typer(help="The model that finds people in a text.", no_args_is_help=True)
app.add_typer(finder, name="finder")


@finder.command()
def train(
    articles: Annotated[list[Path], typer.Argument(metavar="ARTICLE", help="Texts of the kind you will rank.")],
    out: Annotated[
        Path,
        typer.Option(
            metavar="FILE", help="The model, for `rank --finder`. NAME.json.gz is small; NAME.npz loads fast."
        ),
    ],
    background: Annotated[
        list[Path] | None, typer.Option(metavar="SOURCE", help="Any other prose, to learn words from.")
    ] = None,
    people: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="An entity table that holds only persons.")
    ] = None,
    towns: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table of towns, with the columns name and population.")
    ] = None,
    labels: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="A folder of ARTICLE.tsv that list articles' persons.")
    ] = None,
    hold_out: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Skip each article that has a .tsv in this folder.")
    ] = None,
    vectors: Annotated[
        str, typer.Option(metavar="PIPELINE", help="A spaCy pipeline with word vectors, or 'none'.")
    ] = "en_core_web_lg",
) -> None:
    """Train a person finder. No article needs labels.

    The default vectors are a download of 400 MB, made once.
    """
    from notables.pipeline.finder_training import train_finder

    with reporting() as report:
        train_finder(
            articles,
            out,
            background=background or (),
            people=people or (),
            towns=towns,
            labels=labels,
            hold_out=hold_out,
            vectors=None if vectors.lower() == "none" else vectors,
            report=report,
        )
