"""Logistic regression that corrects given log-odds, which scikit-learn's cannot do."""

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from learner.cues.tokens import Tokens


def regress(
    design: sparse.csr_array, labels: np.ndarray, offset: np.ndarray, importance: np.ndarray
) -> np.ndarray:
    """The most probable weights, given that each is drawn from a standard normal."""
    if not design.nnz:
        return np.zeros(design.shape[1])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = offset + design @ weights
        misfit = importance @ (np.logaddexp(0, log_odds) - labels * log_odds)
        slope = design.T @ (importance * (expit(log_odds) - labels))
        return misfit + weights @ weights / 2, slope + weights

    start = np.zeros(design.shape[1])
    return minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x


def word_counts(tokens: Tokens, columns: np.ndarray) -> sparse.csr_array:
    """How often each sentence holds each word, given a column for each vocabulary entry."""
    entries = (np.ones(len(tokens.ids) - 1), columns[tokens.ids[:-1]], tokens.edges.copy())
    matrix = sparse.csr_array(entries, shape=(len(tokens), columns.max() + 1))
    matrix.sum_duplicates()
    return matrix
