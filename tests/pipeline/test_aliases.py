"""One person under several names, and several people under one."""

import pytest
from support.articles import people

import notables

FILLER = "The harvest was poor and the roads were bad. " * 9

ONE = [
    "King Oskar Brandt, later known as Bruno Holm, ruled.",
    "King Oskar Brandt (more famously known as Bruno Holm) ruled.",
    "Sir Oskar Brandt (1770–1820), afterwards Lord Holm, ruled.",
    "Cardinal Oskar Brandt became Pope Felix IX in 1410.",
    "Prince Oskar Brandt took the throne under the name Magnus IV.",
    "King Olaf VI of Norway became King Olaf I of Denmark.",
    "Prince Oskar, who took the regnal name Magnus IV, ruled.",
    f"Napoleon Bonaparte won in 1800. {FILLER} Napoleon I of France lost in 1815.",
    "Ivan the Terrible took Kazan in 1552. Ivan IV died in 1584.",
    "President Oskar Lindqvist spoke. President Oskar Lindqvst left.",
    "Kaiser Wilhelm II ruled in 1890. Emperor William II abdicated in 1918.",
    "President Bill Brandt spoke. President William Brandt left.",
    "King Robert the Bruce won. King Robert Bruce died.",
    "President Ahmed Lindqvist spoke. President Lindqvist of Sweden left.",
    f"King Alfred won in 871. {FILLER} King Alfred of Wessex died in 899.",
]
TWO = [
    "The son of King Oskar Brandt, known as Bruno Holm, ruled.",
    "King Oskar Brandt died and his brother became King Magnus IV.",
    "Then he defeated King Olaf III and became King Magnus IV.",
    "A descendant of King Oskar Brandt was proclaimed king as Magnus IV.",
    "King Oskar Brandt (Bruno Holm's cousin) ruled.",
    "Emperor Frederick II died in 1250. Frederick the Great won in 1757.",
    "William the Conqueror won in 1066. King William I of Prussia was there in 1066.",
    "King William II died in 1100. Kaiser Wilhelm II abdicated in 1918.",
    "Shogun Ashikaga Yoshitane ruled. Shogun Ashikaga Yoshikane ruled.",
    "President Francisco Brandt spoke. President Francisca Brandt left.",
    "Emperor Zhezong ruled. Emperor Zhenzong died.",
    "President Oskar Lindberg met President Oskar Lindborg.",
    "Caliph Abd al-Malik ruled. Caliph Hisham ibn Abd al-Malik ruled.",
    "President Saddam Hussein spoke. King Hussein of Jordan left.",
]


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    """Each text's people, from one run, since opening a graph costs more than any of them."""
    folder = tmp_path_factory.mktemp("texts")
    texts = {str(folder / f"{number}.txt"): text for number, text in enumerate(ONE + TWO)}
    found = {text: [] for text in texts.values()}
    for path, text in texts.items():
        (folder / path).write_text(text, "utf-8")
    for person in notables.rank(list(texts), workers=1):
        found[texts[person.source]].append(person.variants)
    return found


@pytest.mark.parametrize("text", ONE)
def test_one_person(rows, text):
    [variants] = rows[text]
    assert len(variants) > 1


@pytest.mark.parametrize("text", TWO)
def test_two_people(rows, text):
    assert len(rows[text]) == 2


def test_years_part_rulers_who_are_written_alike(write):
    story = write(
        f"King Henry III of England landed in 1230. Henry III sailed home. {FILLER}"
        f"In 1588 Henry III left Paris. Henry III was stabbed. {FILLER} Henry III died in 1589."
    )
    assert people(story) == {"Henry III of England": 2, "Henry III": 3}
    assert people(story, paper=True) == {"Henry III": 5}


def test_a_bare_name_beside_a_year_goes_to_the_ruler_of_that_time(write):
    story = write("King Olaf I was crowned in 995. King Olaf III ruled from 1067. In 1000 Olaf died at sea.")
    assert people(story) == {"Olaf I": 2, "Olaf III": 1}


def test_a_ruler_who_is_recalled_is_not_a_second_one(write):
    story = write(f"Henry IV ruled in 1594. {FILLER} In 1814 none was like Henry IV. In 2010 Henry IV was filmed.")
    assert people(story) == {"Henry IV": 3}


def test_a_person_is_shown_by_the_name_that_the_text_prefers(write):
    story = write("Charlemagne was crowned. Charlemagne fought. Charles the Great died.")
    assert people(story) == {"Charlemagne": 3}


def test_the_name_of_an_event_is_not_part_of_the_next_name(write):
    story = write("At the Battle of Borodino Napoleon won. After the July Plot Hitler hid. Hitler died.")
    assert people(story) == {"Napoleon": 1, "Hitler": 2}


def test_a_peer_goes_on_by_his_seat_and_a_city_is_nobody(write):
    story = write(
        "Charles Watson, Marquis of Rockingham, led them. Rockingham himself refused. "
        "Art began in Florence. Banks grew in Florence. Milan and Florence were rich."
    )
    assert people(story) == {"Charles Watson, Marquis of Rockingham": 2}
