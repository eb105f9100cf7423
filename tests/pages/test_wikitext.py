import pytest
from support.pages import headings, links, texts

from notables import Report


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("Oda ruled from {{circa|912}} over {{formatnum:4000}} farms.", "Oda ruled from c. 912 over 4000 farms."),
        ("[[File:a.jpg|thumb|90px|[[Oda]] in 930]] War came.", "War came."),
        ("[[Image:a.jpg|thumb|See [https://example.org Oda]]] War came.", "War came."),
        ("Oda ({{birth date|df=y|890|03|02}} – {{BCE|5}}) won.", "Oda (2 March 890 – 5 BCE) won."),
        ("Oda ({{IPA-de|o:da|}}; {{lang-la|Uota}}) won {{convert|3|to|5|km|mi}}.", "Oda (Uota) won 3 to 5 km."),
        ("'''Oda''' ({{IPA|o:da}}) read ''Ida'''s {{nowrap|1=a = b}}.", "Oda read Ida's a = b."),
        ('Oda<ref name="a/b">Tom King, {{cite|x}}</ref> won<ref name=c />.<!-- Bruno -->', "Oda won."),
        ("Oda&nbsp;II wrote <nowiki>[[x|y]]</nowiki> &amp; <b>more</b>.", "Oda II wrote [[x|y]] & more."),
        ("Oda won.\nShe left.[[Category:Queens]]\n[[de:Oda]]", "Oda won. She left."),
        ("{{Infobox person\n| name = Bruno\n| spouse = [[Ida]]\n}}\nOda won.", "Oda won."),
        ("{|\n|-\n| 930 || {{ubl|[[Oda]]|[[Bruno]]}} || Siege\n|}", "930: Oda, Bruno – Siege"),
    ],
)
def test_rendering(page, wikitext, text):
    assert texts(page("a.wiki", wikitext)) == [text]


def test_links(page):
    read = page("a.wiki", "The [[Ottonian]]s, [[Oda]]'s son, [[red_Oda#Life|''her'']], [[Ida (ship)|]], [[wikt:a|b]].")
    assert texts(read) == ["The Ottonians, Oda's son, her, Ida, b."]
    assert links(read) == [("Ottonians", "Ottonian"), ("Oda", "Oda"), ("her", "Red_Oda"), ("Ida", "Ida_(ship)")]


def test_a_quotation_keeps_its_link(page):
    read = page("a.wiki", "{{quote|We follow [[Ida Brandt]].|Tom King}}")
    assert (texts(read), links(read)) == (["We follow Ida Brandt."], [("Ida Brandt", "Ida_Brandt")])


def test_unknown_templates_are_counted(page):
    report = Report()
    assert texts(page("a.wiki", "Oda{{odd|Bruno}} won.{{cite book|title=x}}", report)) == ["Oda won."]
    assert report.counts["unknown templates dropped"] == 1


@pytest.mark.parametrize(
    "fault", ["{{cite web|title=x", "[[Ida", "[[File:a.jpg|thumb|", "<ref>Tom", "<!-- x", "'''x", "}} ]]", "\n{|\n| x"]
)
def test_unbalanced_markup_spoils_only_its_line(page, fault):
    rest = "== War ==\n{|\n| 930 || [[Oda]]\n|}\n[[Bruno]] fell.<ref>x</ref><!-- y --> {{circa|931}}"
    read = page("a.wiki", f"It began. {fault}\n{rest}")
    assert headings(read) == [("War", 2)]
    assert texts(read)[-2:] == ["930: Oda", "Bruno fell. c. 931"]


def test_an_open_template_does_not_take_the_next_paragraph(page):
    assert texts(page("a.wiki", "It began.{{cite web|title=x\n\n[[Oda]] won {{circa|931}}.")) == [
        "It began.",
        "Oda won c. 931.",
    ]


def test_back_matter_is_not_prose(page):
    read = page(
        "a.wiki",
        "{{about|Tom}}\nOda won.\n== Sources ==\nBruno wrote of it.\n"
        "== War ==\n:''Main article: [[Tom King]]''\n* Ida fought.\n"
        "== See also ==\n* [[Tom King]]\n=== Kin ===\n* Ada\n"
        "== Notes and references ==\nTom\n== Sources ==\n* King, Tom.",
    )
    assert headings(read) == [("Sources", 2), ("War", 2)]
    assert texts(read) == ["Oda won.", "Bruno wrote of it.", "Ida fought."]


def test_a_redirect(page):
    read = page("Red_Oda.wiki", "#redirect[[oda of Mark#Life]]")
    assert (read.title, read.redirect, read.sections) == ("Red Oda", "Oda_of_Mark", ())
