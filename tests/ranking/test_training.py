import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from support.corpus import EXAMPLES, MANIFEST, topic_of

import notables
from notables import ModelError
from notables.features import Level, Recipe
from notables.features.vectors import Vector
from notables.learn.model_files import save_model
from notables.ranking import Ranker, build_corpus, evaluate, evaluation, feature_table, train
from notables.ranking.methods import RankerKind
from notables.ranking.results import Scored

ARTICLE = EXAMPLES.parent / "tudor-england.md"
STORED = Path(__file__).parents[1] / "stored"


def manifest(tmp_path, *pairs):
    rows = [
        f"T{n},{EXAMPLES}/articles/{article},{EXAMPLES}/timelines/{timeline}"
        for n, (article, timeline) in enumerate(pairs)
    ]
    (tmp_path / "m.csv").write_text("\n".join(["topic,articles,timelines", *rows]))
    return tmp_path / "m.csv"


def scores(model):
    return {person.name: person.score for person in notables.rank(ARTICLE, model=model)}


@pytest.mark.parametrize("method", list(RankerKind))
def test_a_trained_model_is_saved_whole_and_ranks_a_new_article(tmp_path, method):
    ranker = train(MANIFEST, method=method, queries=EXAMPLES / "queries")
    ranker.save(tmp_path / "model.json")
    ranked = scores(tmp_path / "model.json")
    assert ranked == scores(ranker)
    assert ranked["Henry VIII"] > np.median(list(ranked.values()))


@pytest.mark.parametrize("version", [1, 2])
def test_the_stored_models_still_rank(version):
    ranked = scores(STORED / f"ranker-{version}.json.gz")
    assert ranked["Henry VIII"] > np.median(list(ranked.values()))


def test_a_model_of_format_1_is_given_every_feature_that_it_weighs():
    ranker = Ranker.load(STORED / "ranker-1.json.gz")
    weighed = {column for column in (*ranker.weights, *ranker.forest_columns) if "=" not in column}
    assert "spread.sentence_share" in weighed
    assert weighed <= set(feature_table(ARTICLE, groups=ranker.recipe.groups).columns)


def test_a_set_is_accepted_when_half_its_vectors_pass():
    ranker = Ranker(RankerKind.PAPER, Recipe((), Level.MENTION), {"x": 1.0}, threshold=0.6)
    votes = [[1, 0], [1, 0, 0], [0, 1, 1], [0]]
    vectors = [Vector("", person, "", {"x": x}) for person, own in enumerate(votes) for x in own]
    accepted = ranker.calibrated(ranker.raw_scores(topic_of([]), vectors)) >= ranker.threshold
    assert accepted.tolist() == [True, False, True, False]


def test_the_baseline_goes_by_frequency_then_by_first_mention(tmp_path):
    (tmp_path / "a.txt").write_text("Dr. Ida Brandt met Dr. Tom Lind and Dr. Ada Berg. " + "Ada Berg wrote. " * 10)
    people = notables.rank(tmp_path / "a.txt", model="frequency")
    assert [(p.name, p.selected) for p in people] == [("Ada Berg", True), ("Ida Brandt", False), ("Tom Lind", False)]


def test_the_command_prints_table_4_and_the_ablation(cli):
    options = "--groups", "spread,cues", "--method", "paper", "--method", "blend", "--labels", EXAMPLES / "labels"
    rows = map(json.loads, cli("evaluate", MANIFEST, *options, "--format", "jsonl").stdout.splitlines())
    table = {(row["set"], row["system"]): row for row in rows}
    assert {("DV+fp", "paper"), ("TE+fp", "frequency"), ("CV-fp", "blend"), ("ablation", "blend without cues")} <= set(
        table
    )
    ours, baseline = table["CV+fp", "blend"], table["CV+fp", "frequency"]
    assert (ours["topics"], baseline["map_p"]) == (5, 1)
    assert ours["map_gain"] == pytest.approx(ours["map"] - baseline["map"])
    assert baseline["map_low"] < baseline["map"] < baseline["map_high"]


def test_no_topic_is_scored_by_a_model_that_was_fitted_to_its_group(monkeypatch, tmp_path):
    rows = MANIFEST.read_text().replace("Mexico,Mexico", "Mexico,Norway")
    (tmp_path / "m.csv").write_text(
        rows.replace("articles/", f"{EXAMPLES}/articles/").replace("timelines/", f"{EXAMPLES}/timelines/")
    )
    seen, fit = [], evaluation.fit
    monkeypatch.setattr(
        evaluation, "fit", lambda m, e, s: seen.append({t.topic.name for t in e.corpus}) or fit(m, e, s)
    )
    evaluate(tmp_path / "m.csv", methods=[], ablate=None)
    everything = set().union(*seen)
    assert sorted(sorted(everything - fitted) for fitted in seen) == [
        ["Astronomy"],
        ["Aviation"],
        ["Mexico", "Norway"],
        ["Prussia"],
    ]


def test_false_persons_are_those_that_the_judgments_lack(tmp_path):
    (tmp_path / "Norway.tsv").write_text("Haakon\tKing Haakon VII\tHaakon\nIbsen\tHenrik Ibsen\t-\n")
    [item] = build_corpus(manifest(tmp_path, ("Norway.md", "Norway.csv")), labels=tmp_path)
    everyone = Scored(item, np.arange(len(item.labels)), np.array(item.labels), np.array(item.labels))
    real = everyone.without_false_persons()
    assert [item.topic.name_sets[place].name for place in real.scores] == ["Henrik Ibsen", "Haakon VII"]
    assert real.labels.tolist() == [False, True]


@pytest.mark.parametrize(
    ("pairs", "problem"),
    [
        ([("Norway.md", "Norway.csv"), ("Mexico.md", "Mexico.txt")], "too few topics: 2 groups"),
        ([("Norway.md", "Mexico.txt")] * 3, "one class: no person of any article"),
    ],
)
def test_a_corpus_that_cannot_be_learnt_from_names_the_cause(tmp_path, pairs, problem):
    with pytest.raises(ModelError, match=problem):
        train(manifest(tmp_path, *pairs))


@pytest.mark.parametrize(
    ("kind", "version", "problem"),
    [
        ("ranker", 3, "of format 3, not a ranker model of format 2"),
        ("finder", 1, "a finder model"),
        ("ranker", 1, "damaged"),
    ],
)
def test_a_model_of_another_format_is_refused(tmp_path, kind, version, problem):
    save_model(tmp_path / "m.json", kind, version, {})
    with pytest.raises(ModelError, match=problem):
        scores(tmp_path / "m.json")


def test_train_does_not_overwrite_what_the_manifest_names(cli, tmp_path):
    copy = shutil.copytree(EXAMPLES, tmp_path / "corpus")
    assert (
        "is also an input" in cli("train", copy / "pairs.csv", "--out", copy / "timelines/Norway.csv", ok=False).stderr
    )
