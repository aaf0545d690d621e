"""What a run learned: its cues, its additions, Figure 1, and HedgeHunter's tables."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation.accounts.access import Marks, Request, project_page
from annotation.accounts.blindness import Sight
from annotation.forms import number_in
from annotation.models import Member, Role, Sentence
from annotation.runs import additions as added
from annotation.runs.charts import feature_chart, learning_chart
from annotation.runs.cues import table_2
from annotation.runs.forms import AlphasForm
from annotation.runs.listing import run_page
from annotation.runs.starting import request_figure_1
from learner.medlock.model import TABLE_2_ALPHAS


@project_page(Role.CURATOR, Marks.SEALED)
def cues(request: Request, member: Member, run_id: int) -> HttpResponse:
    context = run_page(member, run_id)
    run = context["run"]
    if not run.table_2_folder:
        return redirect(run)
    usual = ", ".join(map(str, TABLE_2_ALPHAS))
    form = AlphasForm(request.GET if "alphas" in request.GET else None, initial={"alphas": usual})
    alphas = form.cleaned_data["alphas"] if form.is_valid() else TABLE_2_ALPHAS
    columns = table_2(run.table_2_folder, alphas)
    rows = zip(*(column.cues for column in columns), strict=True)
    context |= {"form": form, "columns": columns, "rows": rows}
    return render(request, "runs/cues.html", context)


@project_page(Role.CURATOR, Marks.SEALED)
def additions(request: Request, member: Member, run_id: int) -> HttpResponse:
    context = run_page(member, run_id)
    run = context["run"]
    training = run.report.get("training")
    if not training or not training["iterations"]:
        return redirect(run)
    iteration = min(number_in(request.GET, "iteration") or 1, training["iterations"])
    start = number_in(request.GET, "start") or 0
    end = min(start + added.PAGE_SIZE, training["batch"])
    context |= {
        "classes": added.added_in(Sight(member), run, iteration, start),
        "iteration": iteration,
        "start": start,
        "end": end,
        "earlier": max(0, start - added.PAGE_SIZE),
        "strikes": member.project.strikes.count(),
    }
    return render(request, "runs/additions.html", context)


@project_page(Role.CURATOR, Marks.SEALED)
def strikes(request: Request, member: Member) -> HttpResponse:
    page = added.struck_before(member.project, number_in(request.GET, "start"))
    last = page[-1].id if len(page) == added.PAGE_SIZE else None
    context = {"page_of_strikes": page, "last": last, "strikes": member.project.strikes.count()}
    return render(request, "runs/strikes.html", context)


@project_page(Role.CURATOR, Marks.SEALED)
@require_POST
def strike(request: Request, member: Member, sentence_id: int) -> HttpResponse:
    sentence = get_object_or_404(Sentence.objects.of(member.project), id=sentence_id)
    struck = request.POST.get("struck") == "yes"
    added.set_struck(member, sentence, struck)
    context = {"sentence": sentence, "struck": struck, "strikes": member.project.strikes.count()}
    return render(request, "runs/strike.html#changed", context)


@project_page(Role.CURATOR, Marks.SEALED)
def figure_1(request: Request, member: Member, run_id: int) -> HttpResponse:
    context = run_page(member, run_id)
    run = context["run"]
    if request.method == "POST":
        request_figure_1(run)
        return redirect("runs:figure_1", member.project_id, run.id)
    if run.figure_1:
        context["chart"] = learning_chart(run.figure_1["curves"])
    return render(request, "runs/figure_1.html", context)


@project_page(Role.CURATOR, Marks.SEALED)
def features(request: Request, member: Member, run_id: int) -> HttpResponse:
    context = run_page(member, run_id)
    report = context["run"].report
    if "cue_features" not in report:
        return redirect(context["run"])
    context["cue_chart"] = feature_chart("Stage 1 features", report["cue_features"])
    context["sentence_chart"] = feature_chart("Stage 2 features", report["sentence_features"])
    return render(request, "runs/features.html", context)
