"""Choosing one description for each person, among all that the text says of them."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from notables.dates import dates_of
from notables.dates.lives import LONGEST_LIFE
from notables.dates.record import Date
from notables.names.parts import parse
from notables.names.sex import sex_of_title
from notables.names.titles import split_title
from notables.people.chains import resolve_pronouns
from notables.people.company import companions
from notables.people.descriptions import years
from notables.people.descriptions.claims import BECOMES, DEFINITION, STATEMENT, TITLE, Claim, claims_at
from notables.people.descriptions.relatives import relatives_of
from notables.people.descriptions.roles import LISTS, Role, Standing, read_role
from notables.people.lives import Life, birth_and_death, life_of
from notables.people.referents import find_referents
from notables.people.sureness import DOUBTFUL, LIKELY, SURE, USUAL, Sureness, sex_of_person
from notables.records import Mention, NameSet, Topic
from notables.text import fold

ONLY_NAMED = "mentioned"
"""Starts a description that says only when, or with whom, the text names the person."""
PREFERENCE = {Standing.RANK: 1, Standing.CALLING: 3, Standing.OFFICE: 3, Standing.HIGH_OFFICE: 6, Standing.THRONE: 20}
"""One who was called both a colonel and a king is described as a king, unless that is said far more seldom."""
OVER_KINGS, OVER_UNSURE = 1.5, 3
"""The further preference for an emperor, and for a role that is said of a name which can mean nobody else."""
ENOUGH = 0.5
"""The least weight of a role."""
MENTIONS_A_WEIGHT, MENTIONS_A_RANK = 20, 10
"""Someone who is named often needs more weight, since a few of the mentions are sure to mean a namesake. One clear
statement is always enough, except for a mere rank: a single "Colonel" does not say who Monk was."""
MENTIONS_AN_IMPLIED = 80
WELL_KNOWN = 100
"""Of someone who is named so often, one remark that he "was a great traveller" does not say who he was."""
SHORT_NAME = 0.7
"""What "the poet Waller" counts for, in someone who also has a longer name."""
FEWEST_VOTES, MAJORITY = 3, 0.8
"""A numbered ruler is a king if the sentences that name him say "the king" so often, and seldom another such word."""
PRONOUN = 0.4
"""The weight of "he became king". Such a claim dates a role, but is too unsure to give one by itself."""

_ENTHRONED = re.compile(rf"\b(?i:{'|'.join(sorted(LISTS['thrones']))})\b(?! of| [A-Z])")


def describe_people(topic: Topic) -> list[str]:
    """A description for each name set: what the text calls them, or else a relative or a companion."""
    return list(_Describer(topic).descriptions())


class _Describer:
    def __init__(self, topic: Topic) -> None:
        self.topic, self.dates, self.sureness = topic, dates_of(topic), Sureness(topic)
        self.names = {name for person in topic.name_sets for name in person.variants}
        self.bearers = Counter(person.name for person in topic.name_sets)
        by_pronoun = _by_pronoun(topic)
        self.roles = [self._best_role(at, by_pronoun[at]) for at in range(len(topic.name_sets))]
        self.tenures = [self._tenure(claims) for claims in self.roles]

    def descriptions(self) -> Iterator[str]:
        topic, relatives = self.topic, relatives_of(self.topic)
        closest: dict[str, str] = {}
        for (one, other), _ in sorted(companions(topic).items(), key=lambda pair: (pair[1], pair[0])):
            closest[one], closest[other] = other, one
        names = {person.id: person.name for person in topic.name_sets}
        for at, person in enumerate(topic.name_sets):
            yield self._description(at, relatives.get(person.id, ""), names.get(closest.get(person.id, ""), ""))

    def _description(self, at: int, relative: str, companion: str) -> str:
        person = self.topic.name_sets[at]
        life = life_of(person, self.topic, self.dates, partial(self._has_their_years, at))
        born, died = (None, None) if life and not life.is_reign else self._birth_and_death(at)
        is_reign = bool(life and life.is_reign)
        what = _wording(self.roles[at], person) or _ruler(person, self.topic, is_reign)
        last = life.last if life else died.first if died else None
        held = life[:2] if life and is_reign else self._held(at, life, last)
        if held and held[1] == last:
            lived = ""
        else:
            lived = "c. " * life.circa + years.span_text(*life[:2]) if life else years.life_text(born, died)
        if what and held:
            what += f", {years.span_text(*held, short=True)}"
        elif what and not lived and self.bearers[person.name] > 1:
            lived = _only_named("", self._deeds(at) or years.of_story(person.mentions, self.dates))
        what = what or relative
        return f"{what} ({lived})" if what and lived else what or lived or _only_named(companion, self._deeds(at))

    def _deeds(self, at: int) -> years.Span | None:
        mentions = self.topic.name_sets[at].mentions
        sure = (m for m in mentions if self.dates.dates[m.sentence] and self.sureness.of(at, m) >= USUAL)
        return years.of_deeds(sure, self.topic.sentences, self.dates, 1 + (len(mentions) >= MENTIONS_A_WEIGHT))

    def _birth_and_death(self, at: int) -> tuple[Date | None, Date | None]:
        """Neither, if their deeds lie outside those years: then it is a namesake who was born or died."""
        person = self.topic.name_sets[at]
        born, died = birth_and_death(person, self.topic, self.dates, lambda m: self.sureness.of(at, m) >= USUAL)
        if (known := born or died) and (deeds := self._deeds(at)):
            first = born.first if born else known.first - years.LIFETIME
            last = died.first if died else known.first + LONGEST_LIFE
            if not first <= deeds[0] <= deeds[1] <= last:
                return None, None
        return born, died

    def _has_their_years(self, at: int, mention: Mention) -> bool:
        """Years in brackets bring someone in, so "Philip (244–249)" is not the Philip V of other pages."""
        return self.sureness.of(at, mention) >= (LIKELY if _is_numbered(self.topic.name_sets[at]) else USUAL)

    def _best_role(self, at: int, by_pronoun: list[Claim]) -> list[Claim]:
        """The claims to the role that describes this person best; none if no role is attested well enough."""
        person = self.topic.name_sets[at]
        claims: dict[str, list[Claim]] = defaultdict(list)
        implied: dict[str, list[Claim]] = defaultdict(list)
        for claim in self._claims(at):
            (implied if claim.is_implied else claims)[claim.role.head].append(claim)
        for claim in by_pronoun:
            if claim.role.head in claims:
                claims[claim.role.head].append(claim)
        sex = sex_of_person(person) if claims else ""
        for head in list(claims):  # A vice-president who went on to be president is not described as the first.
            if (last := re.split("[ -]", head)[-1]) != head and last in claims and head.startswith(("vice", "crown")):
                del claims[head]
        fitting = [own for head, own in claims.items() if not sex or sex_of_title(head) in ("", sex)]
        scores = [_score(own, person) for own in fitting]
        if any(scores):
            return fitting[scores.index(max(scores))]
        enough = (own for own in implied.values() if sum(claim.weight for claim in own) >= _implied_needs(own, person))
        return max(enough, key=lambda own: own[0].role.standing, default=[])

    def _claims(self, at: int) -> Iterator[Claim]:
        """What is said at those of a person's mentions that are not in doubt, and in the work's title."""
        person = self.topic.name_sets[at]
        for mention in person.mentions:
            for claim in claims_at(self.topic.sentences[mention.sentence].text, mention):
                sureness, role = self.sureness.of(at, mention), claim.role
                # Charles I was a prince first, but that is not who he is.
                is_early = _is_numbered(person) and (role.is_bare or not parse(mention.name).numbers)
                if (
                    sureness <= DOUBTFUL
                    or self._is_anothers(role, person)
                    or (is_early and role.standing < Standing.THRONE)
                ):
                    continue
                is_slight = claim.weight == TITLE and not self.sureness.is_full(at, mention.name)
                weight = claim.weight * sureness * (SHORT_NAME if is_slight else 1)
                yield claim._replace(weight=weight, is_sure=sureness == SURE)
        title = self.topic.name
        if (styled := split_title(title))[1] in person.variants and (office := read_role(styled[0], 0)):
            yield Claim(office, DEFINITION, 0)
        for name in (name for name in person.variants if " " in name and f"{name}, " in title):
            mention = Mention(0, title.index(name), title.index(name) + len(name), name, "")
            yield from (claim._replace(weight=DEFINITION) for claim in claims_at(title, mention))

    def _is_anothers(self, role: Role, person: NameSet) -> bool:
        """Whether it is someone else's name, or only says whom they served: "Quæstor of Marius"."""
        owner = role.text.partition(" of ")[2].removeprefix("the ")
        other = owner if owner and role.standing < Standing.OFFICE else role.text
        return other in self.names and other not in person.variants and not any(other in own for own in person.variants)

    def _tenure(self, claims: Sequence[Claim]) -> tuple[int | None, int | None]:
        """The earliest that the text gives, since an office is often renewed."""
        if not claims or claims[0].role.standing == Standing.CALLING:
            return None, None
        told = (years.tenure(claim, self.topic.sentences[claim.sentence].text, self.dates) for claim in claims)
        return min(((first, last) for first, last in told if first), key=lambda span: span[0], default=(None, None))

    def _held(self, at: int, life: Life | None, died: int | None) -> years.Span | None:
        """The years of their role. A throne is held until death, unless it is lost or another is seen to take it."""
        (first, last), person = self.tenures[at], self.topic.name_sets[at]
        if first is None or (life and not life.first <= first <= life.last):
            return None
        role = self.roles[at][0].role
        if last is None and role.standing == Standing.THRONE and died and 0 <= died - first < years.LIFETIME:
            sure = (mention for mention in person.mentions if self.sureness.of(at, mention) > DOUBTFUL)
            rivals = (
                t[0] for t, own in zip(self.tenures, self.roles, strict=True) if t[0] and own[0].role.head == role.head
            )
            if not years.lost_office(sure, self.topic.sentences) and not any(first < year < died for year in rivals):
                last = died
        return first, last or first


