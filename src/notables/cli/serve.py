"""``serve``."""

import threading
from typing import Annotated, Any

import typer

import notables
from notables.cli import common
from notables.cli.reading import reading_options

app = typer.Typer()


@app.command()
@reading_options
def serve(
    sources: common.SourcesArgument = None,
    title: common.TitleOption = None,
    topic: common.TopicOption = None,
    graph: common.GraphOption = None,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="[default: 8642, or else a free one]")
    ] = None,
    browser: Annotated[bool, typer.Option("--browser/--no-browser", help="Open the browser.")] = True,
    model: common.ModelOption = None,
    finder: common.FinderOption = None,
    wikidata: common.WikidataOption = False,
    workers: common.WorkersOption = None,
) -> None:
    """Open the workbench in the browser, to check and correct the people and the timeline of each work.

    Sources are loaded first. Without --graph, the work is kept in a folder of your data directory.
    """
    import webbrowser

    from notables.web import Workbench, default_graph

    if topic and not (sources or title):
        raise typer.BadParameter("--topic names the work that the sources make, so give some")
    graph = str(default_graph()) if graph is None else graph
    loading: dict[str, Any] = {"model": model, "finder": finder, "wikidata": wikidata, "workers": workers}
    workbench = Workbench(graph, port=port, **loading)
    if sources or title:
        with common.reporting() as report:
            notables.load(common.sources_of(sources, title), graph=graph, topic=topic, report=report, **loading)
    common.say(f"Your work is kept in {graph}. Press Ctrl-C to stop. The workbench is at")
    print(workbench.address, flush=True)
    if browser:  # In a thread, since a browser in the terminal returns only when it is closed.
        threading.Thread(target=webbrowser.open, args=[workbench.address], daemon=True).start()
    workbench.run()
