"""A model that cleans the nspec seeds through the functions that the Seeds page calls."""

from collections.abc import Iterator, Sequence

from learner.hedges import Detection
from learner.medlock.cleaning import Cleaning, Decision, PatternChoice, Verdict
from learner.medlock.offers import PREVIEWED, Offer, offers_for, proposals
from learner.medlock.patterns import pattern_spans
from learner.medlock.sample import Sample
from learner.metrics import in_cue
from learner.model import Model


class SimulatedCurator:
    """It sees what the page shows: the top sentence, the offers, and a few lines of each sweep.

    It types no pattern of its own. A verdict is one decision; so is taking or refusing a pattern.
    """

    def __init__(self, reader: Model, sample: Sample, start: Sequence[Decision]) -> None:
        self.reader = reader
        self.sample = sample
        self.decisions = list(start)

    @property
    def cleaning(self) -> Cleaning:
        return Cleaning(self.sample, self.decisions)

    def work(self) -> Iterator[Decision]:
        """Takes turns at the best proposal and the top sentence, with the pattern for its cue."""
        while True:
            for offer in proposals(self.cleaning, hedged=False, limit=1):
                yield self._judge(offer)
            top = self.cleaning.likeliest_strays(hedged=False, limit=1)
            if not len(top):
                return
            place = int(top[0])
            (found,) = self._read([place])
            yield self._decide(Verdict(place, found.hedged))
            if found.hedged:
                for offer in offers_for(self.cleaning, place):
                    if _marks_a_cue(offer.pattern, found):
                        yield self._judge(offer)
                        break

    def _judge(self, offer: Offer) -> Decision:
        """A pattern is taken if it marks the cue in most of the sentences previewed."""
        preview = self._read(offer.sweep[:PREVIEWED].tolist())
        cues = sum(_marks_a_cue(offer.pattern, found) for found in preview)
        return self._decide(PatternChoice(offer.pattern, taken=2 * cues > len(preview)))

    def _decide(self, decision: Decision) -> Decision:
        self.decisions.append(decision)
        return decision

    def _read(self, places: Sequence[int]) -> list[Detection]:
        return self.reader.detect([self.sample.texts[place] for place in places], scopes=False)


def _marks_a_cue(pattern: str, found: Detection) -> bool:
    return any(in_cue(pattern_spans(pattern, found.text), found.hedges))
