"""The dates of a whole work: headings, the run of the story, eras and asides."""

import pytest

from notables.dates import Aside, read_dates
from notables.errors import NotablesError
from notables.records import Article, Heading, Mention, Sentence


def read(text, era=None, title=""):
    """Lines are parted by "|". One that starts with "#" is a heading, and one that starts with "^" a footnote."""
    headings, sentences = [Heading(0, "", 1)], []
    for line in text.split("|"):
        if line.startswith("#"):
            headings.append(Heading(0, line.lstrip("#"), line.count("#") + 1))
        else:
            sentences.append(Sentence(line.lstrip("^"), section=len(headings) - 1, note=line.startswith("^")))
    return read_dates(sentences, headings, [Article("a", title, "")], era)


def labels(text, **options):
    return "; ".join(date.label for dates in read(text, **options).dates for date in dates)


def last_label(text):
    return "; ".join(date.label for date in read(text).dates[-1])


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("#1485|On 22 August Oda won.|#1536|On 19 May Ida died.", "19 May 1536"),
        ("#1914|##The front|On 4 August they came.", "4 August 1914"),
        ("#1914|##The front|#Afterwards|It was quiet.|On 4 August they came.", "4 August 1914"),
        ("#44 BC|On 15 March he fell.", "15 March 44 BC"),
        ("#843|In August they met.", "August 843"),
        ("#Autumn 1941|His plans looked ahead to 1942.|On 15 November he attacked.", "15 November 1941"),
        ("#Spring 1917|The war had begun in 1914.|On 6 April they joined it.", "6 April 1917"),
        ("#1943|The tanks would not arrive until 1944.|On 5 July he attacked.", "5 July 1943"),
        ("#Winter 1941–42|On 5 December they attacked.|On 7 January it ended.", "7 January 1942"),
        ("#1939|In January 1940 it froze.|On 5 February they met.", "5 February 1940"),
        ("In December 1776 he crossed.|On 3 January he won.", "3 January 1777"),
        ("In May 1944 they met.|On 6 June of the following year they landed.", "6 June 1945"),
        ("In May 1944 they met.|Two years later, on 6 June, they landed.", "6 June 1946"),
        ("In May 1944 they met.|In the following March they left.", "March 1945"),
        ("In May 1944 they met.|They had left in the previous November.", "November 1943"),
        ("In May 1944 they met.|^It was printed in March 1962.|On 6 June they landed.", "6 June 1944"),
        ("In May 1944 they met.|On Saturday, 6 January, they landed.", "6 January 1945"),
        ("In May 1944 they met.|On Thursday, 6 January, they landed.", "6 January 1944"),
        ("On 4 May 1915 he left.|On 6 May, 2000 men followed.", "6 May 1915"),
        ("On 4 May 1915 he left.|By 9 June 1234 prisoners were held.", "9 June 1915"),
        ("On 4 May 1915 he left.|In August, 450 died.", "August 1915"),
        ("On 4 May 1915 he left.|On 9 June 1916 troops landed.", "9 June 1916"),
    ],
)
def test_a_missing_year_comes_from_the_heading_and_the_story(text, label):
    assert last_label(text) == label


def test_a_slow_story_keeps_its_year_for_pages_and_turns_the_year_unannounced():
    pages = "|The town held out." * 40 + "|"
    days = ["On 3 March 1731 Oda came.", "On 9 June she wrote.", "On 2 September she wrote again."]
    days += ["On 20 November the bread ran out.", "On 5 January the fort was lost.", "In May 1732 she was freed."]
    expected = "3 March 1731; 9 June 1731; 2 September 1731; 20 November 1731; 5 January 1732; May 1732"
    assert labels(pages.join(days)) == expected


def test_one_stray_year_does_not_lead_the_story_astray():
    text = "In May 1731 Oda came.|Her fort was a work of the masons in 1402.|On 9 June it fell.|In July 1731 she left."
    assert "9 June 1731" in labels(text)


