from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from annotation.accounts.blindness import Sight
from annotation.models import Round, Share


def round_in_sight(sight: Sight, round_id: int) -> Round:
    """Data rule 5: whatever these pages show is derived from the labels on the round's papers."""
    round = get_object_or_404(sight.member.project.rounds.compared(), id=round_id)
    sight.require(round.papers.values_list("id", flat=True))
    return round


def still_labelling(round: Round) -> QuerySet[Share, str]:
    return round.shares.open().order_by("member__name").values_list("member__name", flat=True)
