"""Relatives with one name, married names and peers' titles. Names are marked as [title|name]."""

import pytest
from support.marked_names import marked, people

from notables.people.meant import who_is_meant


def test_a_son_of_the_same_name_is_another_person():
    assert people(
        "[Thomas Holm] bought the manor in 1738.",
        "His son, [Thomas Holm], inherited it in 1781.",
    ) == {"Thomas Holm the Elder": [0], "Thomas Holm the Younger": [1]}


def test_a_son_who_is_named_again_is_not():
    found = people("[Ann Berg] had a son, [Thomas Holm].", "Her son [Thomas Holm] went to sea.")
    assert found == {"Ann Berg": [0], "Thomas Holm": [0, 1]}


def test_a_daughter_of_her_namesake():
    assert set(people("[Ann Holm], daughter of [Ann Holm], wed in 1700.")) == {
        "Ann Holm the Elder",
        "Ann Holm the Younger",
    }


@pytest.mark.parametrize("younger", ["The younger [Edwin Holm]", "[Edwin Holm] the younger", "[Edwin Holm], jun.,"])
def test_the_younger_is_not_the_one_known_before(younger):
    found = people("[Edwin Holm] founded the firm in 1790.", f"{younger} sold it in 1840.")
    assert found == {"Edwin Holm the Elder": [0], "Edwin Holm the Younger": [1]}


def test_the_elder_is_and_the_younger_is_not_the_man_named_in_full():
    assert people(
        "[Caius Varro] was consul.",
        "The younger [Varro] fled to Spain.",
        "The elder [Varro] died at home.",
    ) == {"Caius Varro": [0, 2], "Varro the Younger": [1]}


def test_the_elder_of_two_brothers_has_no_epithet():
    assert people("[Edwin Holm] had a brother.", "[Edwin Holm], the younger of them, stayed.") == {"Edwin Holm": [0, 1]}


def sentences_of_each(*lines):
    return [[mention.sentence for mention in person.mentions] for person in who_is_meant(*marked(*lines))]


def test_life_dates_part_namesakes_but_a_term_of_office_does_not():
    assert sentences_of_each("[John Holm] (1588–1649) sailed west.", "[John Holm] (1606–1676) followed.") == [[0], [1]]
    assert sentences_of_each("[John Holm] (1588–1649) sailed west.", "[John Holm] (1625–1649) was governor.") == [
        [0, 1]
    ]


def test_deeds_in_distant_ages_part_namesakes_but_a_cited_author_stays_one():
    assert sentences_of_each("In 1540 [Richard Holm] jousted at court.", "In 1659 [Richard Holm] fell from power.") == [
        [0],
        [1],
    ]
    assert sentences_of_each(
        "In 1262, [Norman Holm] writes, it grew.", "[Norman Holm] states that in 1524 it fell."
    ) == [[0, 1]]


def test_a_bride_keeps_her_place_under_her_married_names():
    assert people(
        "In 1764 [John Holm] married [Abigail Berg].",
        "[Abigail Holm] ran the farm.",
        "[Mrs.|Holm] wrote every week.",
        "[Mrs.|John Holm] died in 1818.",
        "[Mr.|Holm] lived on.",
    ) == {"John Holm": [0, 4], "Abigail Berg": [0, 1, 2, 3]}


def test_her_daughter_is_not_the_bride():
    found = people("[George Holm] married [Clara Berg].", "Their daughter [Clara Holm] was born in 1773.")
    assert found == {"George Holm": [0], "Clara Berg": [0], "Clara Holm": [1]}


def test_a_married_name_is_not_her_husbands_too():
    found = people("[Jane Berg], afterwards [Mrs.|Holm], wrote.", "[Mr.|Holm] farmed.", "[Mrs.|Holm] died.")
    assert found == {"Jane Berg": [0, 0, 2], "Holm": [1]}


def test_a_wife_under_her_husbands_initial_is_not_his_sister():
    found = people("[James Holm] and [Jane Holm] were twins.", "[Mrs.|J. Holm] came to tea.")
    assert found == {"James Holm": [0], "Jane Holm": [0], "Mrs. J. Holm": [1]}


