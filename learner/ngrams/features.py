"""The n-grams around each token: of words, of their beginnings and of parts of speech."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from learner.hashing import Templates, code
from learner.scopes.tokens import tokenise

SLOT_BITS = 21
FORMS = ("word", "cased", "stem", "short", "long", "suffix", "tag")
NEIGHBOURS = {
    "word-1": ("word", -1),
    "word+1": ("word", 1),
    "stem-2": ("stem", -2),
    "stem+2": ("stem", 2),
    "tag-1": ("tag", -1),
    "tag+1": ("tag", 1),
}
TEMPLATES = Templates(
    "ngrams",
    [*FORMS, *NEIGHBOURS],
    [
        *((form,) for form in FORMS),
        *((neighbour,) for neighbour in ("word-1", "word+1", "stem-2", "stem+2")),
        ("word-1", "word"),
        ("word", "word+1"),
        ("tag-1", "stem"),
        ("stem", "tag+1"),
        ("stem", "stem+2"),
        ("tag", "tag+1"),
        ("tag-1", "tag", "tag+1"),
    ],
    SLOT_BITS,
)


@dataclass(slots=True)
class Ngrams:
    slots: np.ndarray
    """A row for each token of each sentence, and a column for each template."""
    sentences: np.ndarray
    """The sentence of each row. An empty sentence has one blank token."""

    def distinct(self) -> tuple[np.ndarray, np.ndarray]:
        """Each n-gram once a sentence: the sentences, and the slots."""
        pairs = np.sort((self.sentences[:, None] << SLOT_BITS | self.slots).ravel())
        pairs = pairs[np.diff(pairs, prepend=-1) > 0]
        return pairs >> SLOT_BITS, pairs & (2**SLOT_BITS - 1)


def ngrams(texts: Sequence[str]) -> Ngrams:
    rows: list[tuple[int, ...]] = []
    lengths = []
    for text in texts:
        tokens = tokenise(text)
        cased = (text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True))
        forms = list(map(_forms, cased, tokens.tags)) or [_forms("", "")]
        rows += forms
        lengths.append(len(forms))

    own = np.array(rows, dtype=np.uint32).reshape(-1, len(FORMS))
    sentences = np.repeat(np.arange(len(texts)), lengths)
    columns = [own]
    for form, offset in NEIGHBOURS.values():
        places = np.arange(len(own)) + offset
        clipped = places.clip(0, len(own) - 1)
        inside = (places == clipped) & (sentences[clipped] == sentences)
        columns.append(np.where(inside, own[clipped, FORMS.index(form)], np.uint32(1)))
    return Ngrams(TEMPLATES.slots(np.column_stack(columns)), sentences)


@lru_cache(maxsize=100_000)
def _forms(cased: str, tag: str) -> tuple[int, ...]:
    word = cased.lower()
    if tag in ("noun", "name", "adjective"):
        # "Some critics" is vague where "some water" and "some Beatles song" are not.
        if cased[0].isupper():
            tag = "capital"
        elif word.endswith("s") and not word.endswith("ss"):
            tag = "plural"
    return tuple(map(code, (word, cased, word[:5], word[:4], word[:7], word[-3:], tag)))
