"""Whom each mention means. Names are marked in the texts as [title|name], so that the finder plays no part."""

import pytest
from support.marked_names import marked, people

from notables.people.duplicates import likely_duplicates
from notables.people.meant import KnownPerson, who_is_meant
from notables.records import Topic


def test_a_relative_does_not_take_the_subjects_surname():
    assert people(
        "[Edwin Holm] was born in 1791.",
        "His father, [James Holm], was a smith.",
        "[Holm] became a bookbinder in 1805.",
        "[Holm] married [Sarah Holm] in 1821.",
        "[Holm] died in 1867.",
    ) == {"Edwin Holm": [0, 2, 3, 4], "James Holm": [1], "Sarah Holm": [3]}


@pytest.mark.parametrize(
    "relative",
    ["His son [Karl Holm] studied law.", "His nephew [Karl Holm] lived with him.", "His brother [Karl Holm] sailed."],
)
@pytest.mark.parametrize("name", ["Edwin Holm", "Holm"])
def test_a_relative_who_acts_in_passing_does_not_take_the_surname(name, relative):
    found = people(f"[{name}] became a judge in 1830.", relative, "[Holm] retired in 1850.", "[Holm] died in 1867.")
    assert found == {name: [0, 2, 3], "Karl Holm": [1]}


def test_nor_does_one_who_has_died():
    assert people(
        "[Edwin Holm] was born in 1806.",
        "He worked for his father, [Karl Holm].",
        "[Karl Holm] died in 1849.",
        "[Holm] built a ship in 1858.",
    ) == {"Edwin Holm": [0, 3], "Karl Holm": [1, 2]}


def test_an_heir_takes_it_after_a_death():
    assert people(
        "[Edwin Holm] was born in 1601.",
        "[Holm] died in 1658.",
        "His son [Karl Holm] inherited the estate.",
        "[Holm] sold it in 1670.",
    ) == {"Edwin Holm": [0, 1], "Karl Holm": [2, 3]}


def test_a_father_who_explains_a_newcomer_may_be_the_man_named_before():
    earlier = "[Holm] improved the engine.", "[Holm] made a fortune."
    found = people(*earlier, "Davy was a friend of [Gregory Holm], a son of [James Holm].")
    assert found["Gregory Holm"] == [2]


@pytest.mark.parametrize(("bare", "full"), [("Theodric", "Theodric II"), ("Varga", "Ilona Varga")])
def test_one_who_dies_before_the_named_bearer_acts_is_another(bare, full):
    lines = f"[{bare}] led the march in 1930.", f"[{bare}] was shot in 1948.", f"[{full}] took power in 1966."
    assert people(*lines) == {bare: [0, 1], full: [2]}


def test_a_famous_name_is_not_short_for_that_of_someone_centuries_later():
    found = people("[Martin Luther King] won the prize in 1964.", "[Martin Luther] preached in 1517.")
    assert found == {"Martin Luther King": [0], "Martin Luther": [1]}


def test_a_successor_takes_the_surname():
    found = people(
        "[Nils Holm] led the party from 1900.",
        "[Holm] was succeeded by his son, [Per Holm], in 1920.",
        "[Holm] won the election of 1924.",
    )
    assert found == {"Nils Holm": [0, 1], "Per Holm": [1, 2]}


def test_two_surnames_that_differ_by_a_letter_are_no_misspelling():
    found = people("[Frederick Douglass] met [Stephen Douglas].", "[Douglas] died.", "[Douglass] lived on.")
    assert found == {"Frederick Douglass": [0, 2], "Stephen Douglas": [0, 1]}


def test_one_who_acts_two_centuries_earlier_is_another():
    found = people("[Anselm] wrote in 897.", "[Anselm] died in 930.", "[Anselm of Laon] taught in 1100.")
    assert found == {"Anselm": [0, 1], "Anselm of Laon": [2]}


