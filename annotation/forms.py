"""Forms that several steps share."""

from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import QueryDict
from django.shortcuts import get_object_or_404

from annotation.decisions import Choice, Save
from annotation.models import Label, Project, Sentence
from learner.errors import InputError
from learner.hedges import Hedge, hedges_from_json

MAX_NOTE_LENGTH = 2000


class Renderer(TemplatesSetting):
    form_template_name = "form.html"


class SaveForm(forms.Form):
    """What a page posts for one decision."""

    sentence = forms.IntegerField()
    key = forms.UUIDField()
    replaces = forms.IntegerField(required=False)
    label = forms.ChoiceField(choices=Label, required=False)
    hedges = forms.JSONField(required=False)
    rule = forms.CharField(required=False, max_length=100)
    unsure = forms.BooleanField(required=False)
    note = forms.CharField(required=False, max_length=MAX_NOTE_LENGTH)

    def clean_hedges(self) -> tuple[Hedge, ...]:
        try:
            hedges = hedges_from_json(self.cleaned_data["hedges"] or ())
        except (TypeError, ValueError, LookupError) as error:
            raise forms.ValidationError("These are not cues and scopes.") from error
        spans = [span for hedge in hedges for span in (*hedge.cue, hedge.scope or ())]
        if not all(type(offset) is int for span in spans for offset in span):
            raise forms.ValidationError("Offsets are whole numbers.")
        return hedges


def read_save(project: Project, posted: QueryDict) -> Save:
    data = cleaned(SaveForm(posted))
    sentence = get_object_or_404(Sentence.objects.of(project), id=data.pop("sentence"))
    key, replaces = data.pop("key"), data.pop("replaces")
    return Save(sentence, Choice(**data), key, replaces)


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """The data of a form that has no page to show its errors on."""
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise InputError(f"{name.capitalize()}: {errors[0]}" if name in form.fields else errors[0])
    return form.cleaned_data
