"""Names as books and older writers set them."""

import pytest
from support.finding import mentions, names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Heraclius left in 622. Near Nineveh Heraclius met the enemy.", "Heraclius|Heraclius"),
        ("Cromwell rode north. After Naseby Cromwell marched into the west.", "Cromwell|Cromwell"),
        ("In a speech to the Senate Caesar defended his conduct. Caesar then left.", "Caesar|Caesar"),
        ("He met the Viennese Wittgenstein in 1911.", "Wittgenstein"),
        ("In Italy Cavour made peace. At the Battle of Borodino Napoleon lost many men.", "Cavour|Napoleon"),
        ("Under Louis XIV France grew rich. After the Treaty of Troyes Henry V married.", "Louis XIV|Henry V"),
        ("Minister of Finance Karl Vogt resigned. Commissioner for Refugees Anna Berg left.", "Karl Vogt|Anna Berg"),
        ("In 1958 Secretary of State Dulles refused.", "Dulles"),
        ("In 1970 the head of the CIA Walter Hanson was dismissed.", "Walter Hanson"),
        ("HMS Nelson and the USS Abraham Lincoln were seen by Anna Berg.", "Anna Berg"),
        ("See the Mémoires de Sully. Sully wrote them in old age.", "Sully|Sully"),
    ],
)
def test_a_word_in_front_is_no_part_of_the_name(text, expected):
    assert names(text) == expected.split("|")


@pytest.mark.parametrize("name", ["Oliver Cromwell", "Florence Nightingale", "Mao Zedong", "Edmund Harcastle"])
def test_a_full_name_after_a_preposition_stays_whole(name):
    assert names(f"After {name} died, the work stopped.") == [name]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The chief writers of that age were Dante and Petrarch.", "Dante|Petrarch"),
        ("The king and his minister, Cavour, wished for war.", "Cavour"),
        ("The Cid took Valencia in 1094.", "Cid"),
        ("St. Bernard preached the crusade.", "Bernard"),
        ("Leo III. beat off the besiegers. Charles V. of Spain abdicated.", "Leo III|Charles V. of Spain"),
        ("The army was led by Cn. Pompeius, who died in 87.", "Cn. Pompeius"),
        ("His uncle, the duke of Bedford, ruled for him.", "duke of Bedford"),
        ("In 1150 Ida Brandt became Duchess of Normandy.", "Ida Brandt"),
        ("Alexander Pope was born in 1688. Pope wrote much. He never met the Pope.", "Alexander Pope|Pope"),
        ("To Cassandra I have written twice, and Cassandra replied.", "Cassandra|Cassandra"),
        ("[As I write, the town is quiet.] Samuel Tarleton, M.P., was my friend.", "Samuel Tarleton"),
    ],
)
def test_old_and_short_names_are_found(text, expected):
    assert names(text) == expected.split("|")


@pytest.mark.parametrize(
    ("written", "title", "name"),
    [
        ("Mr. Tarleton", "Mr.", "Tarleton"),
        ("Mrs Tarleton", "Mrs", "Tarleton"),
        ("Miss Margaret Tarleton", "Miss", "Margaret Tarleton"),
        ("Mr. and Mrs. Tarleton", "Mr. and Mrs.", "Tarleton"),
        ("Mr. King", "Mr.", "King"),
        ("Mrs. French", "Mrs.", "French"),
        ("Rájá Mán Singh", "Rájá", "Mán Singh"),
        ("Don Carlos", "Don", "Carlos"),
        ("Fräulein Lehzen", "Fräulein", "Lehzen"),
    ],
)
def test_a_form_of_address_is_the_title(written, title, name):
    found = mentions(f"{written} came in 1840. Among the guests was {written}, who left early.")
    assert [(mention.title, mention.name) for mention in found] == [(title, name)] * 2


@pytest.mark.parametrize(
    "text",
    [
        "The emperor was crowned in St. Sophia in 610. The dome of St. Sophia fell in 558.",
        "He was buried in St. Paul's. The abbey of St. Denis was sacked.",
        "The kings of Leon made war every spring, and Castile and Leon were joined in 1037.",
        "The council met at Lyons in 1245, and Lyons grew rich.",
        "The Julian calendar was dropped. No Muhammadan ruler had done so much.",
        "The Medici family ruled long after the Battle of Hastings.",
    ],
)
def test_places_churches_and_adjectives_are_not_people(text):
    assert names(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tom Pillow (1806–1878) was a general. He lost. Pillow fled.", "Tom Pillow|Pillow"),
        ("Reconstruction (1865–1877) was a period of reform. It failed.", ""),
        ("James Earl Carter Jr. won in 1976.", "James Earl Carter Jr."),
        ("Oliver St. John spoke first. St. John then left.", "Oliver St. John|St. John"),
        ("So wrote Ida Brandt, the Duke of Kent's agent.", "Ida Brandt|Duke of Kent"),
        ("Dear Cassandra came with the Frank Austens to see Jane Austen.", "Cassandra|Jane Austen"),
        ('Eugene Paul "E. P." Wigner won the prize.', 'Eugene Paul "E. P." Wigner'),
    ],
)
def test_a_name_is_read_beside_the_rest_of_the_text(text, expected):
    assert "|".join(names(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("My friends came. With Lord Hardy I had no quarrel.", "Hardy"),
        ("In 1649 Charles I lost his head.", "Charles I"),
        ("I think that Charles I and his son were alike.", "Charles I"),
        ("James I wrote: “My will is law.” James I hunted. James I died.", "James I|James I|James I"),
    ],
)
def test_the_writers_i_is_no_regnal_number(text, expected):
    assert names(text) == expected.split("|")
