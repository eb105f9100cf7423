import datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from notables.dates import ERAS, find_passage_dates, parse_date, read_dates
from notables.dates.calendars import weekdays
from notables.dates.record import MONTHS
from notables.records import Heading, Sentence

WORDS = """In in on from to and between the of c. about early late mid- BC B.C. AD CE ( ) r. Oda – - / , . May Feb.
December 0 00 1 7 14 31 44 99 476 1066 1914 2100 1,500 1.5 990s 1960s 0th 1st 3rd fifth century centuries millennium
million soldiers 1900-02-30 0000-00-00 ٣ ſixth İ AH A.H. AUC SH BS MDCCXII CCC nineteen ten ſix hundred
thousand oh Christmas Monday, since until had might have born who : 31st 29 99999"""
PHRASES = """years ago|two years later|the next day|the previous year|99 months earlier|ſix weeks later|some years later
|on the 31st,|the following|that summer|in the year|on 29 February|in May|In 1 BC|In 1900|of that year
|30 June – 2 May"""
PIECES = [*WORDS.split(), *PHRASES.replace("\n", "").split("|")]
TEXTS = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", " ", ""])), max_size=12).map(
    lambda pairs: "".join(piece + gap for piece, gap in pairs)
)


def assert_sound(date):
    assert date.first <= date.last and 0 not in (date.first, date.last)
    assert date.month in (None, *range(1, 13)) and date.day in (None, *range(1, 32))
    assert date.label


def assert_sound_and_in_order(text, dates):
    position = 0
    for date in dates:
        assert_sound(date)
        assert position <= date.start < date.end <= len(text)
        position = date.end


@settings(max_examples=500)
@given(st.lists(TEXTS, max_size=3))
def test_any_passage_gives_sound_dates_in_order(sentences):
    for text, dates in zip(sentences, find_passage_dates(sentences), strict=True):
        assert_sound_and_in_order(text, dates)


@settings(max_examples=500)
@given(st.lists(st.tuples(TEXTS, st.lists(TEXTS, max_size=3)), max_size=3), st.sampled_from([None, *ERAS]))
def test_any_work_gives_sound_dates_in_any_era(sections, era):
    sentences = [Sentence(text, section=n) for n, (_, texts) in enumerate(sections) for text in texts]
    work = read_dates(sentences, [Heading(0, title, 2 + len(title) % 2) for title, _ in sections], era=era)
    assert len(work.years) == len(sentences) and 0 not in work.years
    texts = [sentence.text for sentence in sentences] + [title for title, _ in sections]
    for text, dates in zip(texts, work.dates + work.headings, strict=True):
        assert_sound_and_in_order(text, dates)


@given(st.integers(100, 700), st.lists(st.integers(1, 60), min_size=3, max_size=5), st.sampled_from([1, -1]))
def test_the_direction_of_the_years_gives_their_era(start, steps, era):
    numbers = sorted(start + sum(steps[:n]) for n in range(len(steps)))[::era]
    work = read_dates([Sentence(f"In {number} they fought.") for number in numbers])
    assert work.years == tuple(era * number for number in numbers)


@given(st.dates(datetime.date(1701, 1, 1), datetime.date(2090, 1, 1)), st.integers(2, 58))
def test_days_are_counted_as_the_calendar_does(day, count):
    text = f"On {day.day} {MONTHS[day.month - 1]} {day.year} he came."
    [found] = find_passage_dates([text, f"{count} days later he left."])[1]
    assert datetime.date(found.first, found.month, found.day) == day + datetime.timedelta(count)
    assert day.weekday() in weekdays(day.year, day.month, day.day)


@settings(max_examples=500)
@given(TEXTS | st.text(max_size=30))
def test_any_cell_gives_a_sound_date_or_none(cell):
    if date := parse_date(cell):
        assert_sound(date)


@given(st.integers(-9999, 2100).filter(bool), st.integers(1, 12), st.integers(1, 28))
def test_labels_read_back(year, month, day):
    date = parse_date(f"{'-' * (year < 0)}{abs(year):04}-{month:02}-{day:02}")
    assert (date.first, date.month, date.day) == (year, month, day)
    assert parse_date(date.label)[2:] == date[2:]