def test_the_professor_is_not_the_woman_called_mrs():
    found = people("[Harriet Holm] met [Calvin Holm].", "[Mrs.|Holm] wrote a novel.", "[Professor|Holm] read it.")
    assert found == {"Harriet Holm": [0, 1], "Calvin Holm": [0, 2]}


def test_a_peer_goes_by_his_surname_and_by_his_title():
    assert people(
        "[Alexander Holm] led the army in 1639.",
        "In 1644 [Alexander Holm], now [Earl of Arran], crossed the river.",
        "[Arran] raised the siege.",
        "The [Earl of Arran] went home.",
    ) == {"Alexander Holm": [0, 1, 1, 2, 3]}


def test_a_duke_who_is_crowned_is_one_person():
    found = people(
        "[Louis of Vendac] marched in 1495.",
        "In 1498 the [Duke of Vendac] had been proclaimed king under the title of [Louis XII].",
    )
    assert list(found.values()) == [[0, 1, 1]]


def test_a_list_of_peers_is_no_apposition():
    assert len(people("She saw the [Duke of Arran], [Sir|Robert Holm], who bowed, and others.")) == 2


def test_a_byname_joins_a_number_that_came_first():
    found = people("[Leo III] seized the crown in 717.", "[Leo the Isaurian] beat off the besiegers in 718.")
    assert list(found.values()) == [[0, 1]]


def test_an_epithet_that_the_text_gives():
    found = people("[Olaf II], called the Stout, sailed.", *["Years passed."] * 8, "Men feared [Olaf the Stout].")
    assert list(found.values()) == [[0, 9]]


def test_given_names_do_not_bridge_two_people():
    found = people(
        "[Giovanni Francesco Stanga] rode.",
        "[Giovanni Francesco, Count of Caiazzo] sailed.",
        "[Giovanni Francesco] ate.",
    )
    assert len(found) == 2


def test_a_queen_with_one_name_leads_her_biography():
    assert people(
        "[Anne] (1665–1714) was queen.",
        "Her mother was [Anne Hyde].",
        "[Anne] came to the throne in 1702.",
        title="Anne, Queen of Great Britain",
    ) == {"Anne, Queen of Great Britain": [0, 2], "Anne Hyde": [1]}


def test_the_shown_name_has_the_surname():
    lines = ["[Henry Ward Holm] preached."] * 2 + ["[Henry Ward] wrote."] * 3
    assert list(people(*lines)) == ["Henry Ward Holm"]


def test_a_doctor_is_neither_mrs_nor_miss():
    found = people("[Dr.|Holm] came.", "[Mrs.|Holm] kept the school.", "[Miss|Holm] taught there.", "[Dr.|Holm] died.")
    assert found == {"Holm": [0, 3], "Mrs. Holm": [1], "Miss Holm": [2]}


def test_someone_of_unknown_sex_is_not_both_mr_and_mrs():
    found = people("[Elnathan Holm] sailed.", "[Mr.|Holm] preached.", "[Mrs.|Holm] fell ill.", "[Mr.|Holm] returned.")
    assert found == {"Elnathan Holm": [0, 1, 3], "Mrs. Holm": [2]}


def test_peers_numbered_in_words():
    found = people("The first [Earl of Arran] died in 1540.", "The second [Earl of Arran] died in 1575.")
    assert found == {"1st Earl of Arran": [0], "2nd Earl of Arran": [1]}


def test_an_heir_who_acts_takes_the_bare_name():
    assert people(
        "[John Holm] was president from 1797.",
        "[Holm] lost the election of 1800.",
        "His son [Edwin Holm] became president in 1825.",
        "[Holm] lost in 1828.",
    ) == {"John Holm": [0, 1], "Edwin Holm": [2, 3]}


def test_m_is_monsieur_unless_the_text_is_roman():
    assert people("[Jacques Holm] resigned.", "[M. Holm] left.", "[M. Berg] stayed.") == {
        "Jacques Holm": [0, 1],
        "Berg": [2],
    }
    assert len(people("[Q. Varro] spoke.", "[M. Varro] left.", "[M. Cotta] stayed.")) == 3