def test_a_later_day_of_the_month_is_read_a_page_on():
    assert last_label("On 5 May 1731 it began." + "|The town held out." * 12 + "|On the 26th it fell.") == "26 May 1731"


def test_a_later_date_alone_gives_no_year():
    text = "In the 8th century BC it rose.|Its feasts fell in May.|In AD 476 it fell."
    assert labels(text) == "8th century BC; 476"


def test_the_title_gives_a_year():
    assert labels("On 18 June they fought.", title="The campaign of 1815") == "18 June 1815"


@pytest.mark.parametrize(
    "text",
    [
        "On 6 June they landed.",
        "In 1914 he left.|Some years later he came back.|In May he wed.",
        "In the 12th century it grew.|On 6 June it burnt.",
        "In 1789 it fell.|The day is marked every year on 14 July.",
        "In 1330 he rose.|He was Earl of March.",
        "In 1850 he wed.|Two years after his marriage he left.",
        "In 1850 he wed.|It stands to this day.",
        "In 1850 he wed.|Early in the morning they ride.",
        "In 1850 he wed.|A.|B.|C.|D.|Two years later he left.",
        "On 5 May 1950 they came.|They stood on the 38th parallel.",
        "In 1940 it had tanks.|Their number was reduced from 135 to 72, and rose from 210 to 340.",
        "In 232 BC he came.|It lies 48 miles from the coast and 200 from Carthage.",
    ],
)
def test_what_is_in_doubt_has_no_date(text):
    assert last_label(text) == ""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("In 1066 he won.|Two years later he built.|The next year he left.", "1066; 1068; 1069"),
        ("In 1066 he won.|A decade later he died.", "1066; c. 1076"),
        ("In 1066 he won.|He had landed the year before.|A year later he left.", "1066; 1065; 1067"),
        ("In 2 BC he came.|Three years later he left.", "2 BC; AD 2"),
        ("On 31 December 1899 he came.|The next day he left.", "31 December 1899; 1 January 1900"),
        ("On 28 February 1904 he came.|Two days later he left.", "28 February 1904; 1 March 1904"),
        ("In October 1650 he died.|Six months later they met.", "October 1650; April 1651"),
        ("On 21 July 1647 they met.|On the 26th, crowds came.", "21 July 1647; 26 July 1647"),
        ("In 1498 he died.|In the same year she wed.", "1498; 1498"),
        ("In October 1845 he fell ill.|The following spring he left.", "October 1845; 1846"),
        ("In 197 BC he won.|In the following year (196) they made peace.", "197 BC; 196 BC"),
    ],
)
def test_relative_dates(text, expected):
    assert labels(text) == expected


def test_a_relative_date_has_its_span():
    text = "Then, two years later, he built."
    [date] = read(f"In 1066 he won.|{text}").told(1)
    assert (text[date.start : date.end], date.relative, date.carried) == ("two years later", True, True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#I|He died in 133 B.C.|#II|In 134 he sailed.|In 132 it fell.", "133 BC; 134 BC; 132 BC"),
        ("It rose in 753.|They left in 509.|It burnt in 390.", "753 BC; 509 BC; 390 BC"),
        ("He came in 218.|He fell in 44.|She died in 14 A.D., and he in 138.", "218 BC; 44 BC; AD 14; 138"),
        ("He won in 800.|He had come in 768.|Oda won in 732.|He died in 814.", "800; 768; 732; 814"),
        ("It fell in 2019.|It rose in 2011.|It began in 2004.|It was planned in 1999.", "2019; 2011; 2004; 1999"),
        ("In 90 BC they rose.|Then came Sulla (138–78).|In 88 BC he won.", "90 BC; 138–78 BC; 88 BC"),
        ("The war of B.C. 343-341 was short.", "343–341 BC"),
        ("In 673/2 BC he came.|In 451/0 BCE it passed.", "673–672 BC; 451–450 BC"),
        ("They ruled in 332–30 BC.", "332–30 BC"),
        ("It rose in the second century before the Christian era.", "2nd century BC"),
        ("1066: Karl wins.|999: Anna wins.|930 – Ida rules.|AD 920: Nils rules.", "1066; 999; 930; 920"),
        ("It fell in 656 A.H.", "1258 (656 AH)"),
        ("He died in AH 232.|In 240 his son fell.|In 1900 it was found.", "846–847 (232 AH); 854–855 (240 AH); 1900"),
        ("He left in 709 AUC.|She was crowned in 1350 SH.", "45 BC (709 AUC); 1971–1972 (1350 SH)"),
        ("In 857 AH (1453) it fell.|In 1258 (656 AH) it burnt.|In 656/1258 he died.", "1453; 1258; 1258"),
        ("In 2007 BS it ended.|In 1932 B.E. it began.", ""),
        ("In 1890 A. H. Smith came.|In 1891 B. S. Jones left.", "1890; 1891"),
        ("In 1901 he rose.|In the late 1900s he left.|He died in 1919.", "1901; late 1900s; 1919"),
    ],
)
def test_eras(text, expected):
    assert labels(text) == expected


