from pathlib import Path

import numpy as np
import pytest
import spacy
from support.finding import names, split, write_chronicles

from notables.errors import InputError, ModelError
from notables.learn.model_files import load_model, save_model
from notables.people.finding import load_finder
from notables.people.finding.cutting import Cutter
from notables.people.finding.runs import find_runs
from notables.people.finding.storing import FORMAT, KIND
from notables.people.finding.training.commas import learn_cutting
from notables.people.finding.words import Words
from notables.pipeline.finder_training import train_finder
from notables.records import Sentence

STORED = Path(__file__).parents[2] / "stored" / "finder-1.json.gz"
UNSEEN = "Then King Tabelo was crowned. A fair was held in Mirudo each year. Then Tabelo died young."


def test_the_command_trains_a_finder_and_the_same_one_each_time(cli, tmp_path):
    articles = write_chronicles(tmp_path / "articles")
    cli("finder", "train", articles, "--vectors", "none", "--out", tmp_path / "one.json.gz")
    train_finder([articles], tmp_path / "two.json.gz", vectors=None)
    assert names(UNSEEN, finder=tmp_path / "one.json.gz") == ["Tabelo", "Tabelo"]
    assert (tmp_path / "one.json.gz").read_bytes() == (tmp_path / "two.json.gz").read_bytes()


def test_labels_overrule_the_seeds(tmp_path):
    articles, labels = write_chronicles(tmp_path / "articles"), tmp_path / "labels"
    labels.mkdir()
    nlp = spacy.blank("en")
    for article in articles.iterdir():
        words = article.read_text("utf-8").split()
        towns = [words[at + 1] for at, word in enumerate(words) if word == "in"]
        (labels / f"{article.stem}.tsv").write_text("".join(f"{town}\t{town}\n" for town in towns), "utf-8")
        nlp.vocab.set_vector(towns[0], np.ones(4, np.float32))
    nlp.to_disk(tmp_path / "vectors")
    train_finder([articles], tmp_path / "towns.json", labels=labels, vectors=tmp_path / "vectors")
    assert names(UNSEEN, finder=tmp_path / "towns.json") == ["Mirudo"]


def test_held_out_articles_are_not_read(tmp_path):
    articles, held_out = write_chronicles(tmp_path / "articles", 4), tmp_path / "held"
    held_out.mkdir()
    (held_out / "chronicle0.tsv").touch()
    with pytest.raises(ModelError, match="at least 4 articles"):
        train_finder([articles], tmp_path / "finder.json", hold_out=held_out, vectors=None)
    assert not (tmp_path / "finder.json").exists()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("chronicle0", "Oda\tOda\nBruno", "chronicle0.tsv:2: expected"), ("other", "Oda\tOda", "none of the articles")],
)
def test_bad_labels_are_refused_by_name(tmp_path, name, content, message):
    articles = write_chronicles(tmp_path / "articles", 1)
    (tmp_path / f"{name}.tsv").write_text(content, "utf-8")
    with pytest.raises(InputError, match=message):
        train_finder([articles], tmp_path / "finder.json", labels=tmp_path, vectors=None)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_stored_finder_still_works(version):
    finder = STORED.with_name(f"finder-{version}.json.gz")
    assert names(UNSEEN, finder=finder) == ["Tabelo", "Tabelo"]
    assert "Karl Vogt" in load_finder(finder).propose(split("Then Minister of Finance Karl Vogt died young.")).strings


def test_a_finder_learns_where_a_comma_is_missing():
    shipped = load_finder()
    places, people = ["Naseby", "Rome", "Paris", "Agra"], ["Fairfax", "Akbar", "Luther", "Nelson"]
    lines = [f"At {place}, {person} rested." for place in places for person in people]
    text = [Sentence(line) for line in [*lines, "At Fort William the army rested."] * 40]
    trees = learn_cutting([(text, set(people))], shipped.vocabulary, shipped.evidence)
    glued = "\nAt Rome Luther rested.\nAt Fort William the army rested.\n"
    cut, _ = Cutter(shipped.vocabulary, shipped.evidence, trees).cut(glued, find_runs(glued))
    assert cut == glued.replace("Rome Luther", "Rome,Luther")


def test_a_finder_is_the_same_as_arrays_and_as_json(tmp_path):
    finder = load_finder(STORED.with_name("finder-3.json.gz"))
    finder.save(tmp_path / "finder.npz")
    assert load_finder(tmp_path / "finder.npz").propose(split(UNSEEN)) == finder.propose(split(UNSEEN))


def test_towns_are_learnt_from_a_table(tmp_path):
    articles, towns = write_chronicles(tmp_path / "articles", 4), tmp_path / "towns.csv"
    towns.write_text("Name;Population\nMoclín;4173\n", "utf-8")
    train_finder([articles], tmp_path / "finder.npz", towns=towns, vectors=None)
    known = load_finder(tmp_path / "finder.npz").evidence.of_words(Words.of(["Moclín", "Moclin", "Tabelo"]))
    assert (known["town"] > 0).tolist() == [True, True, False]
    towns.write_text("name,population\nMoclín,many\n", "utf-8")
    with pytest.raises(InputError, match=r"towns.csv:2: the population 'many'"):
        train_finder([articles], tmp_path / "finder.npz", towns=towns, vectors=None)


@pytest.mark.parametrize("content", [b"not arrays", b"PK\x03\x04 cut off"])
def test_damaged_arrays_are_refused(tmp_path, content):
    (tmp_path / "cut.npz").write_bytes(content)
    with pytest.raises(ModelError, match="missing or damaged"):
        load_finder(tmp_path / "cut.npz")


def test_a_damaged_finder_is_refused(tmp_path):
    save_model(tmp_path / "cut.json", KIND, FORMAT, {**load_model(STORED, KIND, FORMAT), "evidence": []})
    with pytest.raises(ModelError, match="missing or damaged"):
        load_finder(tmp_path / "cut.json")
