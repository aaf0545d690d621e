from typing import Any

from django import forms

from annotation.reading.terms import Term, read_terms
from learner.errors import InputError

MAX_PASTED_CHARACTERS = 200_000


class SearchForm(forms.Form):
    term = forms.CharField(
        required=False,
        widget=forms.SearchInput({"placeholder": "dpp, decapentaplegic"}),
    )
    second = forms.CharField(
        label="Second term (optional)",
        required=False,
        widget=forms.SearchInput({"placeholder": "tkv, thickveins"}),
    )
    match_case = forms.BooleanField(required=False)

    terms: list[Term] = []

    def clean(self) -> None:
        data: dict[str, Any] = self.cleaned_data
        try:
            self.terms = read_terms(
                data.get("term", ""), data.get("second", ""), match_case=data["match_case"]
            )
        except InputError as error:
            raise forms.ValidationError(str(error)) from error


class PasteForm(forms.Form):
    text = forms.CharField(
        widget=forms.Textarea({"rows": 6, "autofocus": True, "placeholder": "Dpp may bind Tkv."})
    )

    def clean_text(self) -> str:
        # Not `max_length`, with which a browser would cut the text short without a word.
        text: str = self.cleaned_data["text"]
        if len(text) > MAX_PASTED_CHARACTERS:
            raise forms.ValidationError(
                f"This has {len(text):,} characters, and the limit is {MAX_PASTED_CHARACTERS:,}. "
                "Import it as a file instead."
            )
        return text
