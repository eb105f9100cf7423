import json
from pathlib import Path

import pytest
from support.streams import ENTITIES, JUDGMENTS, NEWS, write_stream

from notables import ModelError, NotablesError, Report
from notables.stream import Settings, filter_stream, train_filter

STORED = Path(__file__).parents[1] / "stored"


def test_training_honours_the_time_cut_off(cli, tmp_path):
    model = tmp_path / "model.json"
    options = ["--entities", ENTITIES, "--judgments", JUDGMENTS, "--method", "trigram", "--out", model]
    result = cli("stream", "train", NEWS, *options, "--until", "2024-04-02T10:00:00Z")
    assert "judged documents used: 6, judged documents after the cut-off: 3" in result.stderr
    assert ("schubert" in model.read_text(), "christmas" in model.read_text()) == (True, False)


def test_a_document_with_no_time_is_not_taken_as_early(tmp_path):
    (tmp_path / "judged").write_text("t s d0 Ida 1000 2\n")
    arguments = write_stream(tmp_path / "s", ["Ida won"]), ["Ida"], tmp_path / "judged", tmp_path / "model"
    with pytest.raises(NotablesError, match="judges none of the documents from before 2030"):
        train_filter(*arguments, method="trigram", until="2030-01-01", report=(report := Report()))
    assert report.counts["judged documents without a time"] == 1
    with pytest.raises(NotablesError, match="is not a time such as"):
        train_filter(*arguments, method="trigram", until="1/2/2030")


def boats(folder):
    """Stories that only their wording tells apart: the odd ones are central."""
    texts = [
        f"On day {n} the Kestrel {'sailed with freight' if n % 2 else 'appeared on stamps'} again." for n in range(80)
    ]
    (folder / "judged").write_text("".join(f"t s d{n} Kestrel 1000 {1 + n % 2}\n" for n in range(60)))
    return write_stream(folder / "boats.jsonl", texts)


def test_a_users_default_model_learns_from_the_papers_signals(tmp_path):
    stream = boats(tmp_path)
    train_filter(stream, ["Kestrel"], tmp_path / "judged", tmp_path / "model.json.gz")
    alerted = [alert.id for alert in filter_stream(stream, ["Kestrel"], model=tmp_path / "model.json.gz")]
    assert alerted[-10:] == [f"d{number}" for number in range(61, 80, 2)]


def test_too_few_judgments_for_the_default_are_refused(tmp_path):
    with pytest.raises(ModelError, match="too few judged pairs"):
        train_filter(NEWS, ENTITIES, JUDGMENTS, tmp_path / "model")


@pytest.mark.parametrize("method", ["prefix-suffix", "trigram", "default"])
def test_stored_models_of_format_1_still_work(tmp_path, method):
    settings = Settings(perplexity=4) if method == "trigram" else Settings()
    alerts = filter_stream(boats(tmp_path), ["Kestrel"], model=STORED / f"stream-{method}.json.gz", settings=settings)
    assert [alert.id for alert in alerts if int(alert.id[1:]) < 6] == ["d1", "d3", "d5"]


def test_a_model_of_another_method_or_with_a_part_missing_is_refused(tmp_path):
    (model := tmp_path / "model").write_text(json.dumps({"kind": "stream", "format": 1, "method": "trigram"}))
    with pytest.raises(ModelError, match="for the method trigram, not for name"):
        list(filter_stream(NEWS, ENTITIES, method="name", model=model))
    with pytest.raises(ModelError, match="missing or damaged"):
        list(filter_stream(NEWS, ENTITIES, model=model))
