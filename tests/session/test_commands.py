import shutil
import subprocess
import sys
from xml.etree import ElementTree

import orjson
from support.sessions import DOCUMENTS, LOG, QRELS, ids, write

from notables.session import Setup, read_run, run_sessions

RUN = "session", "run", LOG, "--collection", DOCUMENTS


def test_run_and_score(cli, tmp_path, index):
    runs = [tmp_path / task for task in ("RL1", "RL4")]
    for path in runs:
        cli(*RUN, "--task", path.name, "--depth", 3, "--out", path)
    assert ids(read_run(runs[1]).rankings["1"]) == ids(run_sessions(LOG, index, depth=3).rankings["1"])
    assert runs[0].read_text().split()[1::2][:3] == ["Q0", "1", "learnt.RL1"]
    printed = cli("session", "score", *runs, "--qrels", QRELS, "--log", LOG, "--paper", "--format", "jsonl").stdout
    first, second = map(orjson.loads, printed.splitlines())
    assert (first["task"], first["p"], second["task"], second["paper"]) == ("RL1", None, "RL4", 0.2319)
    assert second["change"] == second["nDCG@10"] - first["nDCG@10"]


def test_only_runs_that_read_the_narrative_say_so(index):
    told, untold, default = (
        run_sessions(LOG, index, s) for s in (Setup("pdel"), Setup("pdel", narrative=False), Setup())
    )
    assert (told.tag, untold.tag, default.tag) == ("pdel+narrative.RL4", "pdel.RL4", "learnt.RL4")
    assert told.rankings["3"] != untold.rankings["3"] and told.rankings["1"] == untold.rankings["1"]


def test_index_train_and_use_both(cli, tmp_path):
    saved, weights = tmp_path / "índice 1", tmp_path / "weights.json"
    cli("session", "index", DOCUMENTS, "--out", saved)
    assert "RL4" in cli("session", "train", LOG, "--index", saved, "--qrels", QRELS, "--out", weights).stdout
    own = cli("session", "run", LOG, "--index", saved, "--model", weights)
    assert own.stdout != cli(*RUN).stdout and "documents indexed" not in own.stderr


def test_candidates_are_only_reordered(cli, tmp_path):
    given = write(tmp_path, "given", "1 Q0 lost 1 4 t\n1 Q0 metal1 2 3 t\n1 Q0 cat3 3 2 t\n1 Q0 cat2 4 1 t\n")
    result = cli(*RUN, "--candidates", given, "--unseen")
    assert result.stdout.split()[2::6] == ["cat3", "metal1", "lost"]
    assert "sessions without candidates: 2" in result.stderr and "ranked last: 1" in result.stderr


def test_expand_writes_indri_parameters(cli):
    parameters = ElementTree.fromstring(cli("session", "expand", LOG, "--method", "current").stdout)
    assert [query.findtext("number") for query in parameters.iter("query")] == ["1", "2", "3"]
    assert parameters.findtext("query/text") == "#weight( 0.500000 jaguar 0.500000 speed )"


def test_a_session_with_no_result_is_named(cli, tmp_path):
    log = write(tmp_path, "log", [{"session": 1, "query": "xyzzy"}, {"session": 2, "query": "probes"}])
    result = cli("session", "run", log, "--collection", DOCUMENTS, "--depth", 1)
    assert result.stdout.startswith("2 Q0 planet3 1 ") and "session 1: no document matches 'xyzzy'" in result.stderr


def test_an_input_is_never_overwritten(cli, tmp_path):
    log = shutil.copy(LOG, tmp_path)
    assert "is also an input" in cli("session", "run", log, "--collection", DOCUMENTS, "--out", log, ok=False).stderr
    assert (tmp_path / LOG.name).read_bytes() == LOG.read_bytes()
    assert "--collection or --index" in cli("session", "run", log, ok=False).stderr


def test_search_needs_no_library_of_an_extra():
    script = f"""
import sys
sys.modules.update(dict.fromkeys(["scipy", "sklearn", "ir_measures", "onnxruntime", "tokenizers"]))
from notables.session import Setup, open_index, run_sessions
for method in ("learnt", "pdel"):
    print(len(run_sessions({str(LOG)!r}, open_index({str(DOCUMENTS)!r}), Setup(method)).rankings))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["3", "3"]
