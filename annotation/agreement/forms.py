from typing import Any

from django import forms

from annotation.agreement.labels import LABELS, VERSIONS, people_in
from annotation.forms import NumberField, WordField
from annotation.models import GoldMethod, Member, Paper, Round


class MethodForm(forms.Form):
    method = forms.ChoiceField(choices=GoldMethod, widget=forms.RadioSelect, label="Gold is")
    person = forms.ModelChoiceField(
        Member.objects.none(), required=False, label="Whose, if one person's", empty_label=""
    )

    def __init__(self, round: Round, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["person"].queryset = people_in(round)  # type: ignore[attr-defined]

    def clean(self) -> None:
        is_named = self.cleaned_data.get("person") or "person" in self.errors
        if self.cleaned_data.get("method") == GoldMethod.PERSON and not is_named:
            self.add_error("person", "Choose the person whose labels are gold.")


class SearchForm(forms.Form):
    search = forms.CharField(required=False, max_length=200)


class PapersForm(SearchForm):
    """The papers that were ticked, or else all that a search finds."""

    action = WordField("adopt", "adopt-all", "drop")
    papers = forms.ModelMultipleChoiceField(Paper.objects.none(), required=False)

    def __init__(self, round: Round, *args: Any) -> None:
        super().__init__(*args)
        self.fields["papers"].queryset = round.papers.all()  # type: ignore[attr-defined]


class PlaceForm(forms.Form):
    """Where somebody is among the disagreements."""

    show = forms.CharField(required=False)
    sentence = NumberField()
    after = NumberField()
    stay = forms.BooleanField(required=False)


class CellForm(forms.Form):
    """A cell of a confusion table."""

    version = WordField(*VERSIONS)
    first = NumberField(required=True)
    first_label = WordField(*LABELS)
    second = NumberField(required=True)
    second_label = WordField(*LABELS)


class CauseForm(forms.Form):
    """A paper, section, rule or word."""

    kind = forms.CharField(required=False)
    name = forms.CharField(required=False, strip=False)
