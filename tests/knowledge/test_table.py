import pytest
from support.knowledge import saved

from notables import InputError, Report
from notables.knowledge import Entity, read_entity_table, read_knowledge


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


@pytest.mark.parametrize("ids", [("N/A", "N/A"), ("-", "-"), ("Box#1", "Box#2")])
def test_a_placeholder_or_a_cut_id_joins_no_rows(tmp_path, ids):
    found = rows(tmp_path, "id,name\n{},Oda\n{},Bruno\n".format(*ids))
    assert len({next(row.facts("people.csv")).subject for row in found}) == 2


def test_lists_and_columns_as_people_type_them(tmp_path):
    text = "Name,AKA,Type,Occupation,Died,Sitelinks,Notes\n"
    text += 'Oda,"Oda, Queen of Mark\nRed Oda","human, queen",abbess,living,1\xa0200,check this\n'
    report = Report()
    assert rows(tmp_path, text, report) == [
        Entity("Oda", "Oda", ("Oda, Queen of Mark", "Red Oda"), ("human", "queen", "abbess"), sitelinks=1200)
    ]
    assert "the column notes;" in str(report.skipped[0])


def test_a_table_is_known_under_a_title_whatever_its_ending(tmp_path):
    path = saved(tmp_path, "crew.txt", "Our crew\n\nname;aliases\nOda;Uda\n")
    assert list(read_knowledge(str(path), Report()).records) == [Entity("Oda", "Oda", ("Uda",))]


@pytest.mark.parametrize("encoding", ["utf-16", "windows-1252"])
def test_a_table_as_a_spreadsheet_encodes_it(tmp_path, encoding):
    assert [row.name for row in rows(tmp_path, "name\nRené Oda\n".encode(encoding))] == ["René Oda"]
