"""Reading the guidelines, editing them and practising on them."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation.accounts.access import Marks, Request, project_page
from annotation.forms import cleaned
from annotation.labelling.forms import GuidelineForm, PracticeForm, RuleFormSet
from annotation.labelling.guidelines import (
    current_guideline,
    examples,
    exercises,
    revise,
    text_html,
)
from annotation.models import Member, Role
from learner.errors import InputError


@project_page(Role.ANNOTATOR, Marks.NONE)
def read(request: Request, member: Member, guideline_id: int | None = None) -> HttpResponse:
    guideline = current = current_guideline(member.project)
    if guideline_id is not None:
        guideline = get_object_or_404(member.project.guidelines, id=guideline_id)
    context = {
        "guideline": guideline,
        "current": current,
        "introduction": text_html(guideline),
        "examples": examples(guideline),
        "versions": member.project.guidelines.select_related("author").order_by("-version"),
    }
    return render(request, "labelling/guidelines.html", context)


@project_page(Role.MANAGER, Marks.NONE)
def edit(request: Request, member: Member) -> HttpResponse:
    current = current_guideline(member.project)
    posted = request.POST.copy() or None
    form = GuidelineForm(posted, initial={"version": current.version, "text": current.text})
    # A posted rule is compared with no earlier one, so that none passes for an unused blank.
    initial = None if posted else [rule._asdict() for rule in current.rules]
    rules = RuleFormSet(posted, initial=initial)
    if posted and form.is_valid() and rules.is_valid():
        try:
            revised = revise(member, rules=rules.rules(), **form.cleaned_data)
        except InputError as error:
            form.add_error(None, str(error))
            posted["version"] = str(current.version)
        else:
            news = "Nothing was changed." if revised == current else "Saved as a new version."
            messages.success(request, news)
            return redirect("labelling:guidelines", member.project_id)
    return render(request, "labelling/edit_guidelines.html", {"form": form, "rules": rules})


@project_page(Role.ANNOTATOR, Marks.NONE)
def practise(request: Request, member: Member) -> HttpResponse:
    """Nothing is stored: the address holds the exercise's number and the score."""
    asked = cleaned(PracticeForm(request.GET))
    number, right = asked["number"] or 0, asked["right"] or 0
    guideline = current_guideline(member.project)
    sentences = exercises(guideline)
    exercise = sentences[number] if number < len(sentences) else None
    rule = next((rule for rule in guideline.rules if rule.key == asked["answer"]), None)
    label = rule.label if rule else asked["answer"]
    is_right = exercise is not None and label == exercise.rule.label
    context = {
        "guideline": guideline,
        "introduction": text_html(guideline),
        "examples": examples(guideline),
        "exercise": exercise,
        "number": number,
        "total": len(sentences),
        "answered": bool(label),
        "other_rule": rule if exercise and rule != exercise.rule else None,
        "is_right": is_right,
        "right": right + is_right,
        "share": member.shares.open().order_by("id").first(),
    }
    return render(request, "labelling/practice.html", context)
