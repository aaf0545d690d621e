import pytest

from annotation.labelling.forms import RULE_KEYS
from annotation.labelling.guidelines import current_guideline, exercises, illustration, revise
from annotation.labelling.standard_guidelines import RULES
from tests.builders import url


@pytest.fixture
def edit(manager, client_of):
    """Opens the form, and returns a function that posts it as a browser would, with changes."""
    client, address = client_of(manager), url("labelling:edit_guidelines", manager.project)
    context = client.get(address).context
    forms = [context["form"], context["rules"].management_form, *context["rules"]]
    values = {field.html_name: field.value() for form in forms for field in form}
    fields = {name: str(value or "").replace("\n", "\r\n") for name, value in values.items()}
    fields["form-MIN_NUM_FORMS"] = "0"
    return lambda **changes: client.post(address, fields | changes)


def test_six_rules_make_a_hedge_and_five_do_not_each_with_a_key_and_practice(project):
    assert [rule.label for rule in RULES] == ["spec"] * 6 + ["nspec"] * 5
    assert len({rule.key for rule in RULES} & set(RULE_KEYS)) == 11
    assert {each.rule for each in exercises(current_guideline(project))} == set(RULES)


def test_asterisks_mark_a_cue_but_not_in_an_alleles_name():
    example = illustration(RULES[0], "HLA-B*27 and HLA-B*57 *may* differ.")
    assert example.text == "HLA-B*27 and HLA-B*57 may differ."
    assert [hedge.words(example.text) for hedge in example.hedges] == ["may"]


def test_saving_an_untouched_form_makes_no_version(edit, project):
    assert edit().status_code == 302
    assert current_guideline(project).version == 1


def test_an_edit_makes_a_version_and_keeps_the_earlier_one(edit, project):
    added = {"form-11-key": "7", "form-11-label": "spec", "form-11-name": "Estimates"}
    edit(change="Estimates count.", **added, **{"form-0-DELETE": "on"})
    first, second = project.guidelines.order_by("version")
    assert first.rules == RULES
    assert [rule.name for rule in second.rules] == [rule.name for rule in RULES[1:]] + ["Estimates"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"form-0-key": "2"}, "Two rules have the key"), ({"form-0-key": "h"}, "needs mending")],
)
def test_a_key_that_is_taken_is_refused(edit, changes, cause):
    assert cause in edit(**changes).text


def test_an_edit_never_silently_replaces_someone_elses(edit, manager):
    revise(manager, 1, "Theirs.", RULES)
    response = edit(text="Mine.")
    assert "Someone saved version 2" in response.text
    assert "Mine." in response.text
    assert response.context["form"]["version"].value() == "2"
    assert current_guideline(manager.project).text == "Theirs."


@pytest.mark.parametrize("name", ["guidelines", "practice"])
def test_guidelines_are_markdown_and_their_html_stays_text(manager, client_of, name):
    text = "**Bold** <img src=x> [link](javascript:go()) ![picture](/picture.png)"
    revise(manager, 1, text, [RULES[0]._replace(name="<img src=y>", example="*a* <img src=z>")])
    page = client_of(manager).get(url(f"labelling:{name}", manager.project)).text
    assert "<strong>Bold</strong>" in page
    assert "<img" not in page
    assert 'href="javascript' not in page
