"""The sentences behind a figure of the dashboard."""

from bisect import bisect_right
from collections import defaultdict

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from annotation.accounts.access import Marks, Request, project_page
from annotation.accounts.blindness import Sight
from annotation.agreement.forms import CauseForm, CellForm
from annotation.agreement.labels import in_version, people_in, sentences_labelled
from annotation.agreement.views import round_in_sight
from annotation.forms import cleaned, number_in
from annotation.models import (
    ANSWERS,
    AgreementReport,
    Decision,
    Label,
    Member,
    Role,
    Round,
    Sentence,
)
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
    firsts = sentences_labelled(round, first, asked["first_label"], asked["version"])
    seconds = sentences_labelled(round, second, asked["second_label"], asked["version"])
    ids = sorted(firsts & seconds)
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

    heading = "Disputed in one paper" if kind == "paper" else f"Disputed, by {kind}: {name}"
    return listing(request, sight, round, ids, "original", heading)


def listing(
    request: Request, sight: Sight, round: Round, ids: list[int], version: str, heading: str
) -> HttpResponse:
    ids = ids[bisect_right(ids, number_in(request.GET, "after") or 0) :]
    found = Sentence.objects.filter(id__in=ids[:PAGE]).select_related("paper").order_by("id")
    sentences = [sentence for sentence in found if not sight.hides(sentence)]
    sight.open(sentence.paper_id for sentence in sentences)

    given = labels_on(sentences, round, version)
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


def labels_on(sentences: list[Sentence], round: Round, version: str) -> dict[int, list[Decision]]:
    # Given the round as well, SQLite would read all its decisions.
    decisions = in_version(Decision.objects.filter(sentence__in=sentences), version)
    last = {
        (each.member.name, each.sentence_id): each
        for each in decisions.select_related("member")
        if each.round_id == round.id
    }
    given = defaultdict(list)
    for (_, sentence_id), decision in sorted(last.items()):
        if decision.label in ANSWERS:
            given[sentence_id].append(decision)
    return given


def cues_in(decisions: list[Decision]) -> list[Hedge]:
    """Everybody's cues. Their scopes would only blur one another."""
    return [Hedge(hedge.cue) for decision in decisions for hedge in decision.hedges]
