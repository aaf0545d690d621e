"""Fitting the two stages, each by L-BFGS, a quasi-Newton method."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from learner.errors import InputError
from learner.evaluation import rows_with_known_cues
from learner.hedgehunter import features
from learner.hedgehunter.model import UNKNOWN, CueStage, HedgeHunterModel, SentenceStage
from learner.hedges import Example
from learner.metrics import in_cue
from learner.tagging import token_spans
from learner.text import words

MAX_STEPS = 1_000


def fit_hedgehunter(
    examples: Sequence[Example], c: float = 1.0, cue_examples: Sequence[Example] | None = None
) -> HedgeHunterModel:
    """`cue_examples` train stage 1 for a domain that has no cue marks of its own."""
    marked = examples if cue_examples is None else cue_examples
    cues = fit_cue_stage(marked, c)
    model = HedgeHunterModel(cues, fit_sentence_stage(examples, cues, c))
    model.remember(example.text for example in [*examples, *marked])
    return model


def fit_cue_stage(examples: Sequence[Example], c: float) -> CueStage:
    marked = [examples[row] for row in rows_with_known_cues(examples)]
    is_cue = [
        flag
        for example in marked
        for flag in in_cue(token_spans(example.text), example.hedges or ())
    ]
    if not any(is_cue):
        raise InputError(
            "HedgeHunter learns from marked cues, and these sentences have none. "
            "Add sentences with their cues marked, or use the ngrams method."
        )

    numbers: dict[str, int] = defaultdict(count(UNKNOWN + 1).__next__)
    cells = features.windows([example.text for example in marked], numbers.__getitem__)
    shape = (len(numbers) + 1, len(features.OFFSETS))
    starts = np.arange(0, cells.size + 1, cells.shape[1], dtype=np.int32)
    matrix = csr_array(
        (np.ones(cells.size), cells.ravel(), starts), shape=(len(cells), shape[0] * shape[1])
    )
    weights, bias = _regress(matrix, is_cue, c)
    return CueStage(dict(numbers), weights.astype(np.float32).reshape(shape), bias)


def fit_sentence_stage(examples: Sequence[Example], cues: CueStage, c: float) -> SentenceStage:
    """Cue features come from stage 1's predictions, never from the gold."""
    labelled = [example for example in examples if example.hedged is not None]
    texts = [example.text for example in labelled]
    rare = _rare_words(texts)
    rows = [
        [name for name in features.sentence_features(text, hedges) if name not in rare]
        for text, hedges in zip(texts, cues.find(texts), strict=True)
    ]
    vectoriser = CountVectorizer(analyzer=list, dtype=np.float64)
    matrix = vectoriser.fit_transform(rows)
    weights, bias = _regress(matrix, [example.hedged for example in labelled], c)
    names = vectoriser.get_feature_names_out().tolist()
    return SentenceStage(dict(zip(names, weights.tolist(), strict=True)), bias)


def _rare_words(texts: Sequence[str]) -> set[str]:
    """The bag of words keeps only those more frequent than the mean."""
    counts = Counter(features.word_feature(word) for text in texts for word in words(text))
    mean = counts.total() / max(len(counts), 1)
    return {name for name, frequency in counts.items() if frequency < mean}


def _regress(matrix: csr_array, labels: Sequence[object], c: float) -> tuple[np.ndarray, float]:
    if len(set(labels)) < 2:
        raise InputError("Training needs both hedged and not hedged sentences: label more.")
    # The loss is a mean over words, few of them cues, so the usual tolerance stops too soon.
    regression = LogisticRegression(C=c, max_iter=MAX_STEPS, tol=1e-6).fit(matrix, labels)
    return regression.coef_[0], float(regression.intercept_[0])
