"""The tree of a parsed piece of a sentence, and the phrases that can be read from it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from notables.dates.events.parsing import Parse
from notables.dates.events.tokens import Token
from notables.dates.events.vocabulary import WORDS

SUBJECTS = ("nsubj", "nsubjpass", "csubj")
OBJECTS = ("dobj", "attr", "acomp", "oprd", "dative", "xcomp", "ccomp")
AUXILIARIES = ("aux", "auxpass", "neg")

_ASIDES = frozenset(("punct", "appos", "relcl", "parataxis", "dep", "intj", "meta", "npadvmod", "preconj"))
_RELATIVE = ("who", "which", "that")
_PLURAL = ("NNS", "NNPS")


class Tree:
    """Words go by their positions. ``words`` are in lower case, and ``children`` are in order."""

    def __init__(self, tokens: Sequence[Token], parse: Parse) -> None:
        self.tokens, self.words = tokens, [token.word.lower() for token in tokens]
        self.tags, self.heads, self.relations, self.sureness = parse
        self.children: list[list[int]] = [[] for _ in tokens]
        for word, head in enumerate(self.heads):
            if word != head:
                self.children[head].append(word)
        self._phrases: dict[int, list[int]] = {}
        self._times = {word for word in range(len(tokens)) if self._heads_a_time(word)}

    def above(self, word: int) -> list[int]:
        """The word, its head, and so on to the root."""
        path = [word]
        while (head := self.heads[path[-1]]) != path[-1]:
            path.append(head)
        return path

    def child(self, word: int, *relations: str) -> int | None:
        return next((child for child in self.children[word] if self.relations[child] in relations), None)

    def is_verb(self, word: int) -> bool:
        return self.tags[word][0] == "V"

    def is_name(self, word: int) -> bool:
        return self.tags[word].startswith("NNP") and not self.is_time(word)

    def is_time(self, word: int) -> bool:
        return word in self._times

    def is_plural(self, noun: int) -> bool:
        return self.tags[noun] in _PLURAL or self.words[noun] in ("they", "them") or bool(self.child(noun, "conj"))

    def _heads_a_time(self, word: int) -> bool:
        """True at the head of a date's phrase: "in 1850", "on the morning of 3 May"."""
        if self.tokens[word].is_date:
            return True
        if self.relations[word] == "prep":
            return (inner := self.child(word, "pobj", "prep", "pcomp")) is not None and self._heads_a_time(inner)
        is_part = self.words[word] in WORDS["parts_of_times"]
        if not (is_part or self.words[word] in WORDS["times"]) or self.relations[word] in ("amod", "dobj", "compound"):
            return False
        of = self.child(word, "prep")
        return self._heads_a_time(of) if of is not None and self.words[of] == "of" else not is_part

    def phrase(self, word: int) -> list[int]:
        """The word with all that depends on it, but for dates, asides, adverbs and further clauses."""
        if word not in self._phrases:
            found = [word]
            for child in self.children[word]:
                if self._belongs(child, word):
                    found += self.phrase(child)
            self._phrases[word] = sorted(found)
        return self._phrases[word]

    def _belongs(self, child: int, head: int) -> bool:
        relation = self.relations[child]
        if relation in _ASIDES:  # "His son Theodore" and "Oda the Great" are kept, but not "Oda, the queen".
            return child > head and self.is_name(child) and not (self.is_verb(head) or "," in self.words[head:child])
        if relation != "pobj" and self.is_time(child):
            return False
        if not self.is_verb(head):
            if relation == "cc":  # It goes with what it joins, wherever the parser has hung that.
                joined = self.above(min(child + 1, len(self.words) - 1))
                return any(self.relations[word] == "conj" and not self.is_verb(word) for word in joined[:3])
            if relation == "conj":
                return not self.is_verb(child)
            return child < head or relation == "pobj" or self.words[child] == "of" or not self._follows_a_comma(child)
        if relation == "advmod":
            is_needed = self.words[child] in WORDS["needed_adverbs"] or (child > head and self._is_a_direction(child))
            return is_needed or (child == head + 1 and self.words[child] in WORDS["particles"])
        if relation == "advcl":
            return child > head and self.words[child - 1] == "to"
        if relation == "prep":  # The "ten miles from Ely" of "at Ham, ten miles from Ely" is an aside.
            return child > head and self.child(child, "npadvmod") is None
        return relation not in ("cc", "conj")

    def _follows_a_comma(self, word: int) -> bool:
        """Whether a comma stands before the word and what depends on it."""
        while self.children[word] and self.children[word][0] < word:
            word = self.children[word][0]
        return "," in self.words[word - 1 : word + 1]

    def _is_a_direction(self, adverb: int) -> bool:
        """True for the "back" of "went back to Rome", on which a phrase depends."""
        is_an_aside = self.words[adverb].endswith("ly") or self._follows_a_comma(adverb)
        return self.child(adverb, "prep") is not None and not is_an_aside

    def subject(self, verb: int) -> int | None:
        """The noun that the verb is about. "Who" means the noun before it, and a second verb shares the first's."""
        own, head, relation = self.child(verb, *SUBJECTS), self.heads[verb], self.relations[verb]
        if own is not None and self.words[own] in _RELATIVE:
            first = next(word for word in self.above(verb) if self.relations[word] != "conj")
            return self.heads[first] if self.relations[first] == "relcl" else None
        if own is not None and self.tags[own][0] == "W":
            return None
        if own is not None:
            return self._meant(own, verb)
        if self.child(verb, "expl") is not None:  # "Oda died, and there was peace."
            return None
        if relation in ("acl", "relcl"):
            return head
        if relation in ("conj", "advcl", "dep"):
            return self.subject(head) if self.is_verb(head) else head
        return None

    def earlier_object(self, verb: int) -> int | None:
        """The "poet" of "the poet whom he met"."""
        own = self.child(verb, "dobj")
        is_relative = own is not None and own < verb and self.words[own] in ("whom", *_RELATIVE)
        return self.heads[verb] if is_relative and self.relations[verb] == "relcl" else None

    def _meant(self, subject: int, verb: int) -> int:
        """In "The town held out, but it fell", "it" is the town, unless another noun of that number came between."""
        if self.words[subject] not in ("it", "they") or self.relations[verb] != "conj":
            return subject
        is_plural = self.words[subject] == "they"
        nouns = [
            word
            for word in range(subject)
            if self.relations[word] in (*SUBJECTS, "dobj") and self.is_plural(word) == is_plural
        ]
        is_sure = nouns == [self.child(self.heads[verb], *SUBJECTS)] and self.tags[nouns[0]] in ("NN", "NNP", "NNPS")
        return nouns[0] if is_sure else subject

    def verb_group(self, verb: int) -> list[int]:
        """The verb and what goes before it, as in "was not taken". A second participle shares the first's "was"."""
        own = [
            child
            for child in self.children[verb]
            if child < verb and (self.relations[child] in AUXILIARIES or self.words[child] in WORDS["needed_adverbs"])
        ]
        head = self.heads[verb]
        is_second = self.relations[verb] == "conj" and self.is_verb(head) and self.child(verb, *SUBJECTS) is None
        if is_second and self.tags[verb] != "VBD" and (not own or self.words[own[0]] in ("been", "be")):
            own = [*self.verb_group(head)[:-1][: 1 if own else None], *own]
        return [*own, verb]

    def endings(self, phrase: Sequence[int], after: int) -> Iterator[tuple[int, int]]:
        """The places behind the word ``after`` where a phrase can be cut short, each with the head of what follows."""
        for at, word in enumerate(phrase):
            if word > after and at:
                previous, top = phrase[at - 1], word
                while self.heads[top] > top:
                    top = self.heads[top]
                is_detachable = self.relations[top] in ("prep", "agent", "acl", "advcl", "cc", "xcomp", "appos")
                if self.relations[top] == "cc" and self.words[self.heads[self.heads[top]]] == "between":
                    continue
                is_open = self.tags[previous] in ("IN", "TO", "CC", "DT") or self.words[previous] == "order"
                if is_detachable and not is_open and not any(self.heads[kept] in phrase[at:] for kept in phrase[:at]):
                    yield at, top


class DatedTree(NamedTuple):
    """The tree of the piece that tells an event. ``date`` is as `dated_piece` gives it.

    ``own`` are the words of the date's clause, and ``name`` those of the event's name.
    """

    tree: Tree
    date: int
    own: range
    name: range
