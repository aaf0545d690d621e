"""What labels and marks say about cues: which phrases are cues, and which uses hedge."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from learner.cues.grammar import is_content_word
from learner.cues.lexicon import Cue, Lexicon, Uses, typed_cue
from learner.cues.regression import word_counts
from learner.cues.tokens import Tokens
from learner.hedges import Example
from learner.text import WORD, Span

MIN_INFERRED_USES = 3
MIN_INFERRED_SHARE = 0.003
MIN_INFERRED_PRECISION = 0.8
INFERRED_LEAN = 1.0


def marked_cues(
    examples: Sequence[Example], tokens: Tokens, known: list[Cue], lean: float
) -> list[Cue]:
    """The known cues and the marked ones, but for long forms of a cue more often marked short."""
    phrases = Counter(
        hedge.words(example.text) for example in examples for hedge in example.hedges or ()
    )
    marked = [typed_cue(phrase, lean) for phrase, _ in phrases.most_common() if WORD.search(phrase)]
    lexicon = Lexicon([*known, *marked])
    uses = lexicon.find(tokens)
    balance: Counter[Cue] = Counter()
    for number, (example, spans) in zip(
        uses.cue, _in_context(examples, tokens, uses, lexicon), strict=True
    ):
        for hedge in example.hedges or ():
            if _overlap(spans, hedge.cue):
                balance[lexicon.cues[number]] += -1 if _size(hedge.cue) < _size(spans) else 1
    groups = {cue.head: cue.group for cue in known}
    new = lexicon.cues[len(Lexicon(known).cues) :]
    return known + [
        replace(cue, group=groups.get(cue.head, "")) for cue in new if balance[cue] >= 0
    ]


def inferred_cues(examples: Sequence[Example], tokens: Tokens, lexicon: Lexicon) -> list[Cue]:
    """Words that account for hedged sentences in which nobody marked a cue."""
    hedged = np.array([bool(example.hedged) for example in examples], dtype=bool)
    unexplained = hedged & np.array([not example.hedges for example in examples], dtype=bool)
    if unexplained.sum() < MIN_INFERRED_USES:
        return []
    uses = lexicon.find(tokens)
    hits = np.bincount(uses.cue, hedged[uses.row], len(lexicon.cues))
    reliable = hits >= MIN_INFERRED_PRECISION * np.bincount(uses.cue, minlength=len(hits))
    unexplained[uses.row[reliable[uses.cue]]] = False

    _, entry, stem_of = np.unique(tokens.traits["stem"], return_index=True, return_inverse=True)
    words = [tokens.vocabulary[number].lower() for number in entry]
    eligible = np.array([is_content_word(word) for word in words])
    present = word_counts(tokens, stem_of).sign().T.tocsr()
    against = present @ ~hedged
    needed = max(MIN_INFERRED_USES, MIN_INFERRED_SHARE * hedged.sum())
    found: list[Cue] = []
    while True:
        support = present @ unexplained
        precision = support / (support + against + 1)
        precision[~eligible | (support < needed)] = 0
        best = precision.argmax()
        if precision[best] < MIN_INFERRED_PRECISION:
            return found
        found.append(Cue(words[best], lean=INFERRED_LEAN))
        unexplained[present[[best]].indices] = False


def use_labels(
    examples: Sequence[Example], tokens: Tokens, uses: Uses, lexicon: Lexicon, before: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Whether each use hedges, and whether that is known.

    In a hedged sentence with no marks, the likeliest use is taken to be the hedge.
    """
    hedging = np.zeros(len(uses), dtype=bool)
    unmarked = np.zeros(len(uses), dtype=bool)
    for number, (example, spans) in enumerate(_in_context(examples, tokens, uses, lexicon)):
        if example.hedged:
            hedging[number] = any(_overlap(spans, hedge.cue) for hedge in example.hedges or ())
            unmarked[number] = not example.hedges

    hedged = np.array([examples[row].hedged for row in uses.row], dtype=bool)
    hits = np.bincount(uses.cue, hedged) + 1
    misses = np.bincount(uses.cue, ~hedged) + 1
    likelihood = before + np.log(hits / misses)[uses.cue]
    best = np.zeros(len(examples))
    np.maximum.at(best, uses.row, likelihood)
    hedging |= unmarked & (likelihood == best[uses.row])
    return hedging, hedging | ~unmarked


def _in_context(
    examples: Sequence[Example], tokens: Tokens, uses: Uses, lexicon: Lexicon
) -> Iterator[tuple[Example, tuple[Span, ...]]]:
    """Each use's sentence and characters."""
    texts = [example.text for example in examples]
    for row, cues in lexicon.spans(texts, tokens, uses).items():
        for spans in cues:
            yield examples[row], spans


def _overlap(cue: Sequence[Span], other: Sequence[Span]) -> bool:
    return any(start < stop and begin < end for start, end in cue for begin, stop in other)


def _size(cue: Sequence[Span]) -> int:
    return sum(end - start for start, end in cue)
