"""What the paper names as missing: how much a mention matters to its document.

Each figure stands beside those of the document's other capitalised names, and not of the other followed entities, so
it is the same however many entities are followed.
"""

from bisect import bisect_left

from notables.stream.learned.mentions import Found
from notables.stream.learned.profile import UNKNOWN, Features, Kind
from notables.stream.learned.reading import Reading
from notables.stream.learned.vocabulary import word_list

_ACTING = word_list("acting")


def importance(reading: Reading, found: Found) -> Features:
    return {**_frequency(reading, found), **_position(reading, found), **_title_and_lead(reading, found)}


def _frequency(reading: Reading, found: Found) -> Features:
    mentions, kept = found.mentions, found.kept
    after = (reading.words[m.last + 1] for m in kept if m.last + 1 not in reading.opens)
    return {
        "mentions": len(kept),
        "all_mentions": len(mentions),
        "adjective_share": sum(m.form.kind == Kind.ADJECTIVE for m in mentions) / len(mentions),
        "mentions_per_word": len(kept) / reading.length,
        "mentions_of_most": len(kept) / reading.most_mentions,
        "rarest_word_count": reading.stems.get(max(found.weights, key=found.weights.__getitem__, default=""), 0),
        "early_mentions": sum(1 / (1 + m.sentence) for m in kept),
        "all_early_mentions": sum(1 / (1 + m.sentence) for m in mentions),
        "sentence_share": len({m.sentence for m in kept}) / (len(reading.openings) - 1),
        "opening": sum(m.first in reading.opens for m in kept),
        "acting": sum(word in _ACTING or word.endswith("ed") for word in after),
        "names": len(reading.runs),
        "length": reading.length,
    }


def _position(reading: Reading, found: Found) -> Features:
    body = reading.body
    first = next((m for m in found.kept if m.first >= body), found.kept[0])
    return {
        "first_word": first.first - body,
        "first_of_any": next((m.first - body for m in found.mentions if m.first >= body), UNKNOWN),
        "first_share": (first.first - body) / reading.length,
        "first_sentence": first.sentence,
        "first_kind": first.form.kind,
        "last_share": (found.kept[-1].first - body) / reading.length,
        "names_before": bisect_left(reading.runs, first.first) - bisect_left(reading.runs, body),
    }


def _title_and_lead(reading: Reading, found: Found) -> Features:
    in_title = [m for m in found.mentions if m.first < reading.body]
    return {
        "title_place": in_title[0].first if in_title else UNKNOWN,
        "title_kind": min((m.form.kind for m in in_title), default=UNKNOWN),
        "title_length": reading.body,
        "name_in_title": found.share_in(reading.title_stems),
        "name_in_lead": found.share_in(reading.lead_stems),
    }
