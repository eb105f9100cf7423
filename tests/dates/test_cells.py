import pytest

from notables.dates import parse_date


@pytest.mark.parametrize(
    "cell",
    [
        *("1789-07-14", "1789/7/14", "1789-07-14 00:00:00", "14/07/1789", "7/14/1789", "14.7.1789", "14-JUL-1789"),
        *("14 july 1789", "July 14th, 1789", " 14  July\n1789 ", "1789 July 14", "1789, 14 July", "14. July 1789"),
        "Tuesday, July 14, 1789",
    ],
)
def test_spellings_of_one_day(cell):
    date = parse_date(cell)
    assert (date.first, date.last, date.month, date.day) == (1789, 1789, 7, 14)


@pytest.mark.parametrize(
    ("cell", "label"),
    [
        ("9", "AD 9"),
        ("1066.0", "1066"),
        ("1,066", "1066"),
        ("1.030", "1030"),
        ("1\xa0030", "1030"),
        ("-1.200", "1200 BC"),
        ("8.72E+02", "872"),
        ("-1.00E+02", "100 BC"),
        ("1769,00", "1769"),
        ("-44", "44 BC"),
        ("−44", "44 BC"),
        ("-0044-03-15", "15 March 44 BC"),
        ("500 bc", "500 BC"),
        ("500BCE", "500 BC"),
        ("~1200", "c. 1200"),
        ("1939-09", "September 1939"),
        ("1905-06", "1905–1906"),
        ("1914-1918", "1914–1918"),
        ("5th Century", "5th century"),
        ("3/4/1900", "1900"),
        ("4/4/1900", "4 April 1900"),
    ],
)
def test_other_cells(cell, label):
    assert parse_date(cell).label == label


@pytest.mark.parametrize("cell", ["", "soon", "14 July", "0", "45000", "1.07E+03", "-1.07E+03", "Year"])
def test_cells_without_a_year(cell):
    assert parse_date(cell) is None