def test_a_name_ties_a_lone_year_to_its_era():
    theme = "Rome grew in 338 BC.|The allies rose in 240 BC.|All were enrolled by Caracalla in 212.|War came in 200 BC."
    assert "; 212 BC; 200 BC" in labels(theme)
    assert "; 212; 200 BC" in labels(f"The army hailed Caracalla in AD 211.|{theme}")


def test_the_years_of_vague_dates():
    spans = ("In 1901 he rose.|In the late 1900s he left.", "In 1702 he rose.|In the late 1700s it grew.|In 1810 too.")
    spans += ("A.|It rose in the 2nd or 3rd century BC.",)
    assert [read(text).dates[1][0][2:4] for text in spans] == [(1906, 1909), (1766, 1799), (-300, -101)]


def test_a_given_era_holds_until_the_text_names_another():
    text = "In 133 he died.|In 1850 it was found.|In 146 it fell.|In AD 14 she died.|In 138 he died."
    assert labels(text, era="b.c.") == "133 BC; 1850; 146 BC; AD 14; 138"
    assert labels("In 656 it fell.|In 1924 it ended.", era="AH") == "1258 (656 AH); 1924"
    assert labels("It rose in 753.|They left in 509.|It burnt in 390.", era="AD") == "753; 509; 390"
    with pytest.raises(NotablesError, match="use one of AD, BC"):
        read(text, era="Jurassic")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("In MDCCLXXVI they signed.", "1776"),
        ("It was laid on 4 July MDCCCXLVIII.", "4 July 1848"),
        ("In nineteen fourteen it began.", "1914"),
        ("In nineteen oh five it rose.", "1905"),
        ("In the year of our Lord eighteen hundred and sixty-three he spoke.", "1863"),
        ("On the ninth day of June in the year of our Lord one thousand seven hundred and twelve.", "9 June 1712"),
        ("On June 15,1887 she came.", "15 June 1887"),
        ("On the 2d of November, 1755, she was born.", "2 November 1755"),
        ("On Christmas Day, 800, he was crowned.", "25 December 800"),
        ("In fifteen hundred villages they rose.", ""),
        ("It ran for one thousand five hundred and fifty miles.", ""),
        ("The MCC played in DC.", ""),
    ],
)
def test_old_spellings(text, expected):
    assert labels(text) == expected


