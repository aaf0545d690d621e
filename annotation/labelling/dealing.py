"""Who labels which sentence: at the start of a round, and when people join or leave it.

Only sentences that a person has not labelled ever change hands.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil

from annotation.labelling.shares import unlabelled
from annotation.models import Assignment, Round, Sentence, Share
from annotation.rows import in_batches, insert_rows

MAX_SENTENCES = 50_000

LONGEST_RUN = 20
"""Sentences are dealt in runs, because it is quicker to read on than to jump."""

COLUMNS = ("share_id", "sentence_id", "place", "common")


def deal(round: Round, shares: Sequence[Share]) -> None:
    sentences = Sentence.objects.filter(paper__rounds=round).order_by("paper", "position")
    ids = list(sentences.values_list("id", flat=True))
    rows = [
        (shares[person].id, ids[place], place, common)
        for person, place, common in plan(len(ids), len(shares), round.overlap, round.people_each)
    ]
    insert_rows(Assignment, COLUMNS, rows)


def plan(
    sentences: int, people: int, overlap: int, people_each: int
) -> Iterator[tuple[int, int, bool]]:
    """Yields a person, a place, and whether everyone labels it."""
    # A hundred runs or more keep the overlap within a point of what was asked.
    length = max(1, min(LONGEST_RUN, sentences // 100))
    # Ties are broken by lot, so that every pair of people has sentences in common.
    lots = random.Random(0)
    loads = [0] * people
    for run, first in enumerate(range(0, sentences, length)):
        places = range(first, min(first + length, sentences))
        common = ceil((run + 1) * overlap / 100) > ceil(run * overlap / 100)
        by_load = sorted(range(people), key=lambda person: (loads[person], lots.random()))
        for person in by_load if common else by_load[:people_each]:
            loads[person] += len(places)
            yield from ((person, place, common) for place in places)


def deal_in(share: Share) -> None:
    """A newcomer gets the common sentences, any that were left behind, and a fair part."""
    in_round = Assignment.objects.filter(share__round=share.round_id)
    common = in_round.filter(common=True).exclude(place__in=share.assignments.values("place"))
    places = common.values_list("sentence", "place").distinct()
    insert_rows(
        Assignment, COLUMNS, [(share.id, sentence, place, True) for sentence, place in places]
    )
    for leaver in share.round.shares.exclude(left=None):
        hand_on(leaver)
    take_fair_part(share)


def take_fair_part(share: Share) -> None:
    others = share.round.shares.open().exclude(id=share.id)
    queues = [movable(other) for other in others]
    own = len(movable(share))
    fair = (own + sum(map(len, queues))) // (len(queues) + 1)
    held = places_of(share)
    taken: list[int] = []
    for queue in sorted(queues, key=len, reverse=True):
        # From the far end, and never the sentence that is probably on their screen.
        spare = [each for each in reversed(queue[1:]) if each.place not in held]
        for assignment in spare[: max(0, min(len(queue) - fair, fair - own - len(taken)))]:
            held.add(assignment.place)
            taken.append(assignment.id)
    move(taken, share.id)


def hand_on(leaver: Share) -> None:
    """What nobody can take stays with the leaver, until someone joins."""
    heirs = list(leaver.round.shares.open())
    held = {heir.id: places_of(heir) for heir in heirs}
    loads = Counter({heir.id: unlabelled(heir).count() for heir in heirs})
    gifts: dict[int, list[int]] = {heir.id: [] for heir in heirs}
    heir_id = 0
    for assignment in movable(leaver):
        able = [each for each in held if assignment.place not in held[each]]
        if not able:
            continue
        if heir_id not in able or len(gifts[heir_id]) % LONGEST_RUN == 0:
            heir_id = min(able, key=loads.__getitem__)
        gifts[heir_id].append(assignment.id)
        loads[heir_id] += 1
    for share_id, assignment_ids in gifts.items():
        move(assignment_ids, share_id)


def movable(share: Share) -> list[Assignment]:
    return list(unlabelled(share).filter(common=False))


def places_of(share: Share) -> set[int]:
    return set(share.assignments.values_list("place", flat=True))


def move(assignment_ids: list[int], share_id: int) -> None:
    for batch in in_batches(assignment_ids):
        Assignment.objects.filter(id__in=batch).update(share=share_id)
