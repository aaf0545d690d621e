"""Learning a cue list, and which uses of its cues hedge, from labelled sentences."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from learner.cues.features import Feature, features, slots, word_slots
from learner.cues.grammar import is_content_word
from learner.cues.lexicon import Cue, Lexicon, Uses
from learner.cues.marks import inferred_cues, marked_cues, use_labels
from learner.cues.model import CueModel
from learner.cues.regression import regress, word_counts
from learner.cues.tokens import Tokens, key, tokenise
from learner.hedges import Example

LONGEST_ABSTRACT = 40
ABSTRACT_WEIGHT = 0.35
MIN_FULL_PAPERS = 3
PAPER_SPREAD = 0.7
WORD_SPREAD = 0.7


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
    quirks, importance = _paper_effects(examples, uses, model.lexicon)
    used, spreads, design = _design(list(features(tokens, uses, model.lexicon)))
    design = sparse.hstack([design, *quirks], format="csr")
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


def _design(evidence: Sequence[Feature]) -> tuple[np.ndarray, np.ndarray, sparse.csr_array]:
    """The slots in use, their spreads, and a matrix with a row a use and a column a slot."""
    table = np.column_stack([feature.slots for feature in evidence])
    used, first, columns = np.unique(table.ravel(), return_index=True, return_inverse=True)
    spreads = np.array([feature.spread for feature in evidence])[first % len(evidence)]
    row_starts = np.arange(len(table) + 1) * len(evidence)
    return used, spreads, sparse.csr_array((spreads[columns], columns, row_starts))


def _paper_effects(
    examples: Sequence[Example], uses: Uses, lexicon: Lexicon
) -> tuple[list[sparse.csr_array], np.ndarray]:
    """Columns that soak up the habits of one paper, or of abstracts, and each use's weight.

    Their weights are dropped, so what is left is what holds for an unseen full paper.
    """
    sizes = Counter(example.paper for example in examples)
    papers = [examples[row].paper for row in uses.row]
    short = np.array([sizes[paper] <= LONGEST_ABSTRACT for paper in papers])
    full_papers = [paper for paper, size in sizes.items() if size > LONGEST_ABSTRACT]
    if len(full_papers) < MIN_FULL_PAPERS:
        return [], np.ones(len(uses))
    head = lexicon.head_keys[uses.cue]
    paper = np.array([key(paper) for paper in papers], dtype=np.uint64)
    *_, by_paper = _design([Feature(slots("paper", head, paper), uses.first, PAPER_SPREAD)])
    *_, by_cue = _design([Feature(slots("abstract", head), uses.first, 1)])
    return [by_paper, by_cue * short[:, None]], np.where(short, ABSTRACT_WEIGHT, 1)
