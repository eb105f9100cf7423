import pytest

from notables.dates import Precision, find_dates, find_passage_dates


def years(text):
    return [(date.first, date.last) for date in find_dates(text)]


def labels(*sentences):
    return [date.label for dates in find_passage_dates(sentences) for date in dates]


@pytest.mark.parametrize(
    ("written", "first", "last", "precision", "label"),
    [
        ("14 July 1789", 1789, 1789, "day", "14 July 1789"),
        ("July 14, 1789", 1789, 1789, "day", "14 July 1789"),
        ("14th of July, 1789", 1789, 1789, "day", "14 July 1789"),
        ("Sept. 3, 1939", 1939, 1939, "day", "3 September 1939"),
        ("14\xa0July\xa01789", 1789, 1789, "day", "14 July 1789"),
        ("1789-07-14", 1789, 1789, "day", "14 July 1789"),
        ("14th day of July, 1789", 1789, 1789, "day", "14 July 1789"),
        ("twenty-third of July, 1789", 1789, 1789, "day", "23 July 1789"),
        ("14 JULY 1789", 1789, 1789, "day", "14 July 1789"),
        ("14/07/1789", 1789, 1789, "day", "14 July 1789"),
        ("7.4.1776", 1776, 1776, "year", "1776"),
        ("7 November [O.S. 25 October] 1917", 1917, 1917, "day", "7 November 1917"),
        ("30 January 1648/9", 1649, 1649, "day", "30 January 1649"),
        ("B.C. 55", -55, -55, "year", "55 BC"),
        ("55 b.c.", -55, -55, "year", "55 BC"),
        ("a.d. 43", 43, 43, "year", "AD 43"),
        ("2500 cal BC", -2500, -2500, "year", "2500 BC"),
        ("March 15, 44 BC", -44, -44, "day", "15 March 44 BC"),
        ("24 August AD 79", 79, 79, "day", "24 August AD 79"),
        ("14–16 July 1789", 1789, 1789, "day", "14–16 July 1789"),
        ("3 May to 4 June 1940", 1940, 1940, "day", "3 May – 4 June 1940"),
        ("16 December – 25 January 1945", 1944, 1945, "day", "16 December 1944 – 25 January 1945"),
        ("31 February 1900", 1900, 1900, "month", "February 1900"),
        ("May of 1968", 1968, 1968, "month", "May 1968"),
        ("March 44 BC", -44, -44, "month", "March 44 BC"),
        ("843", 843, 843, "year", "843"),
        ("AD 9", 9, 9, "year", "AD 9"),
        ("70 C.E.", 70, 70, "year", "AD 70"),
        ("753 B.C.", -753, -753, "year", "753 BC"),
        ("10,000 BCE", -10000, -10000, "year", "10,000 BC"),
        ("1914–18", 1914, 1918, "year", "1914–1918"),
        ("1999-00", 1999, 2000, "year", "1999–2000"),
        ("1066/7", 1066, 1067, "year", "1066–1067"),
        ("264–241 BC", -264, -241, "year", "264–241 BC"),
        ("27 BC – AD 14", -27, 14, "year", "27 BC – AD 14"),
        ("c. 1200", 1200, 1200, "year", "c. 1200"),
        ("circa 2600 BCE", -2600, -2600, "year", "c. 2600 BC"),
        ("1960s", 1960, 1969, "decade", "1960s"),
        ("late 1960s", 1966, 1969, "decade", "late 1960s"),
        ("330s BC", -339, -330, "decade", "330s BC"),
        ("1800s", 1800, 1899, "century", "1800s"),
        ("nineteenth century", 1801, 1900, "century", "19th century"),
        ("mid-19th century", 1834, 1866, "century", "mid 19th century"),
        ("first half of the 16th century", 1501, 1550, "century", "first half of the 16th century"),
        ("late 5th century BC", -434, -401, "century", "late 5th century BC"),
        ("5th and 4th centuries BC", -500, -301, "century", "5th–4th century BC"),
        ("3rd millennium BC", -3000, -2001, "millennium", "3rd millennium BC"),
        ("40,000 years ago", -38000, -38000, "years ago", "c. 40,000 years ago"),
        ("1.8 to 1.2 million years ago", -1798000, -1198000, "years ago", "c. 1.8–1.2 million years ago"),
    ],
)
def test_spellings(written, first, last, precision, label):
    text = f"It happened in {written}, they say."
    [date] = find_dates(text)
    assert text[date.start : date.end] == written
    assert (date.first, date.last, date.precision, date.label) == (first, last, precision, label)
    assert date.circa == label.startswith("c.")


