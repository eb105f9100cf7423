"""The small parser from whose trees titles are cut, against trees that people drew.

`python -m benchmarks.parser` prints the figures. With `--train` it first writes the shipped parser, which needs PyTorch
and spaCy's `en_core_web_trf`. The network learns from spaCy's parses of the texts in `labels/key-events.csv`: first
from many by the quick `en_core_web_lg`, and then from those of dated sentences by the better `en_core_web_trf`.
"""

import argparse
import random
from collections import Counter

import numpy as np

from benchmarks.common import DATA
from benchmarks.key_events import training_texts
from notables import files
from notables.dates import dates_of
from notables.dates.events.parsing import FARTHEST, SHIPPED, batches, parse, spellings
from notables.dates.events.tokens import MOST_TOKENS, pieces_of
from notables.language import load_pipeline
from notables.output import write_rows

QUICK, BETTER = "en_core_web_lg", "en_core_web_trf"
UNUSED = ("ner", "lemmatizer", "senter", "attribute_ruler")
UNDATED = 0.4
"""The share of the sentences without a date that are learnt from, besides all that have one."""
MOST = {"words": 14_000, "endings": 1_500, "shapes": 20}
TOKENS_A_STEP = 1200


def taught(teacher, pieces):
    """The words, tags, heads and relations of each piece, as the spaCy pipeline ``teacher`` has them."""
    from spacy.tokens import Doc

    pipeline = load_pipeline(teacher, UNUSED)
    docs = (
        Doc(
            pipeline.vocab,
            words,
            spaces=[word not in (",", ".", "'s", "'") for word in (*words[1:], ".")],
            sent_starts=[at == 0 for at in range(len(words))],
        )
        for words in pieces
    )
    return [
        (words, [word.tag_ for word in doc], [word.head.i for word in doc], [word.dep_ for word in doc])
        for words, doc in zip(pieces, pipeline.pipe(docs, batch_size=32), strict=True)
    ]


def lessons():
    """The parses of the quick teacher, and those of the better one."""
    draw, undated, dated = random.Random(0), [], []
    for text in training_texts():
        topic = text.ranking().topic
        for sentence, dates in zip(topic.sentences, dates_of(topic).dates, strict=True):
            is_dated = any(date.told for date in dates)
            if is_dated or (not sentence.note and draw.random() < UNDATED):
                pieces = (piece for piece in pieces_of(sentence.text, dates) if 3 <= len(piece) <= MOST_TOKENS)
                (dated if is_dated else undated).extend([token.word for token in piece] for piece in pieces)
    return taught(QUICK, undated + dated), taught(BETTER, dated)


def teachers_vector(word):
    vocabulary = load_pipeline(QUICK, UNUSED).vocab
    return vocabulary[word if vocabulary[word].has_vector else word.capitalize()].vector


def train(quick, better, vector_of=teachers_vector):
    """Write the shipped parser. Row 0 of each table is for what is unknown."""
    from benchmarks.parser_network import SIZES, fit

    examples = quick + better
    columns = zip(*(spellings(word) for words, *_ in examples for word in words), strict=True)
    names = {
        kind: ["", *(name for name, _ in Counter(own).most_common(MOST[kind]))]
        for kind, own in zip(MOST, columns, strict=True)
    }
    names["tags"], names["relations"] = (sorted({name for own in examples for name in own[at]}) for at in (1, 3))
    rows = {kind: {name: row for row, name in enumerate(own)} for kind, own in names.items()}

    def numbered(words, tags, heads, relations):
        return [
            [*(rows[kind].get(name, 0) for kind, name in zip(MOST, spellings(word), strict=True)), *known]
            for word, *known in zip(
                words, map(rows["tags"].get, tags), heads, map(rows["relations"].get, relations), strict=True
            )
        ]

    vectors = np.array(list(map(vector_of, names["words"][1:])))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    directions = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)[0][:, : SIZES["words"]]
    vectors = np.vstack([np.zeros(SIZES["words"]), 0.4 * directions / directions.std()])
    courses = [
        [[numbered(*own[at]) for at in step] for step in batches([len(words) for words, *_ in own], TOKENS_A_STEP)]
        for own in (quick, better)
    ]
    weights = fit(names, vectors, FARTHEST, courses)
    stored = {f"names.{kind}": np.frombuffer("\n".join(own).encode(), np.uint8) for kind, own in names.items()}
    for name, values in weights.items():
        stored[f"scale.{name}"] = scale = (np.abs(values).max(axis=-1, keepdims=True) + 1e-9) / 127
        stored[name] = np.round(values / scale).astype(np.int8)
    np.savez(SHIPPED, **stored)


def drawn_by_people():
    """The words of each of GUM's sentences, and the pairs of a verb and a word of its subject's name or noun."""
    for path in sorted((DATA / "gum").glob("*.conllu*")):
        for block in files.read_text(path).split("\n\n"):
            rows = [line.split("\t") for line in block.splitlines() if line.split("\t")[0].isdigit()]
            subjects = {(int(row[6]) - 1, at) for at, row in enumerate(rows) if row[7].startswith("nsubj")}
            # GUM hangs a name on its first word, and spaCy on its last.
            for at, row in enumerate(rows):
                subjects |= {(verb, at) for verb, first in subjects if row[7] == "flat" and first == int(row[6]) - 1}
            if rows:
                yield [row[1] for row in rows], {pair for pair in subjects if rows[pair[0]][3] == "VERB"}


def figures():
    """Of the verbs that have a subject, how many get the right one."""
    pieces, wanted = zip(*drawn_by_people(), strict=True)
    parsers = {"notables": [own[1:3] for own in parse(pieces)]}
    parsers |= {name: [own[2:] for own in taught(name, pieces)] for name in ("en_core_web_sm", QUICK)}
    verbs = sum(len({verb for verb, _ in own}) for own in wanted)
    for name, parses in parsers.items():
        right = sum(
            len({verb for verb, word in own if heads[word] == verb and relations[word].startswith("nsubj")})
            for own, (heads, relations) in zip(wanted, parses, strict=True)
        )
        yield {"parser": name, "verbs": verbs, "right subject": right / verbs}


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--train", action="store_true", help="write the shipped parser")
    if arguments.parse_args().train:
        train(*lessons())
    write_rows(figures())
