import re

import pytest

from learner.hedges import Hedge
from learner.scopes.model import ScopeModel
from learner.scopes.reach import under_hedge


def reaches(marked, with_scope=True):
    """The cue is between asterisks, and the term is Dpp."""
    text = marked.replace("*", "")
    cue = ((marked.index("*"), marked.rindex("*") - 1),)
    scope = ScopeModel().find(text, [cue])[0] if with_scope else None
    terms = [match.span() for match in re.finditer("Dpp", text)]
    return under_hedge(text, terms, [Hedge(cue, scope)])


@pytest.mark.parametrize(
    "marked",
    [
        "Dpp *may* bind Tkv.",
        "Tkv *may* bind Dpp.",
        "These data *suggest* that Dpp binds Tkv.",
        "Dpp therefore *probably* binds Tkv.",
        "Dpp is *likely* to bind Tkv.",
        "Dpp is a *putative* ligand of Tkv.",
        "In the wing, the level of Dpp in each cell *may* set its fate.",
        "Dpp, a secreted ligand, *may* bind Tkv.",
        "Dpp (see above) *may* bind Tkv.",
        "Dpp, Wg and Hh *may* act together.",
        "Dpp, Wg, and Hh *may* act together.",
        "Dpp binds Tkv and *may* activate Mad.",
        "Dpp binds Tkv but *may* not activate Mad.",
        "Dpp binds Tkv, *possibly* activating Mad.",
        "Dpp binds Tkv, *possibly* through Dally.",
        "We purified Dpp, which *may* bind Tkv.",
        "The Dpp molecules that reach the notum *may* be inactive.",
        "Cells that express Dpp *may* divide faster.",
        "Although Wg is absent, Dpp *might* persist.",
        "Wg is absent, and Dpp *might* be too.",
        "The loss of Dpp in the wing but not in the leg *may* matter.",
        "Dpp, however, *might* persist.",
        "Dpp and its receptor, Tkv, *may* be recycled.",
        "Dpp signals and Wg signals *may* converge.",
    ],
)
@pytest.mark.parametrize("with_scope", [True, False])
def test_a_term_in_the_scope_or_the_subject_is_under_the_hedge(marked, with_scope):
    assert reaches(marked, with_scope)


@pytest.mark.parametrize(
    "marked",
    [
        "Dpp binds Tkv, and Wg *may* bind Fz.",
        "Dpp binds Tkv and Wg *may* bind Fz.",
        "Dpp is secreted, but Wg *may* not be.",
        "Dpp is secreted; Wg *may* not be.",
        "Although Dpp is secreted, Wg *may* not be.",
        "Wg *may* be secreted, whereas Dpp is retained.",
        "Dpp binds Tkv, *suggesting* that the pathway is active.",
        "Dpp binds Tkv, which *may* activate Mad.",
        "Dpp activates a *putative* enhancer.",
        "Dpp was found in the notum (Wg *may* be there too).",
        "Unlike Dpp, Wg *may* diffuse freely.",
        "We removed Dpp to test *whether* the wing grows.",
    ],
)
def test_a_term_in_another_clause_is_not(marked):
    assert not reaches(marked)


@pytest.mark.parametrize(
    "text", ["may", ", may", "and may", "that may", ") may (", "which , may ,"]
)
def test_scraps_of_sentences_do_not_fail(text):
    cue = (text.index("may"), text.index("may") + 3)
    assert under_hedge(text, [cue], [Hedge((cue,))])