def _only_named(companion: str, span: years.Span | None) -> str:
    when = f" around {years.span_text(*span, short=True)}" if span else ""
    return f"{ONLY_NAMED}{f' with {companion}' * bool(companion)}{when}" if companion or when else ""


def _implied_needs(claims: Sequence[Claim], person: NameSet) -> float:
    """The least weight of a role that is only implied, which describes those of whom nothing is said outright."""
    if claims[0].role.standing == Standing.RANK:  # A saint is called so often; Peter the Great is not St. Peter.
        return max(ENOUGH, len(person.mentions) / MENTIONS_A_WEIGHT)
    return max(ENOUGH, min(STATEMENT, len(person.mentions) / MENTIONS_AN_IMPLIED))


def _score(claims: Sequence[Claim], person: NameSet) -> float:
    """How well one role describes a person; 0 if it is not attested well enough."""
    standing, weight = max(claim.role.standing for claim in claims), sum(claim.weight for claim in claims)
    named, is_sure = len(person.mentions), any(claim.is_sure for claim in claims)
    if any(claim.weight >= DEFINITION * LIKELY for claim in claims):
        return weight * PREFERENCE[Standing.THRONE]
    if named >= WELL_KNOWN and len(claims) == 1 and claims[0].role.text == claims[0].role.head and not claims[0].begins:
        return 0
    if standing == Standing.RANK:
        needed = named / MENTIONS_A_RANK
    elif standing == Standing.THRONE and _is_numbered(person):
        needed = 0
    else:
        is_office = standing in (Standing.OFFICE, Standing.HIGH_OFFICE)
        needed = min(TITLE if is_office and is_sure else STATEMENT, named / MENTIONS_A_WEIGHT)
    is_imperial = claims[0].role.head in ("emperor", "empress")
    preference = PREFERENCE[standing] * (OVER_KINGS if is_imperial else 1) * (OVER_UNSURE if is_sure else 1)
    return math.sqrt(weight) * preference if weight >= max(ENOUGH, needed) else 0


