"""What speaks for a dated clause as a key event: its date, its place, its people, its words and its other tellings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from math import exp, log, log1p
from operator import ior
from statistics import median

from notables.dates import WorkDates
from notables.dates.events import CUES, Title, stems_of
from notables.dates.marks import OPENING
from notables.pipeline.chronicle import Chronicle
from notables.records import Ranking, Topic
from notables.timeline.candidates import Candidate
from notables.timeline.emphasis import WordEmphasis, YearEmphasis, lead_sentences
from notables.timeline.famous import evidence_of_fame
from notables.timeline.renown import renown

NEIGHBOURS = 4
"""So many dates on each side show where the story is."""

_LIFE = stems_of(" ".join(CUES["birth"] | CUES["marriage"] | CUES["death"]))
_OF_TITLES = ("accession", "downfall", "war", "founding", "comment", "birth", "travel")
_ENDS = stems_of(" ".join(CUES["violent_end"]))
_WORD = re.compile(r"[\w-]+")
_NAME = re.compile(r" [A-Z]\w+")
_CAPITALS = re.compile(r" [A-Z][a-z]+ (?:of (?:the )?)?[A-Z][a-z]+")

Evidence = dict[str, float]


def gather_evidence(ranking: Ranking, chronicle: Chronicle, candidates: Sequence[Candidate]) -> list[Evidence]:
    """The same features for each candidate, of which there is one for each telling of the chronicle.

    Scorers that users have stored refer to the features by these names.
    """
    topic, dates, stems, lead = ranking.topic, chronicle.dates, chronicle.stems, lead_sentences(ranking.topic)
    years, words = YearEmphasis(topic, dates, lead), WordEmphasis(chronicle, candidates, lead)
    parts = (
        (_of_date(candidate, dates) for candidate in candidates),
        map(years.evidence, candidates),
        map(words.evidence, candidates),
        chronicle.episodes.evidence,
        _of_renown(candidates, stems),
        evidence_of_fame(chronicle, candidates),
        _of_wording(chronicle, candidates),
        _of_place(topic, candidates, lead),
        _of_order([candidate.date.first for candidate in candidates]),
        _of_event(topic, candidates, lead),
        _of_people(ranking, candidates),
    )
    return [reduce(ior, row, {}) for row in zip(*parts, strict=True)]


def with_title(evidence: Evidence, title: Title) -> Evidence:
    """The evidence of a candidate, with what its title shows."""
    words = title.text.split()
    names = sum(word[0].isupper() for word in words[1:])
    return evidence | {
        "title_is_sure": title.sureness,
        "title_is_quoted": not title.sureness,
        "title_leans": title.leans,
        "title_words": min(len(words), 9),
        "title_names": min(names, 3),
        "title_has_a_name": names > 0,
        "title_downfall_of_a_leader": (title.head in CUES["downfall"]) * evidence["best_rank"],
        "title_accession_of_a_leader": (title.head in CUES["accession"]) * evidence["best_rank"],
        **{f"title_{kind}": title.head in CUES[kind] for kind in _OF_TITLES},
    }


def stress(evidence: Evidence) -> float:
    """How many times over a clause counts for what key events of books are too few to teach a scorer.

    That is the day of a chapter's subject, of a landmark, or of an end with which a paragraph closes in a work that
    seldom gives days; a day or a named event at a place that is famous for that year; and the birth, marriage or death
    of a biography's hero. What came long after the story, such as the verdict of a later writer, counts less.
    """
    of_the_day = evidence["to_the_day"] * (1.6 * evidence["heading_subject"] ** 3 + evidence["landmark"])
    of_the_day += (
        1.3 * evidence["to_the_day"] * evidence["ending"] * evidence["ends_paragraph"] * (1 - evidence["days"])
    )
    of_the_place = 0.35 * evidence["renown_of_place"] * max(evidence["to_the_day"], evidence["named"])
    return exp(of_the_day + of_the_place + evidence["of_the_heros_life"] - evidence["long_after"])


def _of_date(candidate: Candidate, dates: WorkDates) -> Evidence:
    date, text = candidate.date, candidate.text
    lead_up = text[max(0, date.start - 200) : date.start]
    before = "".join(lead_up[-20:].lower().split()[-1:])
    return {
        "exact": date.exact,
        "to_the_month": date.month is not None,
        "to_the_day": date.day is not None,
        "range": date.exact and date.first != date.last,
        "years_covered": log1p(abs(date.last - date.first)),
        "circa": date.circa,
        "carried": date.carried,
        "relative": date.relative,
        "dated_elsewhere": date.end == 0,
        "in_passing": not date.told,
        "in_brackets": lead_up.rfind("(") > lead_up.rfind(")"),
        "opens_sentence": date.start <= OPENING,
        "dates_the_clause": before in ("", "in", "on", "between", "from", "during"),
        "dates_something_else": before in ("since", "until", "till", "before", "after", "to"),
        "dates_a_state": before == "by",
        "dates_a_noun": before in ("of", "the"),
        "dates": log(len(dates.dates[candidate.sentence]) or 1),
        "later_clause": candidate.telling.start > 0,
    }


def _of_renown(candidates: Sequence[Candidate], stems: Sequence[frozenset[str]]) -> Iterator[Evidence]:
    years = defaultdict(set)
    for candidate in candidates:
        for stem in candidate.telling.stems:
            years[stem].add(candidate.date.first)
    for candidate in candidates:
        own, following = candidate.telling.stems, stems[min(candidate.sentence + 1, len(stems) - 1)]
        names = stems_of(" ".join(_NAME.findall(candidate.text, candidate.telling.start, candidate.telling.end)))
        names -= stems_of(" ".join(item.mention.name for item in candidate.named))
        yield renown(candidate.date.first, own, following, frozenset(s for s in names if len(years[s]) == 1))


def _of_wording(chronicle: Chronicle, candidates: Sequence[Candidate]) -> Iterator[Evidence]:
    topic = chronicle.topic
    phrases = Counter(_CAPITALS.findall(" " + " ".join(sentence.text for sentence in topic.sentences)))
    for candidate in candidates:
        telling = candidate.telling
        clause = candidate.text[telling.start : telling.end]
        written = _WORD.findall(clause)
        words, own_phrases = set(map(str.lower, written)), _CAPITALS.findall(clause)
        yield {
            **{kind: not words.isdisjoint(cues) for kind, cues in CUES.items()},
            "words": log1p(len(words)),
            "capitals": log1p(sum(map(str.istitle, written[1:]))),
            "numbers": sum(map(str.isdigit, written)),
            "phrases": len(own_phrases),
            "phrase_used": log1p(max(map(phrases.__getitem__, own_phrases), default=0)),
            "links": sum(telling.start <= link.start < telling.end for link in topic.sentences[telling.sentence].links),
            "stands_alone": chronicle.stands_alone(telling),
        }


def _of_place(topic: Topic, candidates: Sequence[Candidate], lead: set[int]) -> Iterator[Evidence]:
    sentences = topic.sentences
    ends = {sentence.section: number for number, sentence in enumerate(sentences)}
    sizes = Counter(sentence.section for sentence in sentences)
    paragraphs = Counter((sentence.section, sentence.paragraph) for sentence in sentences)
    dated = Counter(sentences[candidate.sentence].section for candidate in candidates)
    passed: Counter[int] = Counter()
    numbers = [-1, *(candidate.sentence for candidate in candidates), len(sentences)]
    latest: dict[int, int] = {}
    days = sum(candidate.date.day is not None for candidate in candidates)
    for previous, candidate, following in zip(numbers, candidates, numbers[2:], strict=False):
        number, sentence = candidate.sentence, sentences[candidate.sentence]
        section, year = sentence.section, candidate.date.first
        yield {
            "in_lead": number in lead,
            "opens_paragraph": sentence.offset == 0,
            "ends_paragraph": number + 1 == len(sentences) or sentences[number + 1].offset == 0,
            "paragraph_length": log(paragraphs[section, sentence.paragraph]),
            "sentences_into_section": log(sizes[section] - (ends[section] - number)),
            "sentences_to_section_end": log1p(ends[section] - number),
            "dates_into_section": log1p(passed[section]),
            "dates_in_section": log(dated[section]),
            "section_level": topic.sections[section].level,
            "place_in_work": number / len(sentences),
            "room_before": log1p(number - previous),
            "room_after": log1p(following - number),
            "steps_back": log1p(max(0, latest.get(section, year) - year)),
            "dates_in_work": log(len(candidates)),
            "days": days / len(candidates),
            "dated_share": len(candidates) / len(sentences),
        }
        passed[section] += 1
        latest[section] = year


def _of_order(years: Sequence[int]) -> Iterator[Evidence]:
    """Whether each year keeps to the run of the story, or is that of a comparison with another age."""
    for at, year in enumerate(years):
        around = [*years[max(0, at - NEIGHBOURS) : at], *years[at + 1 : at + NEIGHBOURS + 1]] or [year]
        middle, gaps = median(around), [abs(other - year) for other in around]
        spread = 2 + median(abs(other - middle) for other in around)
        yield {
            "off_the_story": log1p(median(gaps) / spread),
            "off_the_nearest": log1p(min(gaps) / spread),
            "in_order": 0 < at < len(years) - 1 and years[at - 1] <= year <= years[at + 1],
        }


def _of_event(topic: Topic, candidates: Sequence[Candidate], lead: set[int]) -> Iterator[Evidence]:
    headings = " ".join(section.title.lower() for section in topic.sections)
    of_event = {}
    for event in {candidate.event.id: candidate.event for candidate in candidates}.values():
        told = [telling.sentence for telling in event.tellings]
        of_event[event.id] = {
            "tellings": log(len(told)),
            "recalled": log1p(len(event.recalled_in)),
            "sections": log(len({topic.sentences[number].section for number in (*told, *event.recalled_in)})),
            "told_in_lead": not lead.isdisjoint((*told, *event.recalled_in)),
            "name_in_headings": bool(event.name) and event.name.lower() in headings,
        }
    for candidate in candidates:
        name = candidate.telling.name
        yield {**of_event[candidate.event.id], "named": bool(name), "named_war": bool(name and not name.brief)}


def _of_people(ranking: Ranking, candidates: Sequence[Candidate]) -> Iterator[Evidence]:
    together = Counter((person, c.date.first) for c in candidates for person in c.telling.people)
    first_named = {s.id: s.mentions[0].sentence for s in ranking.topic.name_sets if s.mentions}
    seen: set[str] = set()
    mentions = sum(person.mentions for person in ranking.people)
    hero = max(ranking.people, key=lambda person: person.mentions, default=None)
    for candidate in candidates:
        date, ids = candidate.date, candidate.telling.people
        named = [item for item in candidate.named if item.person.id in ids]
        people = [item.person for item in named]
        gaps = (max(date.start - item.mention.end, item.mention.start - date.end, 0) for item in named)
        new = (person.mentions for person in people if first_named[person.id] >= candidate.sentence - 2)
        meant = ids or [item.person.id for item in candidate.named]
        is_hero = hero and (hero.id in meant or hero.name == candidate.refers_to)
        heros_share = min(1, 5 * hero.mentions / mentions) if hero and is_hero else 0
        yield {
            "of_the_hero": heros_share,
            "of_the_heros_life": heros_share * (not _LIFE.isdisjoint(candidate.telling.stems)),
            "names_someone": bool(people),
            "people": log1p(len(ids)),
            "best_score": max((person.score for person in people), default=0),
            "best_rank": max((person.rank**-0.5 for person in people), default=0),
            "end_of_a_leader": max((p.score for p in people), default=0) * bool(_ENDS & candidate.telling.stems),
            "most_mentions": log1p(max((person.mentions for person in people), default=0)),
            "someone_selected": any(person.selected for person in people),
            "name_near_date": max((1 / (1 + gap / 30) for gap in gaps), default=0),
            "titled": any(item.mention.title for item in named),
            "full_name": any(" " in item.mention.name for item in named),
            "person_and_year_told": log(max((together[person, date.first] for person in ids), default=1)),
            "brings_someone_in": not seen.issuperset(ids),
            "first_names_someone": log1p(max(new, default=0)),
        }
        seen.update(ids)
