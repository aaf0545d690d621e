"""What teaching has gained, and whether it still does, as far as can be told without gold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from learner.cues.model import CueModel
from learner.hedges import Example
from learner.model import probability
from learner.teaching.index import SentenceIndex, sample_rows
from learner.teaching.loop import Lesson, learn

RECENT = 100
SETTLED_BELOW = 0.02


@dataclass(frozen=True)
class Progress:
    """In a corpus of over 50,000 sentences, the counts are estimates from a sample."""

    decisions: int
    new_cues: list[str]
    """Cues that find hedges now and that the starting model lacked, most useful first."""
    found: int
    """Sentences now hedged that the starting model passed over."""
    cleared: int
    """Sentences that the starting model took for hedged and this one does not."""
    recent_change: float | None
    """The labels that the last 100 decisions changed, as a share of the hedged sentences."""

    @property
    def settled(self) -> bool:
        """Whether more reading has stopped paying."""
        return self.recent_change is not None and self.recent_change < SETTLED_BELOW


def progress(
    index: SentenceIndex,
    decisions: Mapping[int, Example],
    start: CueModel,
    lesson: Lesson,
    added: Sequence[str] = (),
    banned: Sequence[str] = (),
) -> Progress:
    """`decisions` are those that `lesson` was taught, oldest first."""
    rows = sample_rows(len(index))
    sample = index.tokens.take(rows)
    scale = len(index) / max(len(rows), 1)
    now = probability(lesson.log_odds[rows]) > lesson.model.threshold
    at_first = probability(start.read(sample).log_odds) > start.threshold

    examples = [example for example in decisions.values() if example.hedged is not None]
    recent_change = None
    if len(examples) >= RECENT and now.any():
        earlier = learn(examples[:-RECENT], start, added, banned)
        lately = probability(earlier.read(sample).log_odds) > earlier.threshold
        recent_change = float((now != lately).sum() / now.sum())

    known = {cue.phrase for cue in start.cues}
    return Progress(
        decisions=len(examples),
        new_cues=[cue.phrase for cue in lesson.cues if cue.hedges and cue.phrase not in known],
        found=round((now & ~at_first).sum() * scale),
        cleared=round((at_first & ~now).sum() * scale),
        recent_change=recent_change,
    )
