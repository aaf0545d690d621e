"""What the detector sees of a use of a cue. Each feature is hashed to a slot of one table."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from learner.cues.lexicon import Lexicon, Uses
from learner.cues.tokens import Tokens, key

SLOT_BITS = 22
WORD_BITS = 20
SLOTS = 2**SLOT_BITS + 2**WORD_BITS
MIXER = np.uint64(0x9E3779B97F4A7C15)
WINDOW = 6


class Feature(NamedTuple):
    """One kind of evidence, for every use at once."""

    slots: np.ndarray
    source: np.ndarray
    """The token that an explanation credits."""
    spread: float
    """How large its weights are expected to be. Training shrinks the narrow ones most."""


def slots(name: str, *keys: np.ndarray) -> np.ndarray:
    mixed = keys[0] ^ np.uint64(key(name))
    for more in keys[1:]:
        mixed *= MIXER
        mixed += more
    mixed *= MIXER
    mixed >>= np.uint64(64 - SLOT_BITS)
    return mixed.view(np.int64)


def features(tokens: Tokens, uses: Uses, lexicon: Lexicon) -> Iterator[Feature]:
    start, end = tokens.edges[uses.row], tokens.edges[uses.row + 1]
    at = {0: uses.first}
    for step in range(1, WINDOW + 1):
        at[-step] = np.maximum(uses.first - step, start)
        at[step] = np.minimum(uses.last + step, end)
    stem = {step: tokens.trait("stem", positions) for step, positions in at.items()}
    kind = {step: tokens.trait("kind", at[step]) for step in range(-3, 4)}
    head, group = lexicon.head_keys[uses.cue], lexicon.group_keys[uses.cue]
    form = tokens.trait("word", uses.first)

    yield Feature(slots("bias", np.zeros_like(head)), at[0], 1)
    yield Feature(slots("phrase", lexicon.phrase_keys[uses.cue]), at[0], 2)
    yield Feature(slots("head", head), at[0], 1)
    yield Feature(slots("form", head, form), at[0], 1.5)
    yield Feature(slots("group", group), at[0], 1)
    yield Feature(slots("inflection", group, kind[0]), at[0], 1)
    # A capital in mid-sentence makes a name: "in May".
    opens = (at[-1] == start).astype(np.uint64)
    yield Feature(slots("capital", kind[0], opens), at[0], 1)

    for owner, name, spread in ((head, "cue", 1.0), (group, "group", 0.7)):
        for step in (-2, -1, 1, 2):
            near = spread if abs(step) == 1 else spread * 0.7
            yield Feature(slots(f"{name} stem {step}", owner, stem[step]), at[step], near)
            yield Feature(slots(f"{name} kind {step}", owner, kind[step]), at[step], near * 0.7)
        for one, two in ((-1, -2), (1, -1), (1, 2)):
            pair = slots(f"{name} kinds {one} {two}", owner, kind[one], kind[two])
            yield Feature(pair, at[one], spread * 0.5)
    for step in (-1, 1):
        yield Feature(slots(f"stem {step}", stem[step]), at[step], 0.5)
        yield Feature(slots(f"form kind {step}", head, form, kind[step]), at[step], 0.5)
        yield Feature(slots(f"stems {step}", head, stem[step], stem[2 * step]), at[step], 0.7)
    for step in at.keys() - {0}:
        side = "before" if step < 0 else "after"
        yield Feature(slots(f"cue {side}", head, stem[step]), at[step], 0.35)
        yield Feature(slots("near", stem[step]), at[step], 0.2)

    # Hedges come in company: "whether A or B", "suggests that it could".
    for step in (-1, 1):
        other = np.clip(np.arange(len(uses)) + step, 0, len(uses) - 1)
        shared = (uses.row[other] == uses.row) & (uses.first[other] != uses.first)
        source = np.where(shared, uses.first[other], uses.first)
        company = head[other] * shared
        yield Feature(slots(f"company {step}", company), source, 0.5)
        yield Feature(slots(f"cue company {step}", head, group[other] * shared), source, 0.5)


def word_slots(tokens: Tokens) -> np.ndarray:
    """For each vocabulary entry, the slot of its part in a hedge that has no known cue."""
    return 2**SLOT_BITS + slots("word", tokens.traits["family"]) % 2**WORD_BITS
