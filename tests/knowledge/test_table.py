import pytest
from support.knowledge import saved

from notables import InputError, Report
from notables.knowledge import Entity, read_entity_table


def rows(tmp_path, text, report=None):
    return list(read_entity_table(saved(tmp_path, "people.csv", text), report))


def test_a_full_row(tmp_path):
    text = "id,name,aliases,types,description,wikidata,born,sitelinks\n"
    text += "Oda_I,Oda,Red Oda| Uda,human|queen,a queen,Q7,-100,3\n"
    assert rows(tmp_path, text) == [
        Entity("Oda_I", "Oda", ("Red Oda", "Uda"), ("human", "queen"), "a queen", "Q7", -100, None, 3)
    ]


def test_only_the_name_is_needed(tmp_path):
    assert rows(tmp_path, "Name\nOda of Mark\n") == [Entity("Oda_of_Mark", "Oda of Mark")]


@pytest.mark.parametrize(
    ("cell", "year"),
    [
        ("1,769", 1769),
        ("1769.0", 1769),
        ("1.769E+03", 1769),
        ("15/08/1769", 1769),
        ("100 BC", -100),
        ("−44", -44),
        ("0", None),
        ("N/A", None),
    ],
)
def test_years_as_people_type_them(tmp_path, cell, year):
    assert rows(tmp_path, f"name\tborn\nOda\t{cell}\n")[0].born == year


def test_namesakes_without_ids_stay_apart(tmp_path):
    text = "name,born,wikidata\nOda,900,\nOda,1200,\nOda,900,\nOda,,https://www.wikidata.org/wiki/Q7\n"
    assert [row.id for row in rows(tmp_path, text)] == ["Oda", "Oda_(2)", "Oda", "Q7"]


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("Bruno,soon,", "'soon' is not a year"),
        ("Bruno,(100),", "not a year"),
        (",900,", "no name"),
        ("Bruno,,77x", "Wikidata id"),
    ],
)
def test_a_bad_row_is_located(tmp_path, row, problem):
    text = f"name,born,wikidata\n{row}\nOda,900,\n"
    with pytest.raises(InputError, match=f"people.csv:2: .*{problem}"):
        rows(tmp_path, text)
    report = Report()
    assert [row.name for row in rows(tmp_path, text, report)] == ["Oda"]
    assert report.counts["rows skipped"] == 1
