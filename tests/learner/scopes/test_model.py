import itertools
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learner.hedges import Example, Hedge
from learner.scopes.model import ScopeModel
from learner.scopes.training import fit_scopes

GENES = ["Dpp", "Wg", "Hh", "Tkv", "Mad", "Brk", "Sal", "Omb", "Vg", "Ptc", "Smo"]


def span(text, words):
    return text.index(words), text.index(words) + len(words)


def scope_of(model, text, *cue):
    ((start, end),) = model.find(text, [[span(text, part) for part in cue]])
    return text[start:end]


def odd_scheme():
    """Scopes take in the subject and stop before "in", which the rules would never do."""
    for one, other in itertools.permutations(GENES, 2):
        text = f"Here, {one} may bind {other} in the wing."
        hedge = Hedge((span(text, "may"),), span(text, f"{one} may bind {other}"))
        yield Example(text, True, (hedge,))


@pytest.fixture(scope="module")
def learned():
    return fit_scopes(odd_scheme())


@pytest.mark.parametrize(
    ("text", "cue", "scope"),
    [
        ("Dpp may bind Tkv.", "may", "may bind Tkv"),
        ("Thus, Tkv may be bound by Dpp.", "may", "Tkv may be bound by Dpp"),
        ("Thus, Tkv may be activated by Dpp.", "may", "Tkv may be activated by Dpp"),
        ("Dpp appears to bind, but Wg does not.", "appears", "Dpp appears to bind"),
        ("It binds (possibly via Dally) to Tkv.", "possibly", "possibly via Dally"),
        ("The putative ligand is secreted.", "putative", "putative ligand"),
        ("The 𝛽 chain may fold; it is short.", "may", "may fold"),
    ],
)
def test_untrained_it_follows_the_guidelines(text, cue, scope):
    assert scope_of(ScopeModel(), text, cue) == scope


def test_it_learns_where_its_examples_put_scopes(learned):
    assert scope_of(learned, "Here, Notch may bind Delta in the eye.", "may") == (
        "Notch may bind Delta"
    )


def test_too_few_examples_leave_it_to_the_rules():
    assert fit_scopes(itertools.islice(odd_scheme(), 20)).weights is None


def test_its_state_gives_the_same_model_again(learned):
    values, arrays = learned.state()
    again = ScopeModel.from_state(json.loads(json.dumps(values)), arrays)
    assert again.verbs == learned.verbs
    assert (again.weights == learned.weights).all()
    assert ScopeModel.from_state(*ScopeModel().state()).weights is None


@given(st.text("ab ,.()é𝛽\n", min_size=1, max_size=30), st.data())
def test_a_scope_holds_its_whole_cue_and_stays_in_the_text(learned, text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    for model in (ScopeModel(), learned):
        ((left, right),) = model.find(text, [[(start, end)]])
        assert 0 <= left <= start < end <= right <= len(text)
