import pytest

from notables.names.titles import is_numeral, split_title


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("King Louis XIV of France", "King"),
        ("French Prime Minister Guy Mollet", "French Prime Minister"),
        ("Vice-President Ida Brandt", "Vice-President"),
        ("Shah Ismail Safavi", "Shah"),
        ("Ada King", ""),
        ("Tom King Jr.", ""),
        ("Ahmad Shah Durrani", ""),
        ("Shah Jahan", ""),
        ("Duke of Guise", ""),
        ("Marquis de Sade", ""),
        ("Mary, Queen of Scots", ""),
    ],
)
def test_only_leading_titles_are_cut_off(written, title):
    assert split_title(written) == (title, written.removeprefix(title).strip())


def test_regnal_numbers():
    assert [word for word in ["XIV", "I", "XLII", "IIII", "Li", "", "MI"] if is_numeral(word)] == ["XIV", "I", "XLII"]
