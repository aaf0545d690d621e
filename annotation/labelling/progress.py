"""How far a person is through their share, and how fast they go."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import pairwise
from statistics import fmean

from annotation.agreement.reconciling import waiting_for
from annotation.labelling.shares import answers_of, decisions_of
from annotation.models import Share

DECISIONS_FOR_PACE = 60
BREAK_SECONDS = 120
"""A longer gap between two decisions is a break, and does not count towards the pace."""
FEWEST_GAPS = 4


@dataclass(frozen=True)
class Progress:
    share: Share

    @cached_property
    def done(self) -> int:
        return self.total if self.share.submitted else answers_of(self.share).count()

    @cached_property
    def total(self) -> int:
        return self.done if self.share.left else self.share.assignments.count()

    @property
    def left(self) -> int:
        return max(0, self.total - self.done)

    @cached_property
    def disagreements(self) -> int:
        """After submitting: those that the person has still to look at."""
        return waiting_for(self.share.member, self.share.round_id)

    @cached_property
    def times(self) -> list[datetime]:
        """Of the latest decisions, newest first."""
        latest = decisions_of(self.share).order_by("-id")[:DECISIONS_FOR_PACE]
        return list(latest.values_list("created", flat=True))

    @cached_property
    def seconds_each(self) -> float | None:
        gaps = [(later - earlier).total_seconds() for later, earlier in pairwise(self.times)]
        working = [gap for gap in gaps if 0 <= gap < BREAK_SECONDS]
        return fmean(working) if len(working) >= FEWEST_GAPS else None

    @property
    def time_left(self) -> str:
        if self.seconds_each is None or not self.left:
            return ""
        hours, minutes = divmod(max(1, round(self.left * self.seconds_each / 60)), 60)
        return f"{hours} h {minutes} min" if hours else f"{minutes} min"