def test_a_peers_title_beside_his_name_is_his_but_not_in_a_list():
    later = "[Lord|Lindau] resigned in 1852.", "[Holm] died in 1865."
    assert people("[Edwin Holm], 3rd [Viscount|Lindau], spoke.", *later) == {"Edwin Holm": [0, 0, 1, 2]}
    assert len(people("He met [Karl Vogt], [Edwin Holm], [Lord|Lindau].", *later)) == 3


def test_the_title_and_the_opening_name_one_subject():
    assert people(
        "[James Earl Holm Jr.] (born 1924) is a farmer.",
        "He was the son of [James Holm Sr.], a grocer.",
        "[Holm] joined the navy in 1946.",
        "In 1976 [Jimmy Holm] was elected.",
        title="Jimmy Holm (farmer)",
    ) == {"Jimmy Holm": [0, 2, 3], "James Holm Sr.": [1]}


def test_someone_else_in_the_first_sentence_is_not_the_subject():
    found = people("[Oda Brandt] (912–973), the wife of [King|Olaf Brandt], was a queen.", title="Oda Brandt")
    assert found == {"Oda Brandt": [0], "Olaf Brandt": [0]}


def test_a_ruler_without_a_number_is_not_the_second_of_the_name():
    assert people(
        "[Maurikios] came to the throne in 582.",
        "[Maurikios] made peace in 591.",
        "[Maurikios] died in 602.",
        "[Maurikios II] came to the throne in 785.",
    ) == {"Maurikios": [0, 1, 2], "Maurikios II": [3]}


def test_years_outweigh_the_nearest_name():
    assert people(
        "[Olaf I] was crowned in 995.",
        "[Olaf III] ruled from 1067.",
        "[Olaf] made peace in 1068.",
        "In 1000 [Olaf] had been lost at sea.",
    ) == {"Olaf I": [0, 3], "Olaf III": [1, 2]}


def test_mr_mrs_and_miss_are_three():
    assert people(
        "[Mr.|Holm] was a judge.", "[Mrs.|Holm] came with [Miss|Margaret Holm].", "[Mr.|Holm] resigned in 1892."
    ) == {"Holm": [0, 2], "Mrs. Holm": [1], "Margaret Holm": [1]}


def test_a_woman_who_goes_by_her_title_or_without_it_is_one():
    assert people("[Queen|Oda] ruled.", "[Oda] died.") == {"Oda": [0, 1]}


def test_a_wife_is_not_the_husband_whose_name_she_has():
    found = people("[George Holm] preached.", "[Mrs.|George Holm] kept the farm.", "[Mrs.|Holm] died in 1827.")
    assert found == {"George Holm": [0], "Mrs. George Holm": [1, 2]}


def test_a_realm_beside_the_name_parts_two_rulers():
    assert people(
        "[Olaf II of Norway] came home in 1660.",
        "[Olaf II] died in 1665.",
        "The king of Denmark, [Olaf II], had no children.",
        "[Olaf II] died in 1700.",
    ) == {"Olaf II of Norway": [0, 1], "Olaf II of Denmark": [2, 3]}


def test_a_pope_is_not_the_emperor_of_his_number():
    found = people("[Pope|Leo III] crowned him in 800.", "The [Emperor|Leo III] had banned images in 726.")
    assert found == {"Pope Leo III": [0], "Leo III": [1]}


def test_numbered_peers_stay_apart():
    names = [f"Tom Holm, {number} Duke of Kent" for number in ("2nd", "3rd")]
    found = people(f"[{names[0]}] won.", f"[{names[1]}] lost.", "The [2nd Duke of Kent] died.")
    assert found == {names[0]: [0, 2], names[1]: [1]}


def test_a_peerage_passes_on():
    assert people(
        "[Tom Holm, Earl of Kent], fell in 1540.",
        "[Kent] had risen in 1530.",
        "In 1642 the [Earl of Kent] led the army.",
        "[Kent] surrendered in 1644.",
    ) == {"Tom Holm, Earl of Kent": [0, 1], "Earl of Kent": [2, 3]}


def test_a_number_joins_the_byname_of_who_has_just_come_to_the_throne():
    found = people("[Leo the Isaurian] seized the crown in 717.", "[Leo III]. beat off the besiegers in 718.")
    assert found == {"Leo the Isaurian": [0, 1]}


