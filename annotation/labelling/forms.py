from string import ascii_lowercase, digits
from typing import Any

from django import forms
from django.db.models import QuerySet

from annotation.forms import NumberField, WordField
from annotation.models import Label, Member, Paper, Role, Rule, Scheme

PAGE_KEYS = "bdhjmnpsux"
RULE_KEYS = [key for key in digits + ascii_lowercase if key not in PAGE_KEYS]
MAX_RULES = len(RULE_KEYS)
MAX_GUIDELINE_LENGTH = 20_000


def people_of(manager: Member) -> QuerySet[Member]:
    return manager.project.members.exclude(role=Role.NONE).order_by("name")


class PeopleForm(forms.Form):
    """Who is to label. A manager who picks themself is told first what that means."""

    people = forms.ModelMultipleChoiceField(
        Member.objects.none(), error_messages={"required": "Choose at least one person."}
    )
    accepts_blindness = forms.BooleanField(required=False)

    def __init__(self, data: Any, manager: Member, **options: Any) -> None:
        super().__init__(data, **options)
        self.manager = manager
        self.fields["people"].queryset = people_of(manager)  # type: ignore[attr-defined]

    def clean_accepts_blindness(self) -> bool:
        accepts = self.cleaned_data["accepts_blindness"]
        if self.manager in self.cleaned_data.get("people", ()) and not accepts:
            raise forms.ValidationError("Tick this to label in the round yourself.")
        return accepts

    def ticked(self) -> list[str]:
        return self["people"].value() or []


class RoundForm(PeopleForm):
    name = forms.CharField(max_length=200)
    papers = forms.ModelMultipleChoiceField(
        Paper.objects.none(), error_messages={"required": "Choose at least one paper."}
    )
    design = WordField("everyone", "some", "overlap", initial="everyone", widget=forms.RadioSelect)
    people_each = forms.IntegerField(min_value=1, max_value=99, initial=2, required=False)
    overlap = forms.IntegerField(min_value=1, max_value=100, initial=20, required=False)
    asks_scopes = forms.BooleanField(required=False, label="Ask for the scope of every cue")
    scheme = forms.ChoiceField(
        choices=Scheme,
        initial=Scheme.MEANING,
        label="Sentences are judged",
        help_text="The standard guidelines go by meaning. Edit them if you go by cues.",
    )

    def __init__(self, data: Any, manager: Member, **options: Any) -> None:
        super().__init__(data, manager, **options)
        self.fields["papers"].queryset = Paper.objects.of(manager.project)  # type: ignore[attr-defined]

    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        if self.manager.project.rounds.filter(name=name).exists():
            raise forms.ValidationError("There is a round of this name already.")
        return name

    def clean(self) -> None:
        """Each design is a percentage for everyone, and a number of people for the rest."""
        data = self.cleaned_data
        match data.get("design"):
            case "everyone":
                data.update(overlap=100, people_each=1)
            case "some":
                data.update(overlap=0)
            case "overlap":
                data.update(people_each=1)
        for name in ("overlap", "people_each"):
            if name in data and data[name] is None:
                self.add_error(name, "Give a number.")


class PaperSearchForm(forms.Form):
    search = forms.CharField(required=False, max_length=200)
    draw = forms.IntegerField(required=False, min_value=1, max_value=200)
    papers = forms.ModelMultipleChoiceField(Paper.objects.none(), required=False)

    def __init__(self, data: Any, manager: Member) -> None:
        super().__init__(data)
        self.fields["papers"].queryset = Paper.objects.of(manager.project)  # type: ignore[attr-defined]


class MoveForm(forms.Form):
    """Where the labelling page is, and which way it wants to go."""

    sentence = NumberField()
    move = WordField("back", "forward", required=False)


class SittingForm(forms.Form):
    """What the labelling page adds to a save."""

    share = NumberField()
    version = NumberField()
    """Of the guidelines on the page."""
    stay = forms.BooleanField(required=False)


class PracticeForm(forms.Form):
    number = NumberField()
    right = NumberField()
    answer = forms.CharField(required=False)


class Lines(forms.CharField):
    """Browsers send CRLF, which would make an untouched text look changed."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class GuidelineForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)
    text = Lines(
        label="Introduction",
        required=False,
        max_length=MAX_GUIDELINE_LENGTH,
        widget=forms.Textarea({"rows": 4}),
        help_text="Markdown. It stands above the rules on the labelling page.",
    )
    change = forms.CharField(
        label="What has changed",
        required=False,
        max_length=300,
        help_text="Annotators are shown this on the labelling page.",
    )


class RuleForm(forms.Form):
    key = forms.ChoiceField(choices=[("", ""), *((key, key.upper()) for key in RULE_KEYS)])
    label = forms.ChoiceField(choices=[("", ""), *Label.choices[:2]])
    name = forms.CharField(max_length=100)
    explanation = forms.CharField(max_length=1000, required=False)
    example = forms.CharField(max_length=500, required=False)
    practice = Lines(
        label="Practice sentences, one a line",
        max_length=5000,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )


class BaseRuleFormSet(forms.BaseFormSet):
    def rules(self) -> list[Rule]:
        kept = [form.cleaned_data for form in self if form not in self.deleted_forms]
        return [Rule(*(data[field] for field in Rule._fields)) for data in kept if data]

    def clean(self) -> None:
        if any(self.errors):
            raise forms.ValidationError("A rule below needs mending.")
        for field in ("key", "name"):
            values = [getattr(rule, field) for rule in self.rules()]
            if twice := next((each for each in values if values.count(each) > 1), None):
                raise forms.ValidationError(f"Two rules have the {field} “{twice}”.")


RuleFormSet = forms.formset_factory(
    RuleForm,
    BaseRuleFormSet,
    extra=2,
    can_delete=True,
    can_delete_extra=False,
    max_num=MAX_RULES,
    absolute_max=MAX_RULES,
)
