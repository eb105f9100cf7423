import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from support.sessions import DOCUMENTS, LOG, ids, write

from notables import ModelError, Report
from notables.session import Document, Encoder, Index, Session, Setup, open_index, run_sessions

NAME = "Xenova/all-MiniLM-L6-v2"
BANKS = [
    Document("money", "The bank raised its interest on mortgages"),
    Document("water", "The bank was muddy where anglers waded upstream"),
    Document("blood", "The bank stores plasma for hospital transfusions"),
]


@pytest.fixture(scope="module")
def encoder():
    try:
        return Encoder(NAME)
    except (ModelError, ModuleNotFoundError) as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"the encoder's tests need {NAME}: {error}")


def test_a_vector_does_not_depend_on_the_texts_beside_it(encoder):
    alone = Encoder(NAME).vectors(["a kitten"])[0]
    vectors = encoder.vectors(["a kitten", "a young cat", "tax law " * 5000, "", "\ud800"])
    assert vectors[0] == pytest.approx(alone, abs=1e-5)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert vectors[0] @ vectors[1] > 0.6 > 0.3 > vectors[0] @ vectors[2]


@pytest.mark.parametrize(("earlier", "meant"), [("river fishing", "water"), ("donating blood", "blood")])
def test_meaning_decides_where_no_word_does(encoder, earlier, meant):
    def session(index=None, task="RL4"):
        return Session(index, "current", task, encoder=encoder).query(f"{earlier} bank").query("bank")

    index = Index.build([document._replace(text=" ".join([*document.text.split(), "too"][:7])) for document in BANKS])
    assert ids(session(index).rank(1)) == [meant]
    assert ids(session(index).rerank(["lost", *index.ids]))[::3] == [meant, "lost"]
    assert session(index, "RL1").rank() == Session(index, "current", encoder=encoder).query("bank").rank()


def test_a_click_tells_the_meaning_with_no_index(encoder):
    def best(snippet):
        session = Session(encoder=encoder).query("bank").show([Document("x", snippet)]).click(1, 60)
        return dict(session.rerank(BANKS))

    fishing, loans = best("Trout fishing in a river"), best("Cheap loans to buy a house")
    assert fishing["water"] > loans["water"] and fishing["money"] < loans["money"]


def test_only_the_top_is_reordered_and_scores_keep_falling(encoder):
    index = Index.build(Document(str(n), "tea " + "x " * (n % 7) + ("cup" if n % 2 else "tax")) for n in range(130))
    before, after = (Session(index, encoder=given).query("tea").rank(200) for given in (None, encoder))
    assert ids(before[100:]) == ids(after[100:]) and ids(before) != ids(after)
    assert [hit.score for hit in after] == sorted((hit.score for hit in after), reverse=True)
    assert Session(index, encoder=encoder).query("tea").rank(3) == after[:3]
    assert Session(index, encoder=encoder).query("").rank() == Session(encoder=encoder).query("tea").rerank([]) == []


def test_the_command_with_a_name_a_folder_a_saved_index_and_candidates(cli, encoder, tmp_path):
    from huggingface_hub import try_to_load_from_cache

    for file in ("onnx/model.onnx", "tokenizer.json"):
        (tmp_path / Path(file).name).symlink_to(try_to_load_from_cache(NAME, file))
    open_index(DOCUMENTS, tmp_path / "index")
    named = cli("session", "run", LOG, "--collection", DOCUMENTS, "--encoder", NAME).stdout
    assert named.split()[5] == "learnt+encoder.RL4"
    assert named == cli("session", "run", LOG, "--index", tmp_path / "index", "--encoder", tmp_path).stdout
    given = write(tmp_path, "given", "1 Q0 metal1 1 3 t\n1 Q0 cat3 2 2 t\n")
    result = cli("session", "run", LOG, "--collection", DOCUMENTS, "--candidates", given, "--encoder", NAME)
    assert result.stdout.split()[2::6] == ["cat3", "metal1"]


def test_an_index_that_keeps_no_text_serves_with_a_notice(encoder, tmp_path):
    index = open_index(saved=shutil.copy(Path(__file__).parents[1] / "stored/session/index-1.npz", tmp_path))
    report = Report()
    by_words, by_meaning = (
        dict(run_sessions(LOG, index, Setup(task="RL2", encoder=given), report=report).rankings["1"])
        for given in (None, encoder)
    )
    assert by_words["cat1"] < by_words["car1"] and by_meaning["cat1"] >= by_meaning["car1"]
    assert "keeps no text" in report.notices[0]


def test_what_is_no_encoder_is_refused(encoder, tmp_path):
    with pytest.raises(ModelError, match="no such folder"):
        Encoder(tmp_path / "missing")
    with pytest.raises(ModelError, match="an encoder is a folder with"):
        Encoder(tmp_path)
    for name in ("model.onnx", "tokenizer.json"):
        write(tmp_path, name, "{}")
    with pytest.raises(ModelError, match="not a text encoder"):
        Encoder(tmp_path)
