"""Which stored article a file replaces, and what a topic keeps."""

import pytest
from support.articles import stored_people
from support.corpus import EXAMPLES
from support.graphs import contents

import notables
from notables import make_correction

ARMY = "General Otto Berger marched in 1815. Berger won the battle. Berger came home. He died in 1830."
NAVY = "Admiral Ida Brandt sailed in 1805. Brandt sank a ship. Dr. Anna Holm wrote of it."
STORED_RANKER = EXAMPLES.parents[1] / "tests/stored/ranker-1.json.gz"


@pytest.fixture
def kept():
    with notables.open_store(None, write=True) as store:
        yield store


def load(sources, graph, **options):
    report = notables.Report()
    notables.load(sources, graph=graph, report=report, **options)
    return report.notices


def topics(graph):
    return {topic for topic, _, _ in stored_people(graph)}


def scores(graph):
    return notables.query("MATCH (p:NameSet) RETURN p.score AS score ORDER BY p.rank", graph=graph)


def test_a_file_is_known_by_where_it_is_and_not_by_how_it_was_typed(write, store, monkeypatch):
    army, navy = write(ARMY, "army/notes.txt"), write(NAVY, "navy/notes.txt")
    monkeypatch.chdir(army.parent)
    load("notes.txt", store)
    monkeypatch.chdir(navy.parent)
    assert "another article has the title 'notes'" in load("notes.txt", store)[0]
    army.write_text("Colonel Nils Falk marched.")
    assert "replaces the article 'notes'" in load("../army/notes.txt", store)[0]
    notables.remove("notes.txt", graph=store)
    assert stored_people(store) == {("notes", "Nils Falk", 1)}


def test_loading_an_unchanged_file_says_nothing(write, kept):
    source = write(ARMY)
    assert load(source, kept) == load(source, kept) == []


def test_an_essay_that_quotes_an_article_of_its_title_leaves_it(write, kept):
    load(write(f"# War\n\n{ARMY}", "article.md"), kept)
    load(write("# War\n\nGeneral Otto Berger marched in 1815. Dr. Anna Holm doubts it.", "essay.md"), kept)
    assert ("War", "Otto Berger", 3) in stored_people(kept)
    assert len(topics(kept)) == 2


@pytest.mark.parametrize("topic", [None, "Book"])
def test_a_retitled_file_leaves_nothing_of_its_old_self(write, kept, topic):
    load(write(f"# War\n\n{ARMY}", "a.md"), kept, topic=topic)
    notables.correct([make_correction("show", ["Otto Berger"], "Old Otto", topic or "War")], graph=kept)
    load(source := write(f"# The war\n\n{ARMY}", "a.md"), kept, topic=topic)
    with notables.open_store(None, write=True) as fresh:
        load(source, fresh, topic=topic)
        notables.correct([make_correction("show", ["Otto Berger"], "Old Otto", topic or "The war")], graph=fresh)
        assert contents(kept) == contents(fresh)


def test_a_correction_that_names_its_topic_as_a_place_follows_a_new_title(write, kept):
    load(write(f"# Navy\n\n{NAVY}", "a.md"), kept)
    notables.correct([make_correction("same", ["Ida Brandt @ Navy", "Anna Holm @ Navy"], topic="Navy")], graph=kept)
    load(write(f"# The navy\n\n{NAVY}", "a.md"), kept)
    assert [(topic, mentions) for topic, _, mentions in stored_people(kept)] == [("The navy", 3)]


def test_a_renamed_chapter_is_not_doubled(write, kept):
    first, second = write(ARMY, "1.txt"), write(NAVY, "2.txt")
    load([first, second], kept, topic="Book")
    load(first.rename(first.with_name("0.txt")), kept, topic="Book")
    assert ("Book", "Otto Berger", 3) in stored_people(kept)


@pytest.mark.parametrize("topic", [None, "Book"])
def test_a_folder_stands_for_the_files_that_it_has_now(write, store, topic):
    army, navy = write(ARMY, "b/army.txt"), write(NAVY, "b/navy.txt")
    load(army.parent, store, topic=topic)
    navy.unlink()
    assert f"since {navy} is gone" in load(army.parent, store, topic=topic)[0]
    assert stored_people(store) == {(topic or "army", "Otto Berger", 3)}


def test_an_unnamed_book_stays_one_topic_as_its_folder_changes(write, kept):
    army, navy = write(ARMY, "b/army.txt"), write(NAVY, "b/navy.txt")
    notables.build_index(army.parent, graph=kept)
    navy.unlink()
    notables.build_index(army.parent, graph=kept)
    assert [name for _, name, _ in stored_people(kept)] == ["Otto Berger"]


def test_a_named_topic_takes_over_a_loaded_file(write, store):
    source = write(ARMY, "army.txt")
    load(source, store, model="frequency")
    assert load(source, store, topic="War")[0] == "the topic 'army' is now 'War'"
    load(source, store)
    assert stored_people(store) == {("War", "Otto Berger", 3)}
    assert scores(store) == [{"score": 1.0}]


def test_a_chapter_ranked_by_itself_is_updated_in_its_book(write, kept):
    load([write(ARMY, "1.txt"), write(NAVY, "2.txt")], kept, topic="Book")
    people = notables.rank(write(ARMY + " Berger was mourned.", "1.txt"), graph=kept)
    assert [(person.name, person.mentions) for person in people] == [("Otto Berger", 4)]
    assert topics(kept) == {"Book"}
    assert ("Book", "Otto Berger", 4) in stored_people(kept)


def test_the_documents_of_one_file_are_told_apart(write, kept):
    page = '<doc id="1" title="{0}">\n{0}\n\n{1}\n</doc>\n'
    source = write(page.format("A", ARMY) + page.format("N", NAVY), "pages.txt")
    load([source, source], kept)
    assert topics(kept) == {"A", "N"}
    assert notables.remove(source, graph=kept) == 2


def test_own_scores_outlast_other_models_and_corrections(write, store):
    source = write(NAVY)
    ids = {person.name: person.id for person in notables.rank(source, graph=store)}
    own = write(f"id,score\n{ids['Anna Holm']},0.9\n{ids['Ida Brandt']},0.25\n", "own.csv")
    notables.load_scores(own, graph=store)
    assert notables.rank(source, graph=store, model="frequency")[0].name == "Ida Brandt"
    notables.rank(source, graph=store, model=STORED_RANKER)
    notables.correct([make_correction("show", ["Anna Holm"], "Annie")], graph=store)
    assert scores(store) == [{"score": 0.9}, {"score": 0.25}]
    notables.correct([make_correction("same", ["Ida Brandt", "Anna Holm"])], graph=store)
    assert scores(store) == [{"score": 0.9}]
    load(source, store, model="shipped")
    assert scores(store) != [{"score": 0.9}]


def test_a_topic_keeps_its_model_when_the_file_is_gone(write, kept, tmp_path):
    source, model = write(NAVY), tmp_path / "mine.json.gz"
    model.write_bytes(STORED_RANKER.read_bytes())
    expected = [{"score": person.score} for person in notables.rank(source, graph=kept, model=model)]
    model.unlink()
    notables.correct([make_correction("show", ["Anna Holm"], "Annie")], graph=kept)
    assert scores(kept) == expected != [{"score": person.score} for person in notables.rank(source)]