def test_a_cast_list_keeps_parts_from_players():
    assert len(people("[Dana Holm] ([Gillian Berg]) meets [Peter Lind] ([David Marsh]).")) == 4
    assert len(people("[Dana Holm] ([Gillian Berg]) wrote it.")) == 1


def test_a_common_name_is_not_shared_out_among_rare_longer_ones():
    lines = ["[William Holm] observed."] * 6 + ["[William James Holm] and [John William Holm] came later."]
    assert people(*lines)["William Holm"] == [0, 1, 2, 3, 4, 5]


def test_a_chapter_about_a_surname_is_not_about_a_man_of_another_age():
    early = ["[Roger Holm] signed it in 1787.", *(f"The law changed in {year}." for year in range(1788, 1798))]
    between = [f"The railway grew in {1850 + line // 10}." for line in range(130)]
    late = [f"In 1864 [General|Holm] took town {number}." for number in range(12)]
    assert people(*early, *between, *late)["Roger Holm"] == [0]


def test_a_one_word_title_joins_the_only_fuller_name():
    lines = ["[Ottilie] was born in 1783."] + ["[Ottilie] sang."] * 20 + ["[Ottilie de Vendac] married."]
    assert list(people(*lines, title="Ottilie")) == ["Ottilie de Vendac"]


def test_the_subject_is_not_shared_out_among_longer_names():
    assert people(
        "[John Edwin Holm] (1815-1891) was prime minister.",
        "[John Edwin Holm Jr.] died young, and [John Edwin Holm Berg] was named for him.",
        "[Holm] won in 1867.",
        title="John Edwin Holm",
    )["John Edwin Holm"] == [0, 2]


def test_a_bare_name_may_go_to_either_of_an_elder_and_a_younger():
    found = people(
        "The elder [Varro] wrote in 1770.",
        "[Varro] died in 1779.",
        *["Years passed."] * 5,
        "The younger [Varro] ruled in 1830.",
        "[Varro] died in 1840.",
    )
    assert found == {"Varro the Elder": [0, 1], "Varro the Younger": [7, 8]}


def test_a_real_name_joins_the_names_that_contain_the_alias():
    found = people("The [Cid]'s real name was [Rodrigo Holm].", "Men sang of the [Cid Campeador].", "The [Cid] died.")
    assert list(found.values()) == [[0, 0, 1, 2]]


def test_what_is_said_of_a_wife_is_not_said_of_her_husband():
    found = people("[Neil Holm] sold tea.", "[Agnes], afterwards [Mrs.|Neil Holm], was five.", "[Agnes] wept.")
    assert list(found.values()) == [[0], [1, 1, 2]]


def test_a_famous_name_joins_its_own_longer_form():
    lines = ["[Gaius Julius Caesar] was born.", "[Lucius Julius Caesar] was consul."] + ["[Julius Caesar] won."] * 4
    assert list(people(*lines).values()) == [[0, 2, 3, 4, 5], [1]]


def test_the_first_of_a_name_is_not_the_third_who_follows_at_once():
    assert people(
        "[Napoleon] crowned himself in 1804.",
        "[Napoleon] issued his Code in that year.",
        "[Napoleon] was beaten in 1815.",
        "[Napoleon III] became emperor in 1852.",
        "[Napoleon] was captured in 1870.",
    ) == {"Napoleon": [0, 1, 2], "Napoleon III": [3, 4]}


def test_a_birth_does_not_put_someone_in_another_age_than_their_own_deeds():
    found = people(
        "[Ida Holm] was born in 1867.", "[Clara Holm] was her niece.", "[Holm] won the prize in 1924.", "[Holm] died."
    )
    assert found["Ida Holm"] == [0, 2, 3]


def test_nobody_dies_twice():
    found = people(
        "[Otto Holm] founded the firm in 1903.",
        "His son [Edwin Holm] became president in 1919.",
        "[Edwin] died in 1943.",
        "[Holm] died in 1947.",
    )
    assert found == {"Otto Holm": [0, 3], "Edwin Holm": [1, 2]}
