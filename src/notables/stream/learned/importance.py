"""What the paper names as missing: how much a mention matters to its document.

Each figure stands beside those of the document's other capitalised names, and not of the other followed entities, so
it is the same however many entities are followed.
"""

from bisect import bisect_left

from notables.stream.learned.profile import UNKNOWN, Features, Kind, Profile
from notables.stream.learned.reading import STEM, Mention, Reading
from notables.stream.learned.vocabulary import word_list

_PLACING, _ACTING = word_list("placing"), word_list("acting")


def importance(reading: Reading, profile: Profile, mentions: list[Mention], kept: list[Mention]) -> Features:
    """``kept`` are those of the ``mentions`` that are unlikely to mean something else."""
    return {
        **_frequency(reading, profile, mentions, kept),
        **_title(reading, profile, mentions),
        **_position(reading, profile, mentions, kept),
        **_roles(reading, kept),
    }


def _frequency(reading: Reading, profile: Profile, mentions: list[Mention], kept: list[Mention]) -> Features:
    sentences = {m.sentence for m in kept}
    return {
        "mentions": len(kept),
        "all_mentions": len(mentions),
        "clean_mentions": sum(m.clean for m in mentions),
        "whole_mentions": sum(m.form.kind <= Kind.VARIANT for m in mentions),
        "adjective_share": sum(m.form.kind == Kind.ADJECTIVE for m in mentions) / len(mentions),
        "mentions_per_word": len(kept) / reading.length,
        "mentions_of_most": len(kept) / reading.most_mentions,
        "rarest_word_count": reading.stems[profile.rarest_word[:STEM]],
        "early_mentions": sum(1 / (1 + m.sentence) for m in kept),
        "all_early_mentions": sum(1 / (1 + m.sentence) for m in mentions),
        "sentences": len(sentences),
        "sentence_share": len(sentences) / (len(reading.openings) - 1),
        "names": len(reading.runs),
        "length": reading.length,
    }


def _title(reading: Reading, profile: Profile, mentions: list[Mention]) -> Features:
    found = [m for m in mentions if m.first < reading.body]
    return {
        "in_title": bool(found) + any(m.clean for m in found),
        "title_place": found[0].first if found else UNKNOWN,
        "title_kind": min((m.form.kind for m in found), default=UNKNOWN),
        "name_in_title": sum(weight for word, weight in profile.weights if word[:STEM] in reading.title_stems),
        "names_in_title": bisect_left(reading.runs, reading.body),
        "title_length": reading.body,
    }


def _position(reading: Reading, profile: Profile, mentions: list[Mention], kept: list[Mention]) -> Features:
    body, title = reading.body, reading.title_stems
    in_text = [m for m in kept if m.first >= body] or kept
    first, lead_end = in_text[0], body + len(reading.sentence_words(1))
    runs_in_title = bisect_left(reading.runs, body)
    return {
        "name_in_lead": sum(weight for word, weight in profile.weights if word[:STEM] in reading.lead_stems),
        "names_in_lead": bisect_left(reading.runs, lead_end) - runs_in_title,
        "lead_length": lead_end - body,
        "first_word": first.first - body,
        "first_of_any": next((m.first - body for m in mentions if m.first >= body), UNKNOWN),
        "first_share": (first.first - body) / reading.length,
        "first_sentence": first.sentence,
        "first_paragraph": bisect_left(reading.paragraphs, reading.starts[first.first] + 1),
        "second_word": in_text[1].first - body if len(in_text) > 1 else UNKNOWN,
        "last_share": (kept[-1].first - body) / reading.length,
        "names_before": bisect_left(reading.runs, first.first) - runs_in_title,
        "title_words_before": bisect_left(reading.title_words_told, first.first) / (len(title) or 1),
        "sentence_like_title": reading.like_title(first.sentence),
        "first_extended": first.extended,
        "first_kind": first.form.kind,
        "first_before_comma": "," in reading.gap(first.last + 1),
        "first_as_place": reading.words[first.first - 1] in _PLACING,
    }


def _roles(reading: Reading, kept: list[Mention]) -> Features:
    """The words before and after the mentions: prefixes and suffixes, for all entities at once."""
    before = [reading.words[m.first - 1] if m.first not in reading.opens else "" for m in kept]
    after = [reading.words[m.last + 1] if m.last + 1 not in reading.opens else "" for m in kept]
    return {
        "as_place": sum(word in _PLACING for word in before) / len(kept),
        "after_comma": sum("," in reading.gap(m.first) for m in kept) / len(kept),
        "after_the": before.count("the") / len(kept),
        "after_of": before.count("of") / len(kept),
        "opening": before.count(""),
        "acting": sum(word in _ACTING or word.endswith("ed") for word in after),
        "possessing": after.count("s"),
    }