@pytest.mark.parametrize(
    ("text", "asides"),
    [
        ("Oda (912–973) won in 955.", [Aside.LIFE, None]),
        ("Ten years before the revolt of 1381, Ball was banned.", [Aside.OTHER_TIME]),
        ("Ten years before the revolt, in 1371, Ball was banned.", [None]),
        ("The bridge (built 1820) collapsed in 1879.", [Aside.OTHER_TIME, None]),
        ("It was predicted that the world would end in 1844.", [Aside.UNREAL]),
        ("The best was Chao (also called Chung-mu, 1254-1322), a prince.", [Aside.LIFE]),
        ("He earned £500 in 1850, worth roughly £70,000 in 2019.", [None, Aside.VALUE]),
        ("It cost $2 billion (equivalent to about $24 billion in 2021).", [Aside.VALUE]),
        ("He paid $140 million in 2020 money.", [Aside.VALUE]),
        ("In 2021 prices rose.", [None]),
        ("He was the first since Fred Daly in 1947 to win it, in July 2007.", [Aside.LIMIT, None]),
        ("Not since 1745 had an army marched so far.", [Aside.LIMIT]),
        ("She was crowned in 1642, and ruled until 1660.", [None, Aside.LIMIT]),
        ("It was not until 1723 that they came.", [None]),
        ("According to Brandt (2004), it fell in 1204.", [Aside.CITATION, None]),
        ("It fell in 1204 (Brandt 1932, p. 14).", [None, Aside.CITATION]),
        ("He might have taken the city in 1370.", [Aside.UNREAL]),
        ("Had he attacked in 1863, it would have ended.", [Aside.UNREAL]),
        ("The invasion, planned for September 1940, never took place.", [Aside.UNREAL]),
        ("He carried out the plan of the letters written in 628.", [Aside.OTHER_TIME]),
        ("The eldest, born April 5, 1508, succeeded him.", [Aside.OTHER_TIME]),
        ("Vogt, who had joined in 1931, took command.", [Aside.OTHER_TIME]),
        ("He praised the patriots of 1853.", [Aside.OTHER_TIME]),
        ("The treaty of 1763 was revoked in 1770.", [Aside.OTHER_TIME, None]),
        ("The treaty, which was concluded in 1858, ceded the river.", [None]),
        ("The crisis of 2008 ended the boom.", [None]),
        ("Oda signed on 5 May 1900.", [None]),
        ("Richelieu died in 1642, and Louis died in 1643.", [None, None]),
        ("The best is J. Brandt, The Trade in Tin, Leeds 1943.", [Aside.CITATION]),
        ("Why was the election of 1876 disputed?", [Aside.UNREAL]),
        ("Vogt, Karl, portrait; in Congress; and the bank; his fall; and the treaty of 1850.", [Aside.LIST]),
        ("Adolphe Thiers . . . . . . . . 1871", [Aside.LIST]),
    ],
)
def test_asides(text, asides):
    assert [date.aside for date in read(text).dates[0]] == asides


def test_the_story_is_moved_by_headings_and_told_dates_alone():
    work = read("No date.|In 1066 he won.|Oda (912–973) was dead.|#1215|They met.|It grew in the 13th century.")
    assert work.years == (None, 1066, 1066, 1215, 1215)
    assert [date.label for date in work.headings[1]] == ["1215"]
    assert [work.near(number) for number in range(5)] == [1066, 1066, 912, None, None]
    assert work.beside(Mention(2, 0, 3, "Oda")) == 912


def test_a_work_is_read_once():
    assert read("In 1066 he won.") is read("In 1066 he won.")


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("The king died in 1649.|The rising began on 25 October (7 November) 1917.", "25 October 1917"),
        ("She took office on 1 September 1939.|She resigned on 10 May '40.", "10 May 1940"),
        ("He became king in 1792 BC.|In 1763 he took Larsa.", "1763 BC"),
        ("He began to reign c. 2589 B.C.|The tomb was finished in 2560.", "2560 BC"),
        ("The tomb was built in 1900 BC.|It was opened in 1878.", "1878"),
        ("The mill opened in 1890.|Wool was spun in 2560 of the houses.", ""),
        ("Writing came around 3000 BC.|By 1200 the palaces were burnt.|In 776 the games began.", "776 BC"),
        ("It was painted by Uccello (1397?-1475).", "c. 1397–1475"),
    ],
)
def test_other_calendars_short_years_and_remote_years(text, label):
    assert last_label(text) == label
