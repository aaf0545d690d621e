"""Learning a cue list, and which uses of its cues hedge, from labelled sentences."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from learner.cues.features import ABSENT, Feature, features, word_slots
from learner.cues.grammar import is_content_word
from learner.cues.lexicon import Cue, Lexicon
from learner.cues.marks import inferred_cues, marked_cues, use_labels
from learner.cues.model import CueModel
from learner.cues.regression import regress, word_counts
from learner.cues.tokens import Tokens, tokenise
from learner.hedges import Example

LONGEST_ABSTRACT = 40
ABSTRACT_WEIGHT = 0.35
MIN_FULL_PAPERS = 3
WORD_SPREAD = 0.7
SETTLED_SPREAD = 0.35
"""A weight that was learned from many sentences must not be overturned by one slip."""


def train(
    examples: Sequence[Example],
    start: CueModel,
    added: Iterable[Cue] = (),
    banned: Sequence[Cue] = (),
    variance: float = 1.0,
    new_lean: float = 0.0,
) -> CueModel:
    """A model that knows what `start` does, corrected by the examples.

    `variance` is how far the weights may move, and `new_lean` the lean of a cue first met here.
    """
    tokens = tokenise(example.text for example in examples)
    cues = marked_cues(examples, tokens, [*added, *start.cues], new_lean)
    cues += inferred_cues(examples, tokens, Lexicon(cues))
    forbidden = {cue.parts for cue in banned}
    lexicon = Lexicon(cue for cue in cues if cue.parts not in forbidden)
    model = CueModel(lexicon, start.weights.copy(), start.scopes)
    model.threshold = start.threshold
    explained = _learn_uses(model, examples, tokens, variance)
    _learn_words(model, examples, tokens, explained)
    banned_words = tokenise(cue.phrase for cue in banned if len(cue.stems) == 1)
    model.weights[word_slots(banned_words)] = 0
    return model


def _learn_uses(
    model: CueModel, examples: Sequence[Example], tokens: Tokens, variance: float
) -> np.ndarray:
    """Fit the weights of cues in context. Returns the sentences that a known cue hedges."""
    uses = model.lexicon.find(tokens)
    if not len(uses):
        return uses.row
    before = model.weigh(tokens, uses)
    hedging, known = use_labels(examples, tokens, uses, model.lexicon, before)
    used, spreads, design = _design(list(features(tokens, uses, model.lexicon)), model.weights)

    # Abstracts hedge in their own way. Columns that are then dropped soak that up, so what is
    # left is what holds for an unseen full paper.
    abstract = _in_abstracts(examples)[uses.row]
    habits = sparse.csr_array((abstract.astype(float), (np.arange(len(uses)), uses.cue)))
    design = sparse.hstack([design, habits], format="csr")
    importance = np.where(abstract, ABSTRACT_WEIGHT, 1)
    change = regress(design, hedging, before, importance * known * variance)
    model.weights[used] += change[: len(used)] * spreads
    return uses.row[hedging]


def _learn_words(
    model: CueModel, examples: Sequence[Example], tokens: Tokens, explained: np.ndarray
) -> None:
    """Fit the words of sentences that are hedged with no cue, if there are any."""
    hedged = np.array([bool(example.hedged) for example in examples], dtype=bool)
    unmarked = [row for row, example in enumerate(examples) if not example.hedges]
    rows = np.setdiff1d(unmarked, explained).astype(int)
    if not hedged[rows].any():
        return
    used, columns = np.unique(word_slots(tokens), return_inverse=True)
    rest = tokens.take(rows)
    # Or else a few such hedges would make every long sentence look like one.
    content = np.zeros(len(used))
    content[columns[[is_content_word(word) for word in tokens.vocabulary]]] = WORD_SPREAD
    design = (word_counts(rest, columns) * content).tocsr()
    change = regress(design, hedged[rows], model.weigh_words(rest), np.ones(len(rows)))
    model.weights[used] += change * WORD_SPREAD


def _design(
    evidence: Sequence[Feature], weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray, sparse.csr_array]:
    """The slots in use, their spreads, and a matrix with a row a use and a column a slot."""
    table = np.column_stack([feature.slots for feature in evidence])
    used, first, columns = np.unique(table.ravel(), return_index=True, return_inverse=True)
    spreads = np.array([feature.spread for feature in evidence])[first % len(evidence)]
    spreads[weights[used] != 0] *= SETTLED_SPREAD
    spreads[used == ABSENT] = 0
    row_starts = np.arange(len(table) + 1) * len(evidence)
    return used, spreads, sparse.csr_array((spreads[columns], columns, row_starts))


def _in_abstracts(examples: Sequence[Example]) -> np.ndarray:
    """Which examples come from abstracts, if there are full papers to tell them from."""
    sizes = Counter(example.paper for example in examples)
    full_papers = sum(size > LONGEST_ABSTRACT for size in sizes.values())
    short = np.array([sizes[example.paper] <= LONGEST_ABSTRACT for example in examples])
    return short & (full_papers >= MIN_FULL_PAPERS)
