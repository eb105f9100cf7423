import csv

import pytest
from markdown_it import MarkdownIt
from support.rankings import ranking_of

from notables.index import index_of, write_index
from notables.index.sort_names import sort_key, sort_name

BOOK = ranking_of(
    "# One",
    "It rained.",
    "{Thomas Cromwell} served {Henry VII}.",
    "## Fall",
    "{Cromwell|Thomas Cromwell} fell, and {Cromwell|Thomas Cromwell} died.",
    "# Two",
    "## Rise",
    "{Henry Tudor|Henry VII} landed.",
    "{Cromwell|Thomas Cromwell} was born.",
    name="Tudors",
)


@pytest.mark.parametrize(
    ("name", "variants", "expected"),
    [
        ("Thomas Cromwell", [], "Cromwell, Thomas"),
        ("John F. Kennedy", [], "Kennedy, John F."),
        ("Elizabeth Woodville", ["Elizabeth"], "Woodville, Elizabeth"),
        ("Martin Luther King Jr.", [], "King, Martin Luther, Jr."),
        ("John D. Rockefeller III", [], "Rockefeller, John D., III"),
        ("John Churchill, 1st Duke of Marlborough", [], "Churchill, John, 1st Duke of Marlborough"),
        ("Duke of Wellington", [], "Wellington, Duke of"),
        ("Otto von Bismarck", ["Bismarck"], "Bismarck, Otto von"),
        ("Charles de Gaulle", ["de Gaulle"], "de Gaulle, Charles"),
        ("Martin Van Buren", [], "Van Buren, Martin"),
        ("David Lloyd George", ["Lloyd George"], "Lloyd George, David"),
        ("Carlos Salinas de Gortari", ["Salinas"], "Salinas de Gortari, Carlos"),
        ("José Ortega y Gasset", [], "Ortega y Gasset, José"),
        ("David Lloyd George", [], "Lloyd George, David"),
        ("Anne Boleyn", ["Anne"], "Boleyn, Anne"),
        ("Mrs. Tarleton", [], "Tarleton, Mrs."),
        ("King Henry VIII", [], "Henry VIII, King"),
        ("Imran Khan", ["Khan"], "Khan, Imran"),
        ("William Pitt the Younger", [], "Pitt, William, the Younger"),
        ("Mary Queen of Scots", [], "Mary, Queen of Scots"),
        ("Leonora Duchess of Ferrara", [], "Leonora, Duchess of Ferrara"),
        ("Grand Duke of Tuscany", [], "Tuscany, Grand Duke of"),
        ("Ang Lee", ["Lee"], "Lee, Ang"),
        ("de Gaulle", ["de Gaulle"], "de Gaulle"),
        ("Alfred, Lord Tennyson", [], "Tennyson, Alfred, Lord"),
        ("Madame de Staël", [], "Staël, Madame de"),
        ("Hans von Bülow", ["von Bülow"], "Bülow, Hans von"),
        ("Beatrice d'Este", ["Beatrice"], "Este, Beatrice d'"),
        ("Count d'Artois", [], "Artois, Count d'"),
        ("Jean de la Valette", [], "la Valette, Jean de"),
        ("Richard Henry Lee", ["Henry Lee"], "Lee, Richard Henry"),
        ("Gabriel García Márquez", [], "García Márquez, Gabriel"),
        ("Juan Manuel Rosas", [], "Rosas, Juan Manuel"),
        ("Jawaharlal Nehru", [], "Nehru, Jawaharlal"),
    ],
)
def test_sort_names(name, variants, expected):
    assert sort_name(name, variants) == expected


@pytest.mark.parametrize(
    "name",
    [
        *("Plato", "Henry VIII", "John Paul II", "John III Sobieski", "Catherine of Aragon", "Louis the Pious"),
        *("Mao Zedong", "Park Chung-hee", "Kim Il Sung", "Genghis Khan", "Kangxi Emperor", "Ibn Saud"),
        *("Taira no Kiyomori", "San Martín", "Gustavus Adolphus", "Marie Antoinette", "Richard Lionheart"),
        *("William Rufus", "Henrietta Maria", "Diodorus Siculus", "Princess Royal of Prussia"),
        *("Kámrán Mirzá", "Franz Joseph", "Jesus Christ", "Leonardo da Vinci", "Black Prince", "Philippe le Bel"),
        *("Abu Bekr", "Ts'ao Hsüeh-ch'in", "Akechi Mitsuhide", "Safdar Jang", "Maria Louisa", "Haile Selassie"),
    ],
)
def test_names_that_are_not_turned_round(name):
    assert sort_name(name) == name


