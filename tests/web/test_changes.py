"""Each change is an ordinary correction that does just what was asked."""

import csv
import re
from itertools import combinations

import pytest
from support.workbench import WORK, key

import notables


def mention_of(client, words, number=0):
    return sorted(m for person in client.people().values() for m in person.mentions if m.name == words)[number]


def holder(client, mention):
    return next((name for name, person in client.people().items() if mention in person.mentions), None)


def test_a_correction_shows_at_once_and_one_by_a_command_does_too(client_on_each_engine):
    client = client_on_each_engine
    anna = client.people()["Anna Möller"]
    client.change("/person/rename", person=anna.id, name="Anna of Aldmark")
    assert client.get("/person", id=anna.id).texts("h1") == ["Anna of Aldmark"]
    assert "Anna of Aldmark" in client.get("/").texts(".who")
    assert client.get("/search", q="moll").texts(".who") == ["Anna of Aldmark"]
    notables.correct(notables.corrections(graph=client.graph), graph=client.graph, undo=True)
    assert client.get("/person", id=anna.id).texts("h1") == ["Anna Möller"]


def test_one_mention_goes_to_another_and_back(client):
    first, second, people = mention_of(client, "Brandt"), mention_of(client, "Brandt", 1), client.people()
    before = holder(client, second)
    client.change("/text/give", mention=key(first), person=people["William Harker"].id)
    assert (holder(client, first), holder(client, second)) == ("William Harker", before)
    assert client.get("/corrections").texts(".correction p")[0] == "Brandt means William Harker"
    client.change("/undo")
    assert client.people() == people and client.kinds() == []


@pytest.mark.parametrize(("reach", "count"), [("mention", 1), ("section", 1), ("work", 2)])
def test_a_new_person_gets_the_mentions_within_reach(client, reach, count):
    client.change("/text/give", mention=key(mention_of(client, "Brandt", 1)), new="Old Brandt", reach=reach)
    assert len(client.people()["Old Brandt"].mentions) == count


def test_undo_brings_back_what_a_change_overruled(client):
    mention = mention_of(client, "Brandt")
    for name in ("William Harker", "Peter Lindqvist"):
        client.change("/text/give", mention=key(mention), person=client.people()[name].id)
    client.change("/undo")
    assert holder(client, mention) == "William Harker"


def test_no_person_and_a_change_of_mind(client):
    mention = mention_of(client, "Lindqvist")
    client.change("/text/unmark", mention=key(mention))
    assert holder(client, mention) is None
    words = {"words": "Lindqvist", "sentence": mention.sentence}
    client.change("/text/give", person=client.people()["William Harker"].id, **words)
    assert holder(client, mention) == "William Harker"


def test_a_missed_name(client):
    assert "is not marked" in client.get("/text/words", words="quillwort").text
    client.change("/text/mark", words="quillwort", reach="work")
    assert "quillwort" in client.get("/text").texts("#text .mention")
    assert "does not have the whole words" in client.post("/text/mark", words="quillw").json["problem"]


def test_merge_then_split(client):
    people = client.people()
    done = client.change("/person/merge", person=people["Peter Lindqvist"].id, other=people["William Harker"].id)
    [name] = client.send("GET", done["next"]).texts("h1")
    merged = client.people()[name]
    assert {"Peter Lindqvist", "William Harker"} <= set(merged.variants)
    [other] = {"Peter Lindqvist", "William Harker"} - {name}
    done = client.change("/person/split", person=merged.id, variant=other, name=other)
    assert client.send("GET", done["next"]).texts("h1") == [other]
    assert {"Peter Lindqvist", "William Harker"} <= client.people().keys()


def test_a_merge_moves_the_mentions_of_the_two_and_no_others(client, tmp_path):
    text = (
        "Jane Tarleton wrote a novel in 1811. Tarleton sold it well. Edward Tarleton bought a house in 1812. "
        "Tarleton let it to his sister. Henry Tarleton opened a bank in 1813. Tarleton lost it. "
        "Frank Tarleton went to sea in 1814. Tarleton came home an admiral. Tarleton died in 1865."
    )
    (tmp_path / "family.txt").write_text(text)
    notables.load(tmp_path / "family.txt", graph=client.graph)

    def mentions():
        return {frozenset(person.mentions) for person in client.people("family").values()}

    before = mentions()
    for one, other in combinations(client.people("family").values(), 2):
        client.change("/person/merge", work="family", person=one.id, other=other.id)
        ours, theirs = frozenset(one.mentions), frozenset(other.mentions)
        assert mentions() == before - {ours, theirs} | {ours | theirs}
        client.change("/undo")
    assert len(before) == 4 and mentions() == before


