"""The evaluation page: models side by side, and their errors."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation.accounts.access import Marks, Request, project_page
from annotation.accounts.blindness import Sight
from annotation.agreement import reconciling
from annotation.forms import cleaned, number_in
from annotation.models import Comparison, Member, Role, Sentence
from annotation.runs.charts import precision_recall_chart
from annotation.runs.comparing import BUILT_IN, start_comparison
from annotation.runs.forms import ComparisonForm, DoubtForm, ErrorsForm
from annotation.runs.gold import golds_of
from annotation.runs.mistakes import Errors, Predictions, in_context


@project_page(Role.CURATOR, Marks.SEALED)
def evaluation(request: Request, member: Member) -> HttpResponse:
    project = member.project
    run = project.runs.brief().filter(id=number_in(request.GET, "like") or 0).first()
    initial = {"gold": run.gold_id, "entrants": [run.id, *BUILT_IN]} if run else {}
    posted = request.POST if request.method == "POST" else None
    form = ComparisonForm(project, posted, initial=initial)
    if form.is_valid():
        return redirect(start_comparison(form.cleaned_data["gold"], form.cleaned_data["entrants"]))
    context = {
        "form": form,
        "has_gold": golds_of(project).exists(),
        "comparisons": project.comparisons.exclude(folder="")
        .select_related("gold__round")
        .order_by("-id"),
    }
    return render(request, "runs/evaluation.html", context)


@project_page(Role.CURATOR, Marks.SEALED)
def comparison(request: Request, member: Member, comparison_id: int) -> HttpResponse:
    comparison = comparison_of(member, comparison_id)
    context: dict[str, object] = {"comparison": comparison}
    if comparison.folder:
        context["chart"] = precision_recall_chart(comparison)
        context["marks_cues"] = any(result["cues"] for result in comparison.results)
    return render(request, "runs/comparison.html", context)


@project_page(Role.CURATOR, Marks.SEALED)
def errors(request: Request, member: Member, comparison_id: int) -> HttpResponse:
    comparison = comparison_of(member, comparison_id)
    if not comparison.folder or not comparison.gold:
        return redirect(comparison)
    chosen = cleaned(ErrorsForm(request.GET))
    given = {name: value for name, value in chosen.items() if value not in (None, "")}
    errors = Errors(Predictions.of(comparison), **given)
    if errors.model >= len(comparison.results):
        raise Http404
    comparison.gold.note_errors_seen()
    context = {
        "comparison": comparison,
        "errors": errors,
        "result": comparison.results[errors.model],
        "mistakes": in_context(Sight(member), comparison, errors),
        "sent_back": reconciling.sent_back(comparison.gold),
    }
    return render(
        request, "runs/errors.html#found" if request.htmx else "runs/errors.html", context
    )


@project_page(Role.CURATOR, Marks.SEALED)
@require_POST
def send_back(
    request: Request, member: Member, comparison_id: int, sentence_id: int
) -> HttpResponse:
    comparison = comparison_of(member, comparison_id)
    if comparison.gold is None:
        raise Http404
    in_gold = Sentence.objects.filter(gold_labels__gold=comparison.gold)
    sentence = get_object_or_404(in_gold, id=sentence_id)
    reconciling.send_back(
        member, comparison.gold, sentence, cleaned(DoubtForm(request.POST))["note"]
    )
    return render(
        request, "runs/errors.html#sent", {"comparison": comparison, "sentence": sentence}
    )


def comparison_of(member: Member, comparison_id: int) -> Comparison:
    comparisons = member.project.comparisons.select_related("job", "gold__round")
    return get_object_or_404(comparisons, id=comparison_id)
