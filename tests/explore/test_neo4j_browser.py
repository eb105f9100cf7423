"""The manual's steps in classic Neo4j Browser and the new one, on a server that holds what the manual loads."""

import re

import pytest
from playwright.sync_api import expect
from support.generated import FOLDING
from support.sample_graph import EXAMPLES, ROOT
from support.stores import new_prefix, run_on_server

import notables
from notables.store import saved_queries
from notables.text import fold

pytestmark = pytest.mark.neo4j

FILES = ROOT / "graph" / "browser"
SETTING, *EXAMPLE_QUERIES = re.findall(r"```cypher\n(.*?)\n```", (ROOT / "docs/exploring.md").read_text("utf-8"), re.S)
PATIENCE_MS = 90_000
MOST_READABLE_NODES = 35

DROPPED_FILE = """([name, bytes]) => {
  const transfer = new DataTransfer();
  transfer.items.add(new File([new Uint8Array(bytes)], name));
  return transfer;
}"""
# The new Browser paints its captions on a canvas, a letter at a time.
NOTE_PAINTED_TEXT = """{
  window.painted = "";
  const paint = CanvasRenderingContext2D.prototype.fillText;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    window.painted += text;
    paint.call(this, text, ...place);
  };
}"""


@pytest.fixture(scope="module")
def server(own_neo4j):
    """Browser knows nothing of prefixes, so this graph has none."""
    with new_prefix(own_neo4j.address, "") as graph:
        notables.load_knowledge(EXAMPLES / "explore" / "people.csv", graph=graph, workers=1)
        notables.load([EXAMPLES / "tudor-england.md", EXAMPLES / "explore/reformation.wiki"], graph=graph, workers=1)
        yield own_neo4j


@pytest.fixture
def page(chromium, server):
    """Browser calls outside hosts by itself. Those requests are dropped, and `chromium` resolves no outside name."""
    with chromium.new_context(viewport={"width": 1400, "height": 1000}) as context:
        context.route(lambda address: not address.startswith(f"{server.http}/"), lambda route: route.abort())
        context.set_default_timeout(PATIENCE_MS)
        yield context.new_page()


def newest_frame(page, text):
    frame = page.get_by_test_id("frame").first
    expect(frame).to_contain_text(text, timeout=PATIENCE_MS)
    return frame


def test_classic_browser_imports_the_files_and_draws_each_query(server, page):
    def run(command):
        page.get_by_test_id("activeEditor").click()
        page.keyboard.insert_text(command)
        page.get_by_test_id("editor-Run").click()

    def captions(text):
        frame = newest_frame(page, text)
        frame.locator("g.node").first.wait_for(state="attached")
        drawn = [caption.strip() for caption in frame.locator("g.node").all_text_contents()]
        frame.get_by_role("button", name="Close", exact=True).click()
        return drawn

    def drop(file):
        transfer = page.evaluate_handle(DROPPED_FILE, [file.name, list(file.read_bytes())])
        page.get_by_test_id("main").dispatch_event("drop", {"dataTransfer": transfer})

    page.goto(f"{server.http}/browser/")
    page.get_by_test_id("username").fill(server.auth[0])
    page.get_by_test_id("password").fill(server.auth[1])
    page.get_by_test_id("connect").click()
    page.get_by_text("You are connected").wait_for()
    drop(FILES / "style.grass")
    newest_frame(page, "node.Person")
    drop(FILES / "saved-queries.zip")
    run(SETTING)
    newest_frame(page, "Successfully set")
    page.get_by_test_id("navigationFavorites").click()
    page.get_by_text("notables", exact=True).click()

    drawn = {}
    for saved in saved_queries().values():
        item = page.get_by_test_id("savedScriptListItem").filter(has=page.get_by_text(saved.about, exact=True))
        item.get_by_role("button", name="Run").click()
        drawn[saved.name] = captions(saved.about)
    assert {"Henry VIII", "Anne Boleyn", "Tudor England", "monarch"} <= set(drawn["neighbourhood"])
    assert len(drawn["neighbourhood"]) <= MOST_READABLE_NODES
    assert "Thomas Cromwell" in drawn["shared-people"] and "Jane Seymour" in drawn["ties"]

    run("MATCH (m:Mention {text: 'Henry VIII'}) RETURN m LIMIT 1")
    assert captions("Mention") == ["Henry VIII"]


def test_the_new_browser_imports_the_file_and_captions_names_unstyled(server, page):
    def run(command):
        # The editor keeps the last command, and its own selection, which `fill` does not always reach in time.
        editor = page.get_by_role("textbox", name="Cypher Editor").first
        editor.press("ControlOrMeta+a")
        editor.press("Backspace")
        expect(editor).not_to_contain_text(":", timeout=PATIENCE_MS)
        page.keyboard.insert_text(command)
        expect(editor).to_have_text(command, timeout=PATIENCE_MS)
        page.get_by_test_id("run-button").first.click()

    page.add_init_script(NOTE_PAINTED_TEXT)
    page.goto(f"{server.http}/browser/preview/")
    page.get_by_role("textbox", name="Connection URL").fill(server.address.removeprefix("bolt://"))
    page.get_by_role("textbox", name="Password").fill(server.auth[1])
    page.get_by_test_id("connection-form-submit").click()
    page.get_by_test_id("connection-menu-connected-status").wait_for()
    page.get_by_role("button", name="Cypher panel").click()
    page.locator("input[type=file]").set_input_files(FILES / "saved-queries.csv")
    run(SETTING)
    newest_frame(page, "successfully set")
    page.get_by_role("treegrid").get_by_role("button", name="Collapse").click()

    for saved in saved_queries().values():
        page.get_by_role("button", name=f"Run query for {saved.name}", exact=True).dispatch_event("click")
        frame = newest_frame(page, saved.about)
        expect(frame).to_contain_text(re.compile(r"Nodes \([1-9]"), timeout=PATIENCE_MS)
        frame.get_by_role("button", name="Remove frame").click()

    page.evaluate("painted = ''")
    run("MATCH (n:Name {text: 'Lambert Simnel'}) RETURN n")
    newest_frame(page, "Name (1)")
    page.wait_for_function("() => /Lambert ?Simnel/.test(painted)")


def test_each_query_of_the_manual_draws_something(server):
    [row] = run_on_server(server.address, f"RETURN {SETTING.removeprefix(':param')} AS parameters")
    assert EXAMPLE_QUERIES
    for cypher in EXAMPLE_QUERIES:
        assert run_on_server(server.address, cypher, **row["parameters"]), cypher


@pytest.mark.parametrize("name", ["Charles V, Holy Roman Emperor", " Lech WAŁĘSA", "Æthelred", "Jörg O’Neill-Möller."])
def test_browsers_queries_fold_a_name_as_the_command_does(server, name):
    assert run_on_server(server.address, f"{FOLDING} RETURN form", name=name) == [{"form": fold(name)}]


def test_captions_are_on_the_server_and_not_in_what_is_read_back(server):
    cypher = "MATCH (:Topic {id: 'reformation'})<-[:COVERS]-()-[*2..3]->(n:Sentence|Mention) RETURN n"
    nodes = [row["n"] for row in run_on_server(server.address, cypher)]
    assert nodes and all(node["name"] == node["text"][:80] for node in nodes)
    assert not any("name" in row["n"].properties for row in notables.query(cypher, server.address))
