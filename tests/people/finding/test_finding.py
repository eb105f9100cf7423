import pickle
import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.finding import mentions, names, split

from notables.people.finding import Proposal, Proposals, decide, load_finder
from notables.records import Link, Meaning, Mention, Sentence


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ida Brandt's fleet sank. Dr. Brandt wrote. Brandt died.", "Ida Brandt|Brandt|Brandt"),
        ("Jörg Möller ruled. Joerg Moeller signed. Jorg Moller died.", "Jörg Möller|Joerg Moeller|Jorg Moller"),
        ("King Olaf met Ada King and Tom King Jr.", "Olaf|Ada King|Tom King Jr."),
        ("Louis XIV built it. Louis the Pious never saw it. Louis died.", "Louis XIV|Louis the Pious|Louis"),
        ("David William Cameron won. Cameron resigned.", "David William Cameron|Cameron"),
        ("Mao Zedong spoke. Mao left. Park Chung-hee ruled. Park was shot.", "Mao Zedong|Mao|Park Chung-hee|Park"),
        ("The scholar al-Kindi served Harun al-Rashid in Baghdad.", "al-Kindi|Harun al-Rashid"),
        ("Ashurbanipal burned Susa, and Cyrus the Great took Babylon.", "Ashurbanipal|Cyrus the Great"),
        ("In 221 BC Qin Shi Huang united China.", "Qin Shi Huang"),
        ("Mr. Pitt answered Lord North. Charles the First was beheaded.", "Pitt|North|Charles the First"),
        ("General de Gaulle spoke. De Gaulle left.", "de Gaulle|De Gaulle"),
        ("J. R. R. Tolkien never met Martin Luther King, Jr. at home.", "J. R. R. Tolkien|Martin Luther King, Jr."),
        ('Otto Berger wrote the opera "King Olaf," and sailed in the "Lady Clara."', "Otto Berger"),
        ('They called him "King Olaf," and he obeyed "Ivan the Terrible."', "Olaf|Ivan the Terrible"),
        ("Ida Brandt published Clara Holm in 1838. Otto Berger's Karl Vogt was staged.", "Ida Brandt|Otto Berger"),
        ('"It fell," wrote Otto Berger. Britain\'s Ida Brandt agreed.', "Otto Berger|Ida Brandt"),
        ("The throne passed to Emperor Hadrian A.D. 117, and he ruled well.", "Hadrian"),
        ("John Sherman of Ohio met Marie Louise of Parma.", "John Sherman|Marie Louise of Parma"),
        ("Henry of Anjou ruled Anjou before Mary, Queen of Scots.", "Henry of Anjou|Mary, Queen of Scots"),
        ("Arthur Wellesley, 1st Duke of Wellington, won.", "Arthur Wellesley, 1st Duke of Wellington"),
        ("NAPOLEON was crowned in 1804. Napoleon fell in 1815.", "NAPOLEON|Napoleon"),
        ("Apple's chief Tim Cook said that Google had won. Cook added nothing.", "Tim Cook|Cook"),
        ("On 26 May Ida Brandt met the Cuban-born Tom Weller.", "Ida Brandt|Tom Weller"),
        ("The Huguenot Henry IV met the Christian Democrat Ida Brandt.", "Henry IV|Ida Brandt"),
        ("The ambassador to Japan Joseph Weller left.", "Joseph Weller"),
        (
            "Zorvan Teklic founded Qarnholt in 1204. Teklic was succeeded by his daughter Ysmera. She took Veldoria.",
            "Zorvan Teklic|Teklic|Ysmera",
        ),
    ],
)
def test_names_are_found_with_their_bounds(text, expected):
    assert names(text) == expected.split("|")


@pytest.mark.parametrize(
    "text",
    [
        "The Marshall Plan helped. The Ming dynasty fell. The Treaty of Verdun was signed. They met in Washington.",
        "Little is known of it. White settlers came. He left.",
        "The King of France and the Prime Minister met at St. Petersburg.",
        "The Pilgrimage of Grace failed, and the Bill of Rights was passed.",
        "nothing here has a capital.",
    ],
)
def test_other_things_are_not_people(text):
    assert names(text) == []


def test_the_title_is_kept_beside_the_name():
    (mention,) = mentions("They feared King Louis XIV of France's army.")
    assert (mention.name, mention.title, mention.start) == ("Louis XIV of France", "King", 17)


def test_one_word_can_be_a_person_here_and_a_place_there():
    text = "George Washington led the army. Washington resigned. They met in Washington. Washington died in 1799."
    assert [mention.sentence for mention in mentions(text)] == [0, 1, 3]
    assert [mention.title for mention in mentions("Queen Victoria died. Gold was found in Victoria.")] == ["Queen"]


