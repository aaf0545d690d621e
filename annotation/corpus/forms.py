from dataclasses import replace
from typing import Any

from django import forms

from annotation.corpus.imports import OpenQuestion
from annotation.formats.labels import SCOPE
from annotation.formats.options import NO_COLUMN, NO_LABEL, ReadOptions
from annotation.formats.parsed import NOT_A_SENTENCE
from annotation.forms import NumberField
from learner.hedges import NSPEC, SPEC

MOST_FETCHED = 10_000
MEANINGS = [
    ("", "Choose…"),
    (SPEC, "Hedged, or a cue"),
    (NSPEC, "Not hedged"),
    (NOT_A_SENTENCE, "Not a sentence"),
    (SCOPE, "A scope"),
    (NO_LABEL, "Leave it out"),
]


class UploadForm(forms.Form):
    split = forms.BooleanField(required=False, label="Split each row of a table into sentences")
    annotator = forms.CharField(
        required=False, max_length=150, label="Whose labels they are, if a file does not say"
    )


class FetchForm(forms.Form):
    request = forms.CharField(
        label="PMCIDs, PMIDs or DOIs, or a search",
        max_length=200_000,
        widget=forms.Textarea({"rows": 2, "placeholder": "dpp AND Drosophila"}),
    )
    limit = forms.IntegerField(
        label="Most papers to fetch", initial=100, min_value=1, max_value=MOST_FETCHED
    )


class FilterForm(forms.Form):
    q = forms.CharField(required=False, max_length=500)
    test = forms.BooleanField(required=False)
    after = NumberField()
    before = NumberField()


class AnswerForm(UploadForm):
    """Which column holds what, and what each unknown label means."""

    text_column = forms.ChoiceField(required=False, label="The sentences are in")
    doc_column = forms.ChoiceField(required=False, label="The paper is named in")
    annotator_column = forms.ChoiceField(required=False, label="The annotator is named in")
    label_columns = forms.MultipleChoiceField(
        required=False,
        label="The labels are in",
        help_text="Tick several if each person has a column, or none to find it by name.",
        widget=forms.CheckboxSelectMultiple,
    )
    no_labels = forms.BooleanField(required=False, label="Import the sentences without labels")
    field_order = ["text_column", "label_columns", "no_labels", "doc_column", "annotator_column"]

    def __init__(self, asked: OpenQuestion, data: Any) -> None:
        self.asked = asked
        given = asked.options
        initial = {
            name: getattr(given, name)
            for name in ("text_column", "doc_column", "annotator_column", "split", "annotator")
        }
        initial["label_columns"] = [given.label_column, *given.label_column.split(",")]
        initial["no_labels"] = given.label_column == NO_COLUMN
        super().__init__(data, initial=initial)
        columns = [(name, name) for name in asked.question.columns]
        by_name = [("", "Find it by its name"), *columns]
        self.set_choices("text_column", by_name)
        self.set_choices("doc_column", [*by_name, (NO_COLUMN, "No column")])
        self.set_choices("annotator_column", [*by_name, (NO_COLUMN, "No column")])
        self.set_choices("label_columns", columns)
        self.values = {
            f"value_{number}": value for number, value in enumerate(asked.question.unknown_labels)
        }
        for name, value in self.values.items():
            self.fields[name] = forms.ChoiceField(choices=MEANINGS, label=value, required=False)

    def set_choices(self, name: str, choices: list[tuple[str, str]]) -> None:
        self.fields[name].choices = choices  # type: ignore[attr-defined]

    def meanings(self) -> list[forms.BoundField]:
        return [self[name] for name in self.values]

    def columns(self) -> list[tuple[forms.BoundField, Any]]:
        return [(field, field.errors) for field in self if field.name not in self.values]

    def clean(self) -> None:
        if not self.errors and self.options() == self.asked.options:
            raise forms.ValidationError("Choose something below: as it is, the file is unclear.")

    def options(self) -> ReadOptions:
        data = self.cleaned_data
        chosen = {value: data[name] for name, value in self.values.items() if data[name]}
        return replace(
            self.asked.options,
            split=data["split"],
            annotator=data["annotator"],
            text_column=data["text_column"],
            doc_column=data["doc_column"],
            annotator_column=data["annotator_column"],
            label_column=NO_COLUMN if data["no_labels"] else ",".join(data["label_columns"]),
            label_map=self.asked.options.label_map | chosen,
        )
