import pytest
from support.sessions import write

from notables import InputError, Report
from notables.session import Click, Document, History, Turn, read_log

SESSION_2012 = """<sessiontrack2012>
<session num="7" starttime="23:59:00.5">
  <topic num="3"><subject num="1">tea</subject><desc>Short.</desc><narr>All about tea.</narr></topic>
  <interaction num="1"><query>tea &amp; milk</query>
    <results><result rank="1"><clueweb09id>d1</clueweb09id><title>Tea</title><snippet>Leaf</snippet></result></results>
    <clicked><click starttime="23:59:50.5" endtime="00:00:10.5"><rank>1</rank></click></clicked>
  </interaction>
  <interaction num="2"><query/><results/></interaction>
  <currentquery><query>green tea</query></currentquery>
</session>
</sessiontrack2012>"""

SESSIONS_2014 = """<sessiontrack2014>
<session num="1" starttime="0" userid="4"><topic num="12"><desc>About tea.</desc></topic>
  <interaction num="1" type="page"><query>tea</query><results>
    <result rank="11"><clueweb12id>d11</clueweb12id><title/></result>
    <result rank="12"><clueweb12id>d12</clueweb12id></result></results>
    <clicked><click starttime="8.5" endtime="20"><rank>12</rank></click>
      <click starttime="30"><rank>1</rank><docno>d11</docno></click></clicked>
  </interaction>
  <currentquery starttime="40"><query>oolong</query></currentquery></session>
<session num="2"><topic num="12"/><interaction><query>tea</query></interaction></session>
</sessiontrack2014>"""


def test_the_2012_layout(tmp_path):
    turns = Turn("tea & milk", (Document("d1", "Leaf", "Tea"),), (Click(0, 20),)), Turn(""), Turn("green tea")
    assert read_log(write(tmp_path, "log.xml", SESSION_2012)) == [History("7", turns, "3", "tea", "All about tea.")]


def test_the_2011_layout_has_titles_for_topics(tmp_path):
    text = SESSION_2012.replace('<topic num="3"><subject num="1">tea</subject>', "<topic><title>chai</title>")
    [history] = read_log(write(tmp_path, "log.xml", text))
    assert (history.topic, history.subject) == ("", "chai")


def test_the_later_layout(tmp_path):
    report = Report()
    turns = Turn("tea", (Document("d11"), Document("d12")), (Click(1, 11.5), Click(0))), Turn("oolong")
    assert read_log(write(tmp_path, "log", SESSIONS_2014), report) == [History("1", turns, "12", "", "About tea.")]
    assert report.counts == {"sessions without a current query": 1}


def test_a_further_page_adds_to_the_results_of_its_query(tmp_path):
    first = """<interaction type="reformulate"><query>tea</query><results>
      <result rank="1"><docno>d1</docno></result><result rank="2"><docno>d11</docno></result></results></interaction>"""
    [history] = read_log(write(tmp_path, "log", SESSIONS_2014.replace("<interaction num", f"{first}<interaction num")))
    shown = Document("d1"), Document("d11"), Document("d12")
    assert history.turns == (Turn("tea", shown, (Click(2, 11.5), Click(1))), Turn("oolong"))


def test_a_click_on_what_was_not_shown_is_located_and_left_out(tmp_path):
    xml = write(tmp_path, "log.xml", SESSION_2012.replace("<rank>1", "<rank>4"))
    lines = write(tmp_path, "log.jsonl", [{"session": 1, "query": "a", "clicks": [0]}, {"session": 1, "query": "b"}])
    report = Report()
    assert [read_log(log, report)[0].turns[0].clicks for log in (xml, lines)] == [(), ()]
    assert [(problem.line, problem.problem) for problem in report.skipped] == [
        (6, "a click on rank 4, which was not shown"),
        (1, "a click on rank 0, which was not shown"),
    ]


def test_json_lines_interleave_and_hide_what_followed_the_current_query(tmp_path):
    results = ["a", {"ID": "b", "title": "B", "snippet": "bee"}]
    rows = [
        {
            "session": "s",
            "topic": 4.0,
            "query": "one",
            "results": results,
            "clicks": [1.0, "b", {"rank": 2, "dwell": 3}],
        },
        {"Session": "t", "Query": "other", "clicks": None},
        {"session": "s", "query": "two", "results": ["c"], "clicks": [1]},
    ]
    first = Turn("one", (Document("a"), Document("b", "bee", "B")), (Click(0), Click(1), Click(1, 3)))
    assert read_log(write(tmp_path, "log.jsonl", rows)) == [
        History("s", (first, Turn("two")), "4"),
        History("t", (Turn("other"),)),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (SESSION_2012.replace("&amp;", "&"), ":4: malformed XML"),
        (SESSION_2012[:-30], "malformed XML"),
        (SESSION_2012.replace('rank="1"', 'rank="top"'), ":5: 'top' is not a rank"),
        (SESSION_2012.replace('num="7"', ""), ":2: no num"),
        (SESSIONS_2014.replace('session num="2"', 'session num="1"'), ":10: session 1 stands twice"),
        ('<!DOCTYPE a [\n<!ENTITY e "tea">]><a>&e;</a>', ":2: the XML entity 'e' is not expanded"),
        ('<!DOCTYPE a [<!ENTITY e SYSTEM "beside.txt">]><a>&e;</a>', "is not expanded"),
        ('<!DOCTYPE a SYSTEM "beside.dtd"><a>&e;</a>', "is not expanded"),
        ('<?xml version="1.0" encoding="nonsense"?><a/>', "encoding"),
        ("<a>" * 1000, "nested more than"),
        ("<html/>", "no session"),
        ("", "no session"),
        ([{"query": "a"}], ':1: no "session"'),
        ([{"session": 1}], ':1: no "query"'),
        ([{"session": 1, "query": "a", "results": "d1"}], '"results" must be a list'),
        ([{"session": 1, "query": "a", "results": ["d"], "clicks": [{"rank": 1, "dwell": -2}]}], "a click has"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_log_is_located(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read_log(write(tmp_path, "log", content))


def test_the_real_log(data):
    histories = read_log(data / "sessions" / "sessiontrack2012.xml")
    clicks = [click for history in histories for turn in history.turns for click in turn.clicks]
    assert (len(histories), len({history.topic for history in histories}), len(clicks)) == (98, 48, 272)
