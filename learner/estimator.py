"""The scikit-learn face of every method: plain strings in, labels out."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from learner.errors import InputError
from learner.hedges import NSPEC, SPEC, Detection
from learner.model import Model, probability


class HedgeClassifier(ClassifierMixin, BaseEstimator):
    """A subclass's `fit` reads its labels with `_hedged` and sets `model_`."""

    model_: Model

    def decision_function(self, texts: Iterable[str]) -> np.ndarray:
        check_is_fitted(self)
        return self.model_.log_odds(list(texts))

    def predict_proba(self, texts: Iterable[str]) -> np.ndarray:
        hedged = probability(self.decision_function(texts))
        return np.column_stack([1 - hedged, hedged])

    def predict(self, texts: Iterable[str]) -> np.ndarray:
        hedged = self.predict_proba(texts)[:, 1] > self.model_.threshold
        return self.classes_[hedged.astype(int)]

    def detect(self, texts: Iterable[str]) -> list[Detection]:
        check_is_fitted(self)
        return self.model_.detect(list(texts))

    def _hedged(self, labels: Sequence[Any] | np.ndarray) -> np.ndarray:
        """Labels as booleans. They come as `spec` and `nspec`, 1 and 0, or True and False."""
        given = np.asarray(labels)
        self.classes_ = np.unique(given)
        if len(self.classes_) < 2:
            raise InputError("Training needs both hedged and not hedged sentences: label more.")
        if self.classes_.tolist() not in ([NSPEC, SPEC], [0, 1]):
            found = ", ".join(map(str, self.classes_[:5]))
            raise InputError(f"Labels must be spec and nspec, or 1 and 0, not {found}.")
        return given == self.classes_[1]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        tags.classifier_tags.multi_class = False
        return tags