def _by_pronoun(topic: Topic) -> dict[int, list[Claim]]:
    """For each person, each "he became ..." that surely means them, or that goes to the one whom the work is about."""
    found = []
    for sentence, start, end, person in resolve_pronouns(topic.sentences, topic.name_sets):
        text = topic.sentences[sentence].text
        if (verb := BECOMES.match(text, end)) and (role := read_role(text, verb.end())):
            found.append((person, start, Claim(role, PRONOUN, sentence, (start, role.end))))
    referents = find_referents(topic, {claim.sentence for _, _, claim in found}) if found else {}
    claims, mentions = defaultdict(list), sum(len(person.mentions) for person in topic.name_sets)
    for person, start, claim in found:
        own = topic.name_sets[person]
        is_sure = any(referent[:2] == (start, own.name) for referent in referents.get(claim.sentence, ()))
        if is_sure or len(own.mentions) > mentions / 4:
            claims[person].append(claim)
    return claims


def _wording(claims: Sequence[Claim], person: NameSet) -> str:
    """The fullest of the well-attested wordings of one role: "Lord Protector" rather than "Protector"."""
    weights: dict[str, float] = defaultdict(float)
    for claim in claims:
        weights[claim.role.text] += claim.weight
    if not weights:
        return ""
    total, realms = sum(weights.values()), sum(weight for text, weight in weights.items() if " of " in text)

    def is_attested(text: str) -> bool:
        if " of " in text and weights[text] <= realms * 2 / 3 < total / 2:  # President of two things is "President".
            return False
        is_title = " of " in text or text.istitle()
        return " " in text and weights[text] >= (min(USUAL * STATEMENT, total / 2) if is_title else total / 3)

    text = max(weights, key=lambda text: (is_attested(text), weights[text]))
    if " " not in text and claims[0].role.standing == Standing.THRONE:
        text += _of_realm(person)
    return "" if f" {fold(text)} " in f" {fold(person.own_name)} " else text


def _is_numbered(person: NameSet) -> bool:
    parts = parse(person.own_name)
    return bool(parts.numbers) and len(parts.stems) == 1


def _of_realm(person: NameSet) -> str:
    """The " of Macedon" of a numbered ruler's name."""
    realms = (name.partition(" of ")[2] for name in person.variants if parse(name).numbers and parse(name).realm)
    return next((f" of {realm}" for realm in realms if realm), "")


def _ruler(person: NameSet, topic: Topic, is_reign: bool) -> str:
    """For one who has a regnal number or a reign, and is nowhere given a title."""
    if not is_reign and not _is_numbered(person):
        return ""
    if _is_numbered(person) and parse(person.own_name).stems[0] in LISTS["popes"] and not _of_realm(person):
        return "pope"
    texts = (topic.sentences[number].text for number in {mention.sentence for mention in person.mentions})
    words = (word.lower() for text in texts for word in _ENTHRONED.findall(text))
    sex = sex_of_person(person)
    votes = Counter(word for word in words if sex_of_title(word) in ("", sex))
    word, count = votes.most_common(1)[0] if votes else ("", 0)
    return (word if count >= max(FEWEST_VOTES, MAJORITY * votes.total()) else "ruler") + _of_realm(person)