def test_a_subject_of_a_king_is_not_the_king():
    found = people("[Henry Howard] wrote verse in 1540.", "[Henry VIII] feared a plot.", "[Henry Howard] died in 1547.")
    assert found == {"Henry Howard": [0, 2], "Henry VIII": [1]}


def test_a_son_with_a_middle_name_is_not_his_father():
    found = people("[James Holm] was a geologist.", "His son [James Smeaton Holm] was a clerk.")
    assert found == {"James Holm": [0], "James Smeaton Holm": [1]}


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["C. Papius Mutilus", "C. Papius Mutilus", "Caius Papius Mutilus"], "Caius Papius Mutilus"),
        (['Abraham "Bram" Holm', "Holm"], "Abraham Holm"),
        (["L. SERGIUS CATILINA"], "L. Sergius Catilina"),
        (["Charles V. of Spain"], "Charles V of Spain"),
        (["John, duke of Bedford"], "John, Duke of Bedford"),
        (["Oskar Lindqvst", "Oskar Lindqvist", "Oskar Lindqvist"], "Oskar Lindqvist"),
    ],
)
def test_the_shown_name_is_the_one_to_look_for(names, shown):
    assert list(people(*(f"[{name}] spoke." for name in names))) == [shown]


def test_a_choice_has_its_confidence_and_runner_up():
    father, son = who_is_meant(*marked("[Jomo Holm] ruled.", "[Uhuru Holm] was elected.", "[Holm] spoke."))
    [(chosen, choice)] = [(p, c) for p in (father, son) for c in p.choices if c.rule == "context"]
    assert 1 / 3 < choice.confidence < 1
    assert {chosen.id, choice.runner_up} == {father.id, son.id}


def test_ids_outlast_changes_to_other_people():
    [before] = who_is_meant(*marked("[Ida Brandt] sailed.", "[Brandt] died."))
    after = who_is_meant(*marked("[Olaf II] ruled.", "[Ida Brandt] sailed.", "[Brandt] died.", "[Tom Brandt] wept."))
    assert [person.name for person in after if person.id == before.id] == ["Ida Brandt"]


def entities(known, *lines):
    return {p.entity: [m.sentence for m in p.mentions] for p in who_is_meant(*marked(*lines), known=known)}


def test_a_known_person_is_found_by_title_and_surname():
    donald = KnownPerson("donald", ("Donald Holm",))
    assert entities([donald], "[President|Holm] spoke.", "[Holm] left.") == {"donald": [0, 1]}
    assert entities([donald], "[Mrs|Holm] spoke.") == {None: [0]}
    assert entities([donald], "[Melania Holm] spoke.", "[Holm] left.") == {None: [0, 1]}


def test_the_president_is_not_his_wife():
    lines = "[President|Holm] vetoed the bill.", "[Holm] said that it cost too much.", "[Michelle Holm] stayed at home."
    assert entities([KnownPerson("michelle", ("Michelle Holm",))], *lines) == {None: [0, 1], "michelle": [2]}


def test_a_headline_may_shorten_a_name_before_it_is_given():
    assert people("[Holm] speaks", "[Michelle Holm] said that she would go.") == {"Michelle Holm": [0, 1]}


def test_names_that_fit_and_were_not_joined_are_likely_duplicates():
    sentences, mentions = marked(
        "[Ercole of Ferrara] built in 1490.",
        "[Ercole I] fought in 1494.",
        "[Ercole II] ruled in 1540.",
        "[Ida Brandt] met [Tom Brandt].",
    )
    sets = who_is_meant(sentences, mentions)
    names = {person.id: person.name for person in sets}
    found = likely_duplicates(Topic("", "", "", (), (), tuple(sentences), tuple(sets)))
    assert [(names[pair.first], names[pair.second]) for pair in found[:1]] == [("Ercole of Ferrara", "Ercole I")]
    assert all(names[pair.first] == "Ercole of Ferrara" for pair in found)
