import pytest

from notables.errors import InputError
from notables.pipeline.labels import read_labels


@pytest.mark.parametrize(
    "text",
    [
        "Oda\tQueen Oda|Oda, Countess of Mark\tOda\nBruno\tBruno\t-\n",
        'Oda\t"Queen Oda | Oda, Countess of Mark"\tOda\ta note\r\n\t\t\r\nBruno\tBruno|\t\r\n',
        "Oda\tQueen Oda|Oda, Countess of Mark\tOda\rBruno\tBruno\t–",
    ],
)
def test_labels_as_spreadsheets_save_them(tmp_path, text):
    (tmp_path / "a.tsv").write_bytes(text.encode())
    labels = [(label.names, label.listed) for label in read_labels(tmp_path / "a.tsv")]
    assert labels == [(("Oda", "Oda, Countess of Mark"), True), (("Bruno",), False)]


@pytest.mark.parametrize("line", ["Bruno,Bruno,-", "Bruno\t-\tBruno"])
def test_a_line_without_names_is_located(tmp_path, line):
    (tmp_path / "a.tsv").write_text(f"Oda\tOda\n{line}\n")
    with pytest.raises(InputError, match=r"a\.tsv:2: expected a person, a tab"):
        list(read_labels(tmp_path / "a.tsv"))
