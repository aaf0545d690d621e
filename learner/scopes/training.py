"""Fits the scope rankers: a softmax over the places on each side of a cue, by AdaGrad."""

from collections.abc import Iterable, Iterator

import numpy as np

from learner.hedges import Example
from learner.scopes.features import SLOT_BITS, sides
from learner.scopes.model import ScopeModel, extent
from learner.scopes.tokens import learn_verbs, tokenise

MIN_SCOPES = 100
"""With fewer to learn from, the rules do better."""
EPOCHS = 6
STEP = 0.03
DROPOUT = 0.5

Choice = tuple[np.ndarray, int]
"""The feature slots of each place, and which place is right."""


def fit_scopes(examples: Iterable[Example], seed: int = 0) -> ScopeModel:
    examples = list(examples)
    if sum(bool(hedge.scope) for each in examples for hedge in each.hedges or ()) < MIN_SCOPES:
        return ScopeModel()
    verbs = learn_verbs(example.text for example in examples)
    choices = [choice for example in examples for choice in _choices(example, verbs)]
    return ScopeModel(_as_bytes(_descend(choices, np.random.default_rng(seed))), verbs)


def _choices(example: Example, verbs: frozenset[str]) -> Iterator[Choice]:
    if not example.hedges or not example.text.strip():
        return
    tokens = tokenise(example.text, verbs)
    for cue, scope in example.hedges:
        if scope is None:
            continue
        both_sides = sides(tokens, *tokens.covering(extent(cue)))
        for side, boundary in zip(both_sides, tokens.covering(scope), strict=True):
            if boundary in side.places and len(side.places) > 1:
                yield side.slots, side.places.index(boundary)


def _descend(choices: list[Choice], random: np.random.Generator) -> np.ndarray:
    weights = np.zeros(2**SLOT_BITS, dtype=np.float32)
    squares = np.full(2**SLOT_BITS, 0.1, dtype=np.float32)
    for _ in range(EPOCHS):
        for index in random.permutation(len(choices)):
            slots, right = choices[index]
            # Hiding templates at random stops a few rare ones from explaining everything.
            slots = slots[:, random.random(slots.shape[1]) > DROPOUT]
            scores = weights[slots].sum(axis=1)
            errors = np.exp(scores - scores.max())
            errors /= errors.sum()
            errors[right] -= 1

            wrong = np.abs(errors) > 0.005
            touched, which = np.unique(slots[wrong].ravel(), return_inverse=True)
            gradient = np.bincount(which, np.repeat(errors[wrong], slots.shape[1]))
            squares[touched] += gradient**2
            weights[touched] -= STEP * gradient / np.sqrt(squares[touched])
    return weights


def _as_bytes(weights: np.ndarray) -> np.ndarray:
    """Only the order of scores matters, so a byte a weight is enough, and needs no scale."""
    return np.round(weights * 127 / (np.abs(weights).max() or 1)).astype(np.int8)
