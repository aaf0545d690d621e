"""Section 10.2: a linear SVM on binary vectors of unit length."""

import warnings

import numpy as np
from scipy.sparse import csr_array

from learner.medlock.features import Features, sparse
from learner.medlock.model import Scorer
from learner.medlock.seeds import Seeds

# SVM-light's default, 1 over the mean squared length of the vectors.
C = 1.0
# LIBLINEAR's own default for this solver.
TOLERANCE = 0.1


def unit_vectors(features: Features, rows: np.ndarray) -> csr_array:
    sentences = features.sentences.take(rows)
    vectors = sparse(sentences, len(features.vocabulary))
    lengths = sentences.lengths
    vectors.data = np.repeat(1 / np.sqrt(np.maximum(lengths, 1)), lengths)
    return vectors


def fit_svm(features: Features, training: Seeds) -> Scorer:
    # Importing scikit-learn takes longer than a small run with the other classifier.
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVC

    hedged = np.arange(len(training.rows)) < len(training.spec)
    svm = LinearSVC(C=C, loss="hinge", dual=True, tol=TOLERANCE, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        svm.fit(unit_vectors(features, training.rows), hedged)
    return Scorer(svm.coef_[0], float(svm.intercept_[0]), m=None)