def test_a_namesake_does_not_make_a_country_a_person():
    text = "Ida Holland wrote. War came to Holland. Holland declared war. Most of Holland starved. She died in Holland."
    assert names(text) == ["Ida Holland"]


def test_a_link_counts_only_where_its_anchor_is_the_name():
    text = "King Olaf II met Ida Brandt before Brandt's rising."
    links = Link(0, 12, "Olaf_II_of_Norway"), Link(35, 50, "Rising_of_1030")
    assert [mention.link for mention in mentions([Sentence(text, links)])] == ["Olaf_II_of_Norway", None, None]


def test_neighbouring_anchors_are_two_names():
    sentence = Sentence("In the end the Saxony Ida Brandt won.", (Link(15, 21, "Saxony"), Link(22, 32, "Ida_Brandt")))
    assert names([sentence]) == ["Ida Brandt"]


def test_a_linked_entity_of_known_type_settles_it():
    sentence = Sentence("Ida Brandt sailed to Tarvik.", (Link(0, 10, "Ship"), Link(21, 27, "Hermit")))
    linked = {"Ship": Meaning("Ship", "Ida Brandt", False), "Hermit": Meaning("Hermit", "Tarvik", True)}
    assert load_finder().propose([sentence]).links == ["Hermit", "Ship"]
    assert (names([sentence]), names([sentence], linked=linked)) == (["Ida Brandt"], ["Tarvik"])


def test_a_name_whose_only_meaning_is_no_person_is_dropped():
    ship, captain = Meaning("s", "Ida Brandt", False), Meaning("p", "Ida Brandt", True)
    assert names("Ida Brandt sank.", meanings={"Ida Brandt": [ship]}) == []
    assert names("Ida Brandt sank.", meanings={"Ida Brandt": [ship, captain]}) == ["Ida Brandt"]


def test_a_known_town_does_not_take_a_surname_from_its_owner():
    town = {"Brandt": [Meaning("t", "Brandt", False)]}
    assert names("Ida Brandt sailed. Brandt died.", meanings=town) == ["Ida Brandt", "Brandt"]


def test_a_known_person_tips_a_doubtful_name():
    doubtful = Proposals((Proposal(Mention(0, 0, 10, "Ida Brandt"), -2.0), Proposal(Mention(1, 0, 3, "Ida"), -2.0)))
    known = {name: [Meaning("p", "Ida Brandt", True)] for name in doubtful.strings}
    assert decide(doubtful, {}, {}) == []
    assert [mention.name for mention in decide(doubtful, known, {})] == ["Ida Brandt"]


def test_a_known_person_does_not_turn_a_place_into_one():
    assert names("Gold was found in Victoria.", meanings={"Victoria": [Meaning("v", "Victoria", True)]}) == []


def test_a_name_at_the_end_of_a_long_text_has_the_right_offset():
    filler = [Sentence("The harvest failed in Saxony, and the price of grain rose again.")] * 17_500
    (mention,) = mentions([*filler, Sentence("At last Ida Brandt was crowned.")])
    assert mention[:4] == (17_500, 8, 18, "Ida Brandt")


def test_proposals_survive_pickling():
    proposals = load_finder().propose(split("Ida Brandt sailed. Brandt died."))
    assert pickle.loads(pickle.dumps(proposals)) == proposals
    assert proposals.strings == ["Brandt", "Ida Brandt"]


def test_finding_imports_no_heavy_library():
    code = (
        "import sys; from notables.people.finding import load_finder; from notables.records import Sentence;"
        "load_finder().propose([Sentence('Ida Brandt won.')]);"
        "print({'spacy', 'scipy', 'sklearn', 'lightgbm'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


_NAMES = "Ida Brandt King Duke Earl St. Mr. J. XIV I. Jr. Shah OBE French In May Japan War II Ö ʿAli"
_PARTS = f"{_NAMES} of the de al- d' von comte 1st , . 's \" “Red” ( -".split()
_SENTENCES = st.lists(st.tuples(st.sampled_from(_PARTS), st.sampled_from([" ", " ", " ", "", ", ", "\n", "\xa0"])))


@given(st.lists(_SENTENCES.map(lambda parts: "".join(map("".join, parts))) | st.text(), max_size=5))
def test_mentions_are_in_order_and_are_what_the_text_says(texts):
    found = decide(load_finder().propose([Sentence(text) for text in texts]), {}, {})
    assert all(texts[m.sentence][m.start : m.end] == m.name == m.name.strip() != "" for m in found)
    assert all((one.sentence, one.end) <= (two.sentence, two.start) for one, two in pairwise(found))
