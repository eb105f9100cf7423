import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from notables import InputError
from notables.stream import score_run
from notables.stream.runs import read_judgments, read_run

JUDGED = [
    ("100", "A", 2),
    ("200", "A", 2),
    ("300", "A", 2),
    ("300", "A", 1),
    ("400", "A", -1),
    ("500", "A", 2),
    ("100", "B", 2),
]
RUN = [("100", "A", 900), ("100", "A", 10), ("200", "A", 50), ("300", "A", 600), ("400", "A", 51), ("600", "A", 999)]


@pytest.fixture
def files(tmp_path):
    (tmp_path / "run").write_text("#{}\n" + "".join(f"t s 1000000{d}-x {e} {s}\n" for d, e, s in RUN))
    (tmp_path / "judged").write_text("".join(f"t\ts\t1000000{d}-x\t{e}\t1000\t{r}\t1\n" for d, e, r in JUDGED))
    return tmp_path / "run", tmp_path / "judged"


def test_the_tracks_rules_by_hand(files):
    central, relevant = score_run(*files).levels.values()
    assert [point.cut_off for point in central.pooled] == list(range(0, 1000, 50))
    # At 0: two right, two wrong (one assessor of 300 said "relevant"), two missed. 600 is unjudged.
    assert central.pooled[0] == approx((0, 2 / 4, 2 / 4, 1 / 2, (2 / 8 + 0.5) / 1.5, (2 / 6 + 0.5) / 1.5))
    # A score of 50 is not above 50, and one of 51 is.
    assert central.pooled[1][:3] == approx((50, 1 / 3, 1 / 4))
    assert central.macro[0][1:4] == approx((2 / 4 / 2, 2 / 3 / 2, 4 / 7 / 2))
    assert relevant.pooled[0][1:3] == approx((3 / 4, 3 / 5))


def test_unjudged_pairs_as_wrong_and_a_start_time(files):
    assert score_run(*files, unjudged_wrong=True).levels["central"].pooled[0].precision == approx(2 / 5)
    assert score_run(*files, since=1000000200).levels["central"].pooled[0][1:3] == approx((1 / 3, 1 / 2))


def test_utility_has_a_floor(files):
    files[0].write_text("".join(f"t s other{number} A 1000\n" for number in range(99)))
    assert score_run(*files, unjudged_wrong=True).levels["central"].pooled[0][4:] == (0, 0)


def test_the_table_by_entity_names_the_best_run_and_the_plot_is_drawn(cli, files, tmp_path):
    (other := tmp_path / "other").write_text("t s 1000000100-x B 7\n")
    options = ["--judgments", files[1], "--by-entity", "--format", "jsonl", "--plot", tmp_path / "plot.svg"]
    rows = map(json.loads, cli("stream", "score", files[0], other, *options).stdout.splitlines())
    assert [(row["entity"], row["central"], row["central runs"]) for row in rows] == [
        ("B", 1, [str(other)]),
        ("A", approx(4 / 7), [str(files[0])]),
    ]
    assert "Scaled utility, central+relevant" in (tmp_path / "plot.svg").read_text()


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff# by us\r\n\r\nt  s  d  Tom_King,_Jr.  1000  2  1\r\n",
        "t\ts\td\thttp://en.wikipedia.org/wiki/Tom_King%2C_Jr.\t1000\t2.0\n",
        'team,system,d,"Tom_King,_Jr.",1000,"2",1\n',
        "Our labels\nStream ID;Entity;Rating\nd;Tom King, Jr.;Central\n",
    ],
)
def test_judgments_as_people_save_them(tmp_path, text):
    (tmp_path / "judged").write_text(text, "utf-8")
    assert read_judgments(tmp_path / "judged") == {("d", "Tom_King,_Jr."): 2}


@pytest.mark.parametrize(
    ("which", "text", "message"),
    [
        (0, "#{}\nt s d A 0.7\n", "run:2: the score '0.7' is not a whole number"),
        (0, "t s d A 1001\n", "run:1: the score"),
        (0, "t s d A\n", "run:1: a row needs the columns team system stream_id entity score"),
        (1, "t s d A 1000 3 1\n", "judged:1: the rating '3'"),
        (1, "document,entity,rating\nTotal,,2\n", "judged:2: the row has no entity"),
        (1, "#{}\n", "holds no judgments"),
    ],
)
def test_a_bad_row_is_located(files, which, text, message):
    files[which].write_text(text)
    with pytest.raises(InputError, match=message):
        score_run(*files)


@given(
    st.lists(
        st.sampled_from(["t", "entity", "score", "id", " ", "\t", "\n", "\r", ",", '"', "#", "5", "-", "\0"]),
        max_size=30,
    )
)
def test_any_run_file_is_read_or_refused(tmp_path_factory, pieces):
    (path := tmp_path_factory.getbasetemp() / "fuzzed").write_text("".join(pieces))
    with suppress(InputError):
        assert all(0 <= score <= 1000 for _, _, score in read_run(path))


def test_the_tracks_judgments_as_a_run_find_every_central_pair(data):
    judgments = data / "kba2012" / "judgments.txt.gz"
    score = score_run(judgments, judgments)
    assert (len(score.levels["central+relevant"].entities), score.best().recall) == (29, 1)
    assert 0.2 < score.best().precision < 0.5
