"""Section 10.1: the loop that grows the two training sets."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np

from learner.errors import InputError
from learner.medlock.equations import Counts, prior_log_odds, word_weights
from learner.medlock.features import Features
from learner.medlock.learners import CommitteeLearner, Learner, ProbabilisticLearner
from learner.medlock.model import MedlockModel, Scorer
from learner.medlock.presence import UNKNOWN
from learner.medlock.seeds import Seeds
from learner.medlock.settings import COMMITTEE, SVM, Settings
from learner.medlock.svm import fit_svm
from learner.model import MIN_REMEMBERED_WORDS, probability

CHECKPOINTS = 15
THRESHOLD_SAMPLE = 20_000
# About the share of hedged sentences in BioScope's abstracts.
USUAL_HEDGED_SHARE = 0.18


class Iteration(NamedTuple):
    """The rows that each class gained, the surest first. Iteration 0 holds the seeds."""

    number: int
    spec: np.ndarray
    nspec: np.ndarray


class Learning:
    """One run. Rows that a curator has `struck`, and their copies, are never added."""

    def __init__(
        self,
        features: Features,
        seeds: Seeds,
        settings: Settings,
        struck: Sequence[int] | np.ndarray = (),
    ) -> None:
        self.features = features
        self.seeds = seeds
        self.settings = settings
        self.pool = features.pool(settings)
        _check(seeds)

        barred = np.append(seeds.rows, np.asarray(struck, dtype=np.intp))
        self.unlabelled = features.without_copies(self.pool, barred)
        self.batch_size = max(1, round(settings.batch * len(self.pool)))
        self.total = min(settings.iterations, len(self.unlabelled) // (2 * self.batch_size))
        """How many iterations there will be: fewer than were asked for if the pool runs out."""
        steps = range(CHECKPOINTS + 1)
        self.checkpoints = sorted({round(self.total * step / CHECKPOINTS) for step in steps})
        """Iterations evenly spread, for when it costs too much to score each one."""
        self.iterations = [Iteration(0, seeds.spec, seeds.nspec)]
        self._counts = self._count(seeds)

    def run(self) -> Iterator[Iteration]:
        """Yields iteration 0, then each one as it ends."""
        yield self.iterations[0]
        kind = CommitteeLearner if self.settings.learner == COMMITTEE else ProbabilisticLearner
        learner: Learner = kind(self.features, self.unlabelled, self.settings)
        sentences = self.features.sentences
        for number in range(1, self.total + 1):
            added = learner.choose(self.training(), self._counts, self.batch_size)
            self._counts.add(sentences.take(added.nspec), sentences.take(added.spec))
            self.iterations.append(Iteration(number, added.spec, added.nspec))
            yield self.iterations[-1]

    def finish(self) -> Self:
        """Runs to the end, with nobody watching."""
        for _ in self.run():
            pass
        return self

    def training(self, iteration: int | None = None) -> Seeds:
        """Both training sets after an iteration, by default the latest."""
        done = self.iterations if iteration is None else self.iterations[: iteration + 1]
        spec = np.concatenate([each.spec for each in done])
        return Seeds(spec, np.concatenate([each.nspec for each in done]))

    def scorer(self, iteration: int | None = None, classifier: str | None = None) -> Scorer:
        """A classifier for sentences from `features.encode`: quick enough to draw a curve by."""
        if (classifier or self.settings.classifier) == SVM:
            return fit_svm(self.features, self.training(iteration))
        counts = self._counts if iteration is None else self._count(self.training(iteration))
        weights = word_weights(counts, self.settings.alpha)
        return Scorer(weights, prior_log_odds(counts), self.settings.m)

    def model(self, iteration: int | None = None, classifier: str | None = None) -> MedlockModel:
        training = self.training(iteration)
        counts = self._count(training)
        scorer = self.scorer(iteration, classifier)
        known = np.union1d([UNKNOWN], np.flatnonzero(counts.frequencies.any(axis=0)))
        model = MedlockModel(
            [self.features.vocabulary[column] for column in known],
            Scorer(scorer.weights[known], scorer.bias, scorer.m),
            Counts(counts.sizes, counts.frequencies[:, known]),
        )
        model.threshold = self.settings.threshold or self._threshold(scorer)
        rows = training.rows
        long = rows[self.features.word_counts[rows] >= MIN_REMEMBERED_WORDS]
        model.seen = np.unique(self.features.fingerprints[long])
        return model

    def _count(self, training: Seeds) -> Counts:
        sentences = self.features.sentences
        nspec, spec = sentences.take(training.nspec), sentences.take(training.spec)
        return Counts.of(nspec, spec, len(self.features.vocabulary))

    def _threshold(self, scorer: Scorer) -> float:
        """Posteriors lean far towards spec (section 8), so 0.5 would mark most sentences."""
        sample = self.pool[:: 1 + len(self.pool) // THRESHOLD_SAMPLE]
        scores = scorer.log_odds(self.features.sentences.take(sample))
        share = self.seeds.hedged_share or USUAL_HEDGED_SHARE
        return float(probability(np.quantile(scores, 1 - share)))


def _check(seeds: Seeds) -> None:
    if not len(seeds.spec):
        raise InputError(
            "There are no hedged seeds. Choose cue words that these papers use, "
            "or label some sentences as hedged."
        )
    if not len(seeds.nspec):
        raise InputError(
            "There are no seeds that are not hedged. Draw a larger sample, drop a pattern "
            "that sweeps too much, or label some sentences as not hedged."
        )
