"""The semi-supervised loop that Clausen (2010, section 6) plans, with a watch for drift.

A sentence with one known cue often holds another. So words and pairs that mostly occur in
unlabelled sentences judged hedged are taken for cues, and those sentences join the training.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from learner.evaluation import never_score_on, rows_with_known_cues
from learner.hedgehunter.domains import StageScores, score_stages
from learner.hedgehunter.model import HedgeHunterModel
from learner.hedgehunter.training import fit_hedgehunter
from learner.hedges import Detection, Example, Hedge
from learner.metrics import in_cue
from learner.text import Span, word_spans

MIN_SENTENCES = 5
MIN_HEDGED_SHARE = 0.6
SMOOTHING = 5
# The labelled sentences know better about any phrase they have left unmarked this often.
KNOWN_AFTER = 3
MAX_PRECISION_DROP = 0.02


@dataclass(frozen=True)
class Round:
    number: int
    """Round 0 is the supervised model."""
    model: HedgeHunterModel
    new_cues: list[str]
    added: int
    scores: StageScores
    """On the watched sentences, which are labelled and never trained on."""
    drifted: bool = False


def grow(
    training: Sequence[Example],
    watched: Sequence[Example],
    unlabelled: Sequence[str],
    rounds: int,
    cues_a_round: int = 5,
    c: float = 1.0,
) -> Iterator[Round]:
    """Ends early when no likely cue is left, or when precision on `watched` has drifted."""
    model = fit_hedgehunter(training, c)
    never_score_on(model, watched)
    start = score_stages(model, watched)
    yield Round(0, model, [], 0, start)

    examples, pool = list(training), list(dict.fromkeys(unlabelled))
    refused = _known_phrases(training)
    for number in range(1, rounds + 1):
        detections = model.detect(pool)
        new_cues = likely_cues(detections, refused)[:cues_a_round]
        if not new_cues:
            return
        refused.update(new_cues)
        added = [example for found in detections if (example := _annotate(found, new_cues))]
        examples += added
        taken = {example.text for example in added}
        pool = [text for text in pool if text not in taken]

        model = fit_hedgehunter(examples, c)
        never_score_on(model, watched)
        scores = score_stages(model, watched)
        latest = Round(number, model, new_cues, len(added), scores)
        if _has_drifted(start, scores):
            yield replace(latest, drifted=True)
            return
        yield latest


def best_round(rounds: Sequence[Round]) -> Round:
    """The earliest with the highest sentence F1, short of any drift."""
    sound = (done for done in rounds if not done.drifted)
    return max(sound, key=lambda done: done.scores.sentences.f1)


def likely_cues(detections: Sequence[Detection], refused: set[str]) -> list[str]:
    """Phrases by the smoothed share of their sentences that are judged hedged, highest first."""
    everywhere: Counter[str] = Counter()
    hedged: Counter[str] = Counter()
    for found in detections:
        phrases = {phrase for phrase, _ in _unmarked_phrases(found.text, found.hedges)}
        everywhere.update(phrases)
        if found.hedged:
            hedged.update(phrases)

    prior = sum(found.hedged for found in detections) / max(len(detections), 1)
    shares = {
        phrase: (times + SMOOTHING * prior) / (everywhere[phrase] + SMOOTHING)
        for phrase, times in hedged.items()
        if times >= MIN_SENTENCES and phrase not in refused
    }
    likely = [phrase for phrase, share in shares.items() if share >= MIN_HEDGED_SHARE]
    return sorted(likely, key=lambda phrase: (-shares[phrase], phrase))


def _unmarked_phrases(text: str, hedges: Sequence[Hedge]) -> Iterator[tuple[str, Span]]:
    """Words, and pairs of neighbouring words, that are no part of a cue and no name."""
    spans = word_spans(text)
    free = [
        span
        for span, cue in zip(spans, in_cue(spans, hedges), strict=True)
        if not cue and _is_common_word(text, span)
    ]
    pairs = [(left[0], right[1]) for left, right in pairwise(free) if right[0] == left[1] + 1]
    for start, end in free + pairs:
        yield text[start:end].lower(), (start, end)


def _is_common_word(text: str, span: Span) -> bool:
    """A gene that one paper speculates about would otherwise pass for a cue."""
    word = text[slice(*span)]
    return word.isalpha() and (word.islower() or (span[0] == 0 and word.istitle()))


def _known_phrases(examples: Sequence[Example]) -> set[str]:
    counts = Counter(
        phrase
        for row in rows_with_known_cues(examples)
        for phrase, _ in _unmarked_phrases(examples[row].text, examples[row].hedges or ())
    )
    return {phrase for phrase, times in counts.items() if times >= KNOWN_AFTER}


def _annotate(found: Detection, new_cues: Sequence[str]) -> Example | None:
    phrases = _unmarked_phrases(found.text, found.hedges)
    marks = [Hedge((span,)) for phrase, span in phrases if phrase in new_cues]
    return Example(found.text, True, (*found.hedges, *marks)) if marks else None


def _has_drifted(start: StageScores, now: StageScores) -> bool:
    return any(
        before and after and after.precision < before.precision - MAX_PRECISION_DROP
        for before, after in zip(start, now, strict=True)
    )
