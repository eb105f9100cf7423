"""What the paper names as missing: how much a mention matters to its document.

Each figure stands beside those of the document's other capitalised names, and not of the other followed entities, so
it is the same however many entities are followed.
"""

import numpy as np

from notables.stream.learned.arrays import Groups, members
from notables.stream.learned.forms import FormKind
from notables.stream.learned.mentions import CandidatePairs
from notables.stream.learned.profiles import Features, Profiles
from notables.stream.learned.reading import NewsBatch
from notables.stream.learned.vocabulary import word_list
from notables.stream.learned.words import word_set

_ACTING = word_set(word_list("acting"))


def importance(reading: NewsBatch, profiles: Profiles, found: CandidatePairs) -> Features:
    return {**_frequency(reading, found), **_position(reading, found), **_name_words(reading, profiles, found)}


def _frequency(reading: NewsBatch, found: CandidatePairs) -> Features:
    m, kept, groups, document = found.mentions, found.kept, found.groups, found.document
    count, length = groups.sum(kept), np.maximum(reading.end - reading.body, 1)[document]
    sentence, after = reading.sentence(m.first), m.last + 1
    sentences = 1 + np.diff(reading.opening_places.searchsorted([reading.body, reading.end]), axis=0)[0]
    in_new_sentence = (np.diff(sentence[kept], prepend=-1) != 0) | (np.diff(m.pair[kept], prepend=-1) != 0)
    ends_in_ed = (reading.letters[reading.ends[after] - 2] == ord("e")) & (
        reading.letters[reading.ends[after] - 1] == ord("d")
    )
    return {
        "mentions": count,
        "all_mentions": groups.sum(),
        "adjective_share": groups.sum(m.kind == FormKind.ADJECTIVE) / groups.sum(),
        "mentions_per_word": count / length,
        "mentions_of_most": count / reading.most_mentions[document],
        "early_mentions": groups.sum(kept / (1 + sentence)),
        "all_early_mentions": groups.sum(1 / (1 + sentence)),
        "sentence_share": groups.where(kept).sum(in_new_sentence) / sentences[document],
        "opening": groups.sum(kept & reading.opens[m.first]),
        "acting": groups.sum(kept & ~reading.opens[after] & (ends_in_ed | _ACTING.has(reading.hashes[after]))),
        "names": np.diff(reading.runs.searchsorted(reading.bounds[::2]))[document],
        "length": length,
    }


def _position(reading: NewsBatch, found: CandidatePairs) -> Features:
    m, kept, groups = found.mentions, found.kept, found.groups
    start, body = reading.start[found.document], reading.body[found.document]
    length, in_body = np.maximum(reading.end[found.document] - body, 1), m.first >= body[groups.of_rows]
    first = np.where(groups.any(kept & in_body), groups.first(kept & in_body), groups.first(kept)).astype(int)
    place, in_title = m.first[first], groups.where(~in_body)
    return {
        "first_word": place - body,
        "first_of_any": groups.where(in_body).min(m.first[in_body]) - body,
        "first_share": (place - body) / length,
        "first_sentence": reading.sentence(place),
        "first_kind": m.kind[first],
        "last_share": (groups.where(kept).max(m.first[kept]) - body) / length,
        "names_before": reading.runs.searchsorted(place) - reading.runs.searchsorted(body),
        "title_place": in_title.min(m.first[~in_body]) - start,
        "title_kind": in_title.min(m.kind[~in_body]),
        "title_length": body - start,
    }


def _name_words(reading: NewsBatch, profiles: Profiles, found: CandidatePairs) -> Features:
    """How much of the name's words the title, the first sentence, the best mention and the document have."""
    pair, rows = members(profiles.name.entity, found.entity)
    stem, groups, document = profiles.name.stem[rows], Groups(pair, found.size), found.document[pair]
    # Where the text mostly means someone else by a surname, that word says nothing of this bearer.
    lost = found.lost_surname[pair] & (profiles.name.word[rows] == profiles.last_name[found.entity[pair]])
    share = profiles.name.rarity[rows] * ~lost
    start, body, end = reading.start[document], reading.body[document], reading.end[document]
    lead_end = np.minimum(reading.opening_places.take(reading.opening_places.searchsorted(body) + 1, mode="clip"), end)
    count = reading.stems.count(stem, start, end)
    rarest = (share == groups.max(share)[pair]) & (share > 0)
    return {
        "rarest_word_count": groups.where(rarest).max(count[rarest], 0),
        "name_in_document": groups.sum(share * (count > 0)),
        "name_in_title": groups.sum(share * (reading.stems.count(stem, start, body) > 0)),
        "name_in_lead": groups.sum(share * (reading.stems.count(stem, body, lead_end) > 0)),
        "form_share": groups.sum(share * (reading.stems.count(stem, found.first[pair], found.last[pair] + 1) > 0)),
    }
