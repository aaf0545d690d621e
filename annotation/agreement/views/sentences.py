"""The sentences behind a figure of the dashboard."""

from bisect import bisect_right
from collections import defaultdict

from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from annotation.accounts.access import Marks, Request, project_page
from annotation.accounts.blindness import Sight
from annotation.agreement.forms import CauseForm, CellForm, PlaceForm
from annotation.agreement.labels import decisions_in, people_in
from annotation.agreement.verdicts import ANSWERS
from annotation.agreement.views import round_in_sight
from annotation.forms import cleaned
from annotation.models import AgreementReport, Decision, Label, Member, Role, Round, Sentence
from learner.hedges import Hedge

PAGE = 30


@project_page(Role.CURATOR, Marks.FILTERED)
def cell(request: Request, member: Member, round_id: int) -> HttpResponse:
    sight = Sight(member)
    round = round_in_sight(sight, round_id)
    asked = cleaned(CellForm(request.GET))
    first, second = (
        get_object_or_404(people_in(round), id=asked[side]) for side in ("first", "second")
    )
    labels = decisions_in(round, asked["version"])
    seconds = labels.filter(
        member=second, label=asked["second_label"], sentence=OuterRef("sentence")
    )
    firsts = labels.filter(Exists(seconds), member=first, label=asked["first_label"])
    later = firsts.filter(sentence__gt=start(request)).order_by("sentence")

    ids = list(later.values_list("sentence", flat=True)[: PAGE + 1])
    heading = (
        f"{first}: {Label(asked['first_label']).label}. "
        f"{second}: {Label(asked['second_label']).label}."
    )
    return listing(request, sight, round, ids, asked["version"], heading)


@project_page(Role.CURATOR, Marks.FILTERED)
def disputed(request: Request, member: Member, round_id: int) -> HttpResponse:
    sight = Sight(member)
    round = round_in_sight(sight, round_id)
    kind, name = cleaned(CauseForm(request.GET)).values()
    evidence = AgreementReport.objects.filter(round=round).values_list("evidence", flat=True)
    ids = (evidence.first() or {}).get(kind, {}).get(name, [])

    position = bisect_right(ids, start(request))
    heading = "Disputed in one paper" if kind == "paper" else f"Disputed, by {kind}: {name}"
    return listing(request, sight, round, ids[position : position + PAGE + 1], "original", heading)


def start(request: Request) -> int:
    return cleaned(PlaceForm(request.GET))["after"] or 0


def listing(
    request: Request, sight: Sight, round: Round, ids: list[int], version: str, heading: str
) -> HttpResponse:
    """`ids` holds one more than a page, if there is another."""
    found = Sentence.objects.filter(id__in=ids[:PAGE]).select_related("paper").order_by("id")
    sentences = [sentence for sentence in found if not sight.hides(sentence)]
    sight.open(sentence.paper_id for sentence in sentences)

    given = defaultdict(list)
    decisions = decisions_in(round, version).filter(sentence__in=sentences, label__in=ANSWERS)
    for decision in decisions.select_related("member").order_by("member__name"):
        given[decision.sentence_id].append(decision)
    states = {each.sentence_id: each for each in round.disagreements.filter(sentence__in=sentences)}
    context = {
        "round": round,
        "heading": heading,
        "version": version,
        "entries": [
            (each, cues_in(given[each.id]), given[each.id], states.get(each.id))
            for each in sentences
        ],
        "after": ids[PAGE - 1] if len(ids) > PAGE else None,
    }
    return render(request, "agreement/sentences.html", context)


def cues_in(decisions: list[Decision]) -> list[Hedge]:
    """Everybody's cues. Their scopes would only blur one another."""
    return [Hedge(hedge.cue) for decision in decisions for hedge in decision.hedges]
