"""The whole method as a scikit-learn estimator."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from typing import Any, Self

import numpy as np

from learner.errors import InputError
from learner.estimator import HedgeClassifier
from learner.hedges import NSPEC, SPEC, Example
from learner.medlock.cleaning import Cleaning, PatternChoice
from learner.medlock.features import Features
from learner.medlock.learning import Learning
from learner.medlock.patterns import read_patterns
from learner.medlock.sample import Sample
from learner.medlock.seeds import Seeds
from learner.medlock.settings import CUE_WORDS, DEFAULT_PATTERNS, SAMPLE_SIZE, Settings
from learner.medlock.stopping import stop_by_signal, stop_by_validation
from learner.text import fingerprint

UNLABELLED = (None, -1, "")


class MedlockClassifier(HedgeClassifier):
    """Learns from unlabelled sentences. `Settings` explains the numbers.

    `patterns` are a list, or one string with a pattern a line. With `stop_early` the model is
    that of the iteration which the label-free signal picks, and not of the last.
    """

    def __init__(
        self,
        learner: str = Settings.learner,
        classifier: str = Settings.classifier,
        alpha: float = Settings.alpha,
        m: int = Settings.m,
        batch: float = Settings.batch,
        iterations: int = Settings.iterations,
        pool_size: int = Settings.pool_size,
        min_words: int = Settings.min_words,
        main_verb: bool = Settings.main_verb,
        threshold: float = Settings.threshold,
        seed: int = Settings.seed,
        cue_words: str | Sequence[str] = " ".join(CUE_WORDS),
        sample_size: int = SAMPLE_SIZE,
        patterns: str | Sequence[str] = DEFAULT_PATTERNS,
        stop_early: bool = False,
    ) -> None:
        self.learner = learner
        self.classifier = classifier
        self.alpha = alpha
        self.m = m
        self.batch = batch
        self.iterations = iterations
        self.pool_size = pool_size
        self.min_words = min_words
        self.main_verb = main_verb
        self.threshold = threshold
        self.seed = seed
        self.cue_words = cue_words
        self.sample_size = sample_size
        self.patterns = patterns
        self.stop_early = stop_early

    def fit(
        self,
        texts: Iterable[str],
        labels: Iterable[Any] | None = None,
        struck: Sequence[int] = (),
        validation: Sequence[Example] = (),
        on_iteration: Callable[[Learning], None] | None = None,
    ) -> Self:
        """Labels join the seeds; None or -1 leaves a sentence unlabelled.

        `struck` are positions in `texts` that the learner may not add. Labelled `validation`
        sentences choose the stopping point, and neither they nor their copies are learned from.
        """
        settings = Settings(**{field.name: getattr(self, field.name) for field in fields(Settings)})
        patterns = read_patterns(self.patterns)
        sentences = list(texts)
        labelled = self._labelled(labels, len(sentences))
        if validation:
            held_out = {fingerprint(example.text) for example in validation}
            # Blanks keep the positions of the other sentences as they were given.
            sentences = ["" if fingerprint(text) in held_out else text for text in sentences]

        features = Features.build(sentences)
        texts_of = np.array(sentences, dtype=object).take
        sample = Sample.draw(features, texts_of, settings, self.cue_words, self.sample_size)
        swept = Cleaning(sample, [PatternChoice(pattern) for pattern in patterns])
        seeds = swept.seeds().with_labels(features, labelled)

        self.learning_ = Learning(features, seeds, settings, struck)
        for _ in self.learning_.run():
            if on_iteration:
                on_iteration(self.learning_)
        self.stopped_at_ = self._stopping_point(validation)
        self.model_ = self.learning_.model(self.stopped_at_)
        return self

    def _stopping_point(self, validation: Sequence[Example]) -> int:
        if validation:
            return stop_by_validation(self.learning_, validation)
        return stop_by_signal(self.learning_) if self.stop_early else self.learning_.total

    def _labelled(self, labels: Iterable[Any] | None, count: int) -> Seeds:
        given = [None] * count if labels is None else list(labels)
        if len(given) != count:
            raise InputError(f"There are {count:,} sentences but {len(given):,} labels.")
        rows = np.flatnonzero([label not in UNLABELLED for label in given])
        known = [given[row] for row in rows]
        # The seeds supply both classes, so people's labels may all be of one.
        both: list[Any] = [NSPEC, SPEC]
        if known and not isinstance(known[0], str):
            both = [False, True]
        hedged = self._hedged(known + both)[: len(known)]
        return Seeds(rows[hedged], rows[~hedged])