@pytest.mark.parametrize(
    "text",
    [
        "He led 1500 soldiers.",
        "He led 1,500 into battle.",
        "The war resulted in 1500 deaths.",
        "She had 1847 armed men.",
        "About 1200 French knights fell.",
        "They burnt 1500 granaries.",
        "It lasted about 1225 years.",
        "The coast is 1930 km long.",
        "It cost $1850.",
        "They passed Resolution 1244.",
        "More than 1900 were lost.",
        "There was unrest in 843 villages.",
        "It killed 1 in 150 Americans.",
        "They won by 153 to 35.",
        "A 1500-strong army met U-1105.",
        "A man in his 60s came.",
        "In the first century of their rule, they built roads.",
        "In May 300 men left.",
        "See the note.[1204]",
        "Between 1500 and 2000 people died.",
        "Between 300 and 400 were killed.",
        "About 1500 were killed.",
        "They took the town, where over 1000 were killed.",
        "Approximately 200 Goths fought.",
        "He had a force of 1200.",
        "They lost 1453 of their men.",
        "The attack began at 1730.",
        "It was made in 231-W.",
    ],
)
def test_a_count_is_not_a_year(text):
    assert find_dates(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("In 1500 soldiers came.", [1500]),
        ("In 1415, 1500 archers came.", [1415]),
        ("The 1992 elections were free.", [1992]),
        ("The battle in 1389 marks the end.", [1389]),
        ("It peaked in 1992—the highest yet.", [1992]),
        ("They grew from four in 1989 to around 40,000 in 2010.", [1989, 2010]),
        ("It fell from 1900 ships in 1924 to 110 in 1990.", [1924, 1990]),
        ("There were risings in 1830 and 1848.", [1830, 1848]),
        ("It ended no later than 1659.", [1659]),
        ("They won the 1997 and 2000 elections.", [1997, 2000]),
        ("The army of 1812 froze.", [1812]),
        ("In 1500 were laid its first stones.", [1500]),
        ("In the year 69 there were four emperors.", [69]),
    ],
)
def test_years_among_counts(text, expected):
    assert years(text) == [(year, year) for year in expected]


def test_between_makes_a_range():
    assert years("Between 1536 and 1540 they closed.") == [(1536, 1540)]


@pytest.mark.parametrize(
    ("text", "life"),
    [
        ("Oda (912–973) ruled.", True),
        ("Oda (r. 936–973) ruled.", True),
        ("Oda (died 973) ruled.", True),
        ("Oda the Red (c. 912 – 7 May 973) ruled.", True),
        ("Ida Brandt (Danish: Ida; 1901–1980) wrote.", True),
        ("Ida Brandt (1951–) writes.", True),
        ("The Long War (1914–1918) ended.", False),
        ("The Ming dynasty (1368–1644) fell.", False),
        ("The Treaty of Paris (1763) ended it.", False),
    ],
)
def test_life_dates_in_brackets(text, life):
    assert [date.life for date in find_dates(text)] == [life]


def test_bc_carries_over_a_passage():
    assert labels("In 218 BC he crossed.", "In 216 he won.", "By the late 2nd century it was over.") == [
        "218 BC",
        "216 BC",
        "late 2nd century BC",
    ]


def test_bc_carries_back():
    assert labels("The war began in 264, and ended in 241 BC.") == ["264 BC", "241 BC"]


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        (["In 410 it fell, for the first time since 390 BC.", "In 411 they left."], ["410", "390 BC", "411"]),
        (["They came in the 10th century.", "Others lived there in 2500–800 BC."], ["10th century", "2500–800 BC"]),
        (["They traded in 1200 BC.", "In 980 a mosque rose.", "In AD 990 it fell."], ["1200 BC", "980", "990"]),
        (["In 130 BC the 100 fathers fought in groups of 120."], ["130 BC"]),
    ],
)
def test_bc_does_not_reach_what_is_not_of_its_time(passage, expected):
    assert labels(*passage) == expected


def test_bc_outlasts_a_modern_aside():
    assert labels("He died in 323 BC.", "The tomb was found in 1977.", "In 321 they fought.") == [
        "323 BC",
        "1977",
        "321 BC",
    ]


@pytest.mark.parametrize(
    ("later", "label"),
    [
        ("The west fell in 476.", "476"),
        ("In the 7th century they came.", "7th century"),
        ("In AD 14 he died.", "AD 14"),
    ],
)
def test_bc_ends(later, label):
    assert labels("In 27 BC he took power.", later) == ["27 BC", label]


def test_a_short_number_is_a_year_only_near_its_time():
    assert labels("They landed in AD 43.", "She rose in 60, and lost.") == ["AD 43", "AD 60"]
    assert labels("They landed in 1943.", "She won in 60, and left.") == ["1943"]


def test_a_year_carries_on_to_days():
    [_, [date]] = find_passage_dates(["In May 1944 they met.", "On 6 June they landed."])
    assert (date.first, date.month, date.day, date.precision, date.carried) == (1944, 6, 6, Precision.DAY, True)


@pytest.mark.parametrize("later", ["On 6 January they landed.", "Then June Brandt came."])
def test_a_year_in_doubt_is_not_carried(later):
    assert labels("In May 1944 they met.", later) == ["May 1944"]


@pytest.mark.parametrize("aside", ["which held out until 3 July 1942", "(it fell on 3 July 1942)"])
def test_a_day_told_in_passing_does_not_move_the_story_on(aside):
    story = "In October 1941 they attacked.", f"They took all of the coast but the port, {aside}."
    assert labels(*story, "On 21 November they won.") == ["October 1941", "3 July 1942", "21 November 1941"]


def test_the_year_of_an_aside_is_not_carried():
    story = "On 10 May 1940 they attacked.", "That laid the ground for the building of bases in April 1941."
    assert labels(*story, "On 10 June they won.", "In July 1940 it was over.")[2] == "10 June 1940"
