from support.sessions import ids, write

from notables.knowledge import load_knowledge
from notables.session import Session
from notables.session.other_names import OtherNames
from notables.text import fold


def know(store, entity, *names, links=0, sitelinks=1):
    store.merge("Entity", [{"id": entity, "name": names[0], "sitelinks": sitelinks}])
    store.merge("Form", [{"id": fold(name)} for name in names])
    rows = [{"src": entity, "dst": fold(name), "text": name, "source": "test", "links": links} for name in names]
    store.link("Entity-KNOWN_AS-Form", rows)


def test_a_pen_name_finds_the_real_one(store, index):
    know(store, "Mark_Twain", "Mark Twain", "Samuel Langhorne Clemens")
    session = Session(index, graph=store).query("mark twain's licence")
    [other] = [state for state in session.states() if state.label == "other names"]
    assert other.terms.keys() == {"samuel", "langhorne", "clemens"}
    assert "twain2" in ids(Session(index, graph=store).query("mark twain").rank())
    assert "twain2" not in ids(Session(index).query("mark twain").rank(1))
    assert "clemens" not in Session(index).query("mark twain").expansion()


def test_only_the_longest_and_clear_names_count(store):
    know(store, "Ida_Brandt", "Ida Brandt", "Red Ida")
    know(store, "Ida_Brandt", "his mother", links=5)
    know(store, "Tom_Brandt", "Brandt", "Tom Brandt")
    know(store, "Oda_I", "Oda", "Oda of Mark", sitelinks=10)
    know(store, "Oda_II", "Oda", "Oda the Young", sitelinks=9)
    names = OtherNames(store)
    assert names("ida brandt") == {"red": 1}
    assert names("brandt fleet") == {"tom": 0.5}
    assert names("oda") == names("his mother") == names("") == {}


def test_of_two_namesakes_the_far_better_known_is_meant(store, tmp_path):
    rows = "id,name,aliases,sitelinks\na,Mark Twain,Samuel Clemens,200\nb,Mark Twain,Isaiah Sellers,1\n"
    load_knowledge(store, [write(tmp_path, "people.csv", rows)])
    assert OtherNames(store)("mark twain").keys() == {"samuel", "clemen"}
