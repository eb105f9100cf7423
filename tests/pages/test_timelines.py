import pytest

from notables import InputError
from notables.pages import read_timeline, sentences
from notables.records import Link

EVENTS = [(-44, "Ida sails."), (930, "Oda wins."), (930, "Bruno, her son, flees.")]
SAME_TIMELINE = {
    "spans.html": """<p>This is a timeline of Mark since 44 BC.</p><table class="wikitable">
        <tr><th>Year<th>Date<th>Event<th>Ref.</tr><tr><td>44 BC<td><td>Ida sails.<td>King 1999</tr>
        <tr><td rowspan="2">930<td>3 May<td>Oda wins.</tr><tr><td colspan="2">Bruno, her son, flees.</tr></table>
        <h2>References</h2><ul><li>1999: Tom King</li></ul>""",
    "lists.html": """<h2>1st century BC</h2><ul><li>44 – Ida sails.</li></ul>
        <h2>930</h2><dl><dt>May 3</dt><dd>Oda wins.</dd></dl><ul><li>June<ul><li>4: Bruno, her son, flees.</ul></ul>""",
    "table.wiki": """{| class="wikitable"\n! Year !! Date !! Event\n|-\n| 44 BC || || Ida sails.\n|-
| rowspan="2" valign="top" | [[930]] || 3 May || [[Oda]] wins.<ref>x</ref>\n|-\n| June\n| Bruno, her son, flees.\n|}""",
    "list.wiki": "* {{circa|44 BC}}: Ida sails.\n* [[930]]\n** [[Oda]] wins.\n** June: Bruno, her son, flees.",
    "list.md": "# Mark\n\n- **44 BC** — Ida sails.\n- 930:\n  - Oda wins.\n  - Bruno, her son, flees.",
    "dates.csv": 'date,event\n-44,Ida sails.\n0930-05-03,Oda wins.\n930,"Bruno, her son, flees."\n',
    "merged.csv": "Mark\n\nEvent;Year;Month;Day\nIda sails.;44 BC;;\nOda wins.;930;5;3\nBruno, her son, flees.;;6;\n",
    "table.txt": 'Year,Event\n44 BC,Ida sails.\n930,Oda wins.\n930,"Bruno, her son, flees."\n',
    "notes.tsv": "date\tevent\tstatus\n44 BC\tIda sails.\tsure\n930\tOda wins.\n930\tBruno, her son, flees.\n",
    "lines.txt": "Timeline of Mark\n44 BC Ida sails.\n3 May 930\tOda wins.\n930 - Bruno, her son, flees.\n",
    "years.txt": "44 BC\nIda sails.\n\n930\nMay: Oda wins.\nJune 4: Bruno, her son, flees.\n",
    "headings.txt": "== 44 BC ==\nIda sails.\n== 930 ==\nOda wins.\n\nBruno, her son, flees.\n== See also ==\nTom King",
}


@pytest.mark.parametrize("name", SAME_TIMELINE)
def test_every_format_gives_the_same_entries(write, name):
    assert [(entry.year, entry.text) for entry in read_timeline(write(name, SAME_TIMELINE[name])).entries] == EVENTS


def test_a_row_with_a_list_dates_both_persons(write):
    timeline = read_timeline(write("a.wiki", "| 930 || {{ubl|[[Oda]]|[[Bruno]]}} || Siege"))
    assert timeline.entries == (("930", 930, "Oda, Bruno – Siege", (Link(0, 3, "Oda"), Link(5, 10, "Bruno"))),)


def test_days_take_the_month_of_the_heading_and_the_year_of_the_title(write):
    text = "== July ==\n* 16: [[Oda]] lands.\n** 1500 Markish troops follow.\n* May Ward sails."
    timeline = read_timeline(write("Timeline of the war (1940).wiki", text))
    assert [(entry.date, entry.text) for entry in timeline.entries] == [
        ("16 July 1940", "Oda lands."),
        ("16 July 1940", "1500 Markish troops follow."),
        ("July 1940", "May Ward sails."),
    ]
    assert [(s.paragraph, s.links) for s in sentences(timeline.as_page())][:2] == [(0, (Link(0, 3, "Oda"),)), (1, ())]


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.txt", "Nothing happened.", "no dated entries"),
        ("a.csv", "date,event\n", "no dated entries"),
        ("a.csv", "who,what\nOda,wins\n", "column date or year"),
        ("a.csv", "date,event\n930,Oda, queen\n", "a.csv:2: more cells"),
    ],
)
def test_what_is_no_timeline_is_refused(write, name, content, problem):
    with pytest.raises(InputError, match=problem):
        read_timeline(write(name, content))


def test_the_real_timelines(data):
    paths = sorted((data / "history" / "timelines").iterdir())
    entries = [entry for path in paths for entry in read_timeline(path).entries]
    assert sum(entry.year is not None for entry in entries) > 0.98 * len(entries) > 200 * len(paths)
    assert not [entry for entry in entries if "Retrieved " in entry.text or "[edit]" in entry.text]