def headings(*sentences):
    return [entry.sort_name for entry in index_of(ranking_of(*sentences)).entries if not entry.see]


def test_a_doubtful_name_is_filed_as_the_works_other_names_are():
    assert "Chin, Lo" in headings("{Lo Chin} met {Otto Berger}, {Anna Holm} and {Edith Marsh}.")
    assert "Lo Chin" in headings("{Lo Chin} met {Li Shih-min}, {Wang An-shih} and {Chao K'uang-yin}.")


def test_a_middle_name_is_no_part_of_a_familys_surname():
    son = "{Karl Friedemann Berger} and {Friedemann Berger|Karl Friedemann Berger} are one."
    assert headings(son, "{Otto Berger} was his father.") == ["Berger, Karl Friedemann", "Berger, Otto"]


def test_no_see_reference_has_the_heading_of_someone_else():
    work = ranking_of("{Victoria} was crowned.", "{Victoria|Duchess of Kent} and {Drina|Victoria} left.")
    assert [(entry.sort_name, entry.see) for entry in index_of(work).entries] == [
        ("Drina", ("Victoria",)),
        ("Kent, Duchess of", ()),
        ("Victoria", ()),
    ]


def test_order():
    names = ["Éluard, Paul", "Evans, Ann", "al-Kindi", "Louis V", "Louis IX", "Louis X", "Louis the Pious", "Louise"]
    assert sorted(set(names), key=sort_key) == names


def test_markdown(capsys):
    write_index(index_of(BOOK))
    assert [line for line in capsys.readouterr().out.splitlines() if line] == [
        "# Index of persons: Tudors",
        "Numbers refer to paragraphs.",
        "## C",
        "- Cromwell, Thomas, *One* 1; *One › Fall* 1; *Two › Rise* 1",
        "## H",
        "- Henry VII, *One* 1; *Two › Rise* 1",
        "## T",
        "- Tudor, Henry, *see* Henry VII",
    ]


def test_csv_has_a_row_for_each_mention_and_reference(tmp_path):
    write_index(index_of(BOOK), tmp_path / "index.csv")
    rows = list(csv.DictReader((tmp_path / "index.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["sort_name"], row["see"], row["chapter"], row["section"], row["sentence"]) for row in rows] == [
        ("Cromwell, Thomas", "", "One", "", "2"),
        ("Cromwell, Thomas", "", "One", "Fall", "1"),
        ("Cromwell, Thomas", "", "One", "Fall", "1"),
        ("Cromwell, Thomas", "", "Two", "Rise", "2"),
        ("Henry VII", "", "One", "", "2"),
        ("Henry VII", "", "Two", "Rise", "1"),
        ("Tudor, Henry", "Henry VII", "", "", ""),
    ]
    assert (rows[3]["written"], rows[3]["text"]) == ("Cromwell", "Cromwell was born.")


def test_a_shared_variant_refers_to_both():
    index = index_of(
        ranking_of("{Ida Brandt} met {Ida Holm}.", "{Red|Ida Brandt} left {Red|Ida Holm} and {Ida|Ida Holm}.")
    )
    assert [(entry.sort_name, entry.see) for entry in index.entries][2:] == [("Red", ("Brandt, Ida", "Holm, Ida"))]


def test_sections_of_one_name_are_told_apart():
    index = index_of(ranking_of("## North", "### Wars", "{Oda} won.", "## South", "### Wars", "{Oda} lost."))
    assert [mention.section for mention in index.entries[0].mentions] == ["North › Wars", "South › Wars"]


def test_markup_stays_text(capsys):
    write_index(index_of(ranking_of("## [a](b) *c*", "{<img/src=x>} won.")))
    html = MarkdownIt().render(capsys.readouterr().out)
    assert "&lt;img/src=x&gt;" in html and "[a](b) *c*" in html and "<img" not in html
