"""The logs of the TREC Session track, 2011 to 2014."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from notables import files
from notables.errors import InputError
from notables.files import Source
from notables.report import Report
from notables.session.fields import identifier
from notables.session.records import Click, Document, History, Turn

MAX_DEPTH = 50
ID_TAGS = ("clueweb09id", "clueweb12id", "docno", "docid")
_LINE = " line"  # No attribute of the file can have this name.
_DAY = 24 * 3600


def read_track_xml(source: Source, report: Report) -> Iterator[History]:
    seen: set[str] = set()
    for session in _sessions(source):
        try:
            number = identifier(session.get("num"), "num of the <session>")
        except ValueError as error:
            raise InputError(source, str(error), _line(session)) from None
        if number in seen:
            raise InputError(source, f"session {number} stands twice", _line(session))
        seen.add(number)
        if (current := session.find("currentquery")) is None:
            report.count("sessions without a current query")
            continue
        earlier: list[Turn] = []
        for interaction in session.iterfind("interaction"):
            turn = Turn(_text(interaction, "query"))
            # From 2013 on, a further page of results is an interaction of its own.
            if interaction.get("type") == "page" and earlier and turn.query in ("", earlier[-1].query):
                turn = earlier.pop()
            earlier.append(_with_page(turn, interaction, source, report))
        topic = session.find("topic[@num]")
        yield History(
            number,
            (*earlier, Turn(_text(current, "query", "."))),
            topic="" if topic is None else topic.attrib["num"].strip(),
            subject=_text(session, "topic/subject", "topic/title"),
            narrative=_text(session, "topic/narr", "topic/desc"),
        )


def unshown_click(target: int | str, source: Source, line: int, report: Report) -> None:
    what = f"rank {target}" if isinstance(target, int) else repr(target)
    report.skip(InputError(source, f"a click on {what}, which was not shown", line), "clicks skipped")


def _with_page(turn: Turn, interaction: Element, source: Source, report: Report) -> Turn:
    results, clicks = list(turn.results), list(turn.clicks)
    before = {result.id: position for position, result in enumerate(results) if result.id}
    positions: dict[int | str, int] = {}
    for place, result in enumerate(interaction.iterfind("results/result"), 1):
        # A result from outside the collection has no id, but its snippet was still read.
        document = Document(_text(result, *ID_TAGS), _text(result, "snippet"), _text(result, "title"))
        # The second page of results starts at rank 11.
        rank = _rank(result.get("rank", str(place)), result, source)
        positions[rank] = positions[document.id] = before.get(document.id, len(results))
        if document.id not in before:
            results.append(document)
    for click in interaction.iterfind("clicked/click"):
        target: int | str = _text(click, *ID_TAGS)
        if not target or target not in positions:
            target = _rank(_text(click, "rank"), click, source)
        if target in positions:
            clicks.append(Click(positions[target], _dwell(click)))
        else:
            unshown_click(target, source, _line(click), report)
    return Turn(turn.query, tuple(results), tuple(clicks))


def _rank(text: str, element: Element, source: Source) -> int:
    try:
        return int(text)
    except ValueError:
        raise InputError(source, f"{text[:60]!r} is not a rank", _line(element)) from None


def _dwell(click: Element) -> float | None:
    """Times are "15:08:37.09" until 2012, and seconds since the session began after that."""
    start, end = click.get("starttime", ""), click.get("endtime", "")
    try:
        seconds = _seconds(end) - _seconds(start)
    except ValueError:
        return None
    if ":" in end and seconds < -_DAY / 2:  # Past midnight.
        seconds += _DAY
    return seconds if 0 <= seconds < _DAY else None


def _seconds(time: str) -> float:
    return sum(float(part) * 60.0**place for place, part in enumerate(reversed(time.split(":", 2))))


def _text(element: Element, *paths: str) -> str:
    """The text at the first of the paths that has any."""
    found = ("".join(child.itertext()).strip() for path in paths for child in element.iterfind(path))
    return next(filter(None, found), "")


def _line(element: Element) -> int:
    return int(element.attrib[_LINE])


def _sessions(source: Source) -> Iterator[Element]:
    """Each <session> as it ends. Expat is used directly since ElementTree keeps no line numbers."""
    parser, builder = expat.ParserCreate(), TreeBuilder()
    ended: list[Element] = []
    depth = size = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > MAX_DEPTH:
            raise InputError(source, f"elements nested more than {MAX_DEPTH} deep", parser.CurrentLineNumber)
        builder.start(tag.lower(), {**attributes, _LINE: str(parser.CurrentLineNumber)})

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        if (element := builder.end(tag.lower())).tag == "session":
            ended.append(element)

    def refuse_entity(name: str, *_: object) -> None:
        raise InputError(source, f"the XML entity {name!r} is not expanded; write its text", parser.CurrentLineNumber)

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, builder.data
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse_entity
    with files.open_bytes(source) as stream:
        while True:
            piece = stream.read(1 << 20)
            try:
                parser.Parse(piece, not piece)
            except expat.ExpatError as error:
                raise InputError(source, f"malformed XML: {expat.ErrorString(error.code)}", error.lineno) from None
            except (LookupError, ValueError):  # Expat's two ways to refuse a declared encoding.
                raise InputError(source, "an encoding that cannot be read; save it as UTF-8", 1) from None
            if (size := 0 if ended else size + len(piece)) > files.MAX_TEXT_BYTES:
                raise InputError(source, f"a session of more than {files.MAX_TEXT_BYTES >> 20} MB")
            for session in ended:
                yield session
                session.clear()
            ended.clear()
            if not piece:
                return