def test_a_command_overrules_a_merge(client):
    people, names = client.people(), ["Peter Lindqvist", "William Harker"]
    client.change("/person/merge", person=people[names[0]].id, other=people[names[1]].id)
    notables.correct([notables.make_correction("different", names, topic=WORK)], graph=client.graph)
    assert client.kinds() == ["different"] and client.people().keys() == people.keys()


def test_a_namesake_is_split_off_under_a_name_of_their_own(client):
    anna = client.people()["Anna Möller"]
    fields = {"person": anna.id, "mention": key(anna.mentions[1])}
    assert "needs a name that differs" in client.post("/person/split", name="Anna Möller", **fields).json["problem"]
    client.change("/person/split", name="Anna Möller the Younger", **fields)
    people = client.people()
    assert (people["Anna Möller"].mentions, people["Anna Möller the Younger"].mentions) == (
        anna.mentions[:1],
        anna.mentions[1:],
    )


def test_a_person_whose_name_is_composed_is_told_from_a_namesake(client, tmp_path):
    (tmp_path / "Wives.txt").write_text(
        "Mr. Tarleton bought the farm. Mr. Tarleton sowed, and he reaped. Mrs. Tarleton kept the books."
    )
    notables.load(tmp_path / "Wives.txt", graph=client.graph)
    wife = client.people("Wives")["Mrs. Tarleton"]
    client.change("/person/rename", work="Wives", person=wife.id, name="Jane Tarleton")
    assert client.people("Wives")["Jane Tarleton"].mentions == wife.mentions


def test_a_false_person_goes_with_all_mentions(client):
    client.change("/person/dismiss", person=client.people()["Peter Lindqvist"].id)
    assert not [name for name in client.people() if "Lindqvist" in name]


def test_people_of_two_works_are_joined_and_parted(client):
    def are_one():
        return client.people()["William Harker"].person == client.people("The Abbeys")["Margaret Ashby"].person

    pair = {"person": client.people()["William Harker"].id, "other": client.people("The Abbeys")["Margaret Ashby"].id}
    client.change("/person/merge", **pair)
    assert are_one()
    client.change("/person/part", **pair)
    assert not are_one()


def test_a_stale_page_changes_nothing(client):
    mention = mention_of(client, "Brandt")
    for fields in ({"mention": key(mention._replace(name="Smith"))}, {"mention": key(mention), "person": "gone"}):
        answer = client.post("/text/give", **fields)
        assert answer.status == 409 and "Reload" in answer.json["problem"]
    assert client.kinds() == []


def events(client, **options):
    return {row["id"]: row for row in csv.DictReader(client.get("/export/timeline.csv", **options).text.splitlines())}


def test_events_are_edited_and_exported_so(client):
    first, second, *_ = events(client)
    client.change("/timeline/drop", event=first)
    client.change("/timeline/edit", event=second, title="A town", date="May 1519", old_title="", old_date="")
    client.change("/timeline/add", title="A comet was seen", date="1577")
    rows = events(client)
    assert first not in rows and (rows[second]["title"], rows[second]["date"]) == ("A town", "May 1519")
    assert list(rows.values())[-1]["title"] == "A comet was seen"
    assert list(rows) == [event.id for event in notables.stored_timeline(WORK, graph=client.graph).events]
    assert "is no date" in client.post("/timeline/add", title="Soon", date="one day").json["problem"]


def test_a_runner_up_is_pinned_and_unpinned(client):
    offered = re.search(r'<button[^>]*name="event" value="(\w+)"', client.get("/timeline", length=2).text)[1]
    client.change("/timeline/pin", event=offered)
    assert offered in events(client, length=2)
    client.change("/timeline/unpin", event=offered)
    assert offered not in events(client, length=2)


def test_every_export_is_a_download_with_the_corrections(client):
    client.change("/person/rename", person=client.people()["Thomas Brandt"].id, name="Old Tom", everywhere="on")
    links = re.findall(r'href="(/export/[^"]+)"', client.get("/export").text)
    answers = {link.partition("?")[0].removeprefix("/export/"): client.send("GET", link) for link in links}
    assert all(a.status == 200 and a.headers["Content-Disposition"].startswith("attachment") for a in answers.values())
    for name in ("timeline.html", "timeline.csv", "index.csv", "people.csv", "library.jsonl", "corrections.csv"):
        assert "Old Tom" in answers[name].text, name
