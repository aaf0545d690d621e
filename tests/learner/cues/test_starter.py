import subprocess
import sys

import pytest

from learner.cues import model
from learner.cues.starter import STARTER, load_starter


def cues(text):
    (found,) = load_starter().detect([text])
    assert found.hedged == bool(found.hedges)
    return [hedge.words(text) for hedge in found.hedges]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dpp may bind Tkv.", ["may"]),
        ("These data indicate that Wg might spread.", ["indicate that", "might"]),
        ("Wingless May Pattern the Gut", ["May"]),
        ("We surmised that the loop is flexible.", ["surmised"]),
        ("We cannot rule out a second site.", ["cannot rule out"]),
        ("Hh appears to act at a distance.", ["appears"]),
        ("This reveals a potential role for Notch in the gut.", ["potential"]),
    ],
)
def test_it_finds_cues(text, expected):
    assert cues(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Dpp binds Tkv.",
        "Wild flies were trapped in May 2014.",
        "Nests were checked from May to July (Ward and May, 1990).",
        "Zea mays was grown indoors.",
        "The membrane potential rose by 5 mV.",
        "The traces appear in Figure 4.",
        "No Dpp could be detected in the disc.",
        "Dissections were done as fast as possible.",
        "",
        " \n",
        "\ud800 遺伝子",
    ],
)
def test_it_passes_over_other_uses(text):
    assert cues(text) == []


def test_a_cue_has_its_scope_unless_spared():
    text = "Dpp may bind Tkv."
    assert load_starter().detect([text])[0].hedges[0].scope == (4, 16)
    assert load_starter().detect([text], scopes=False)[0].hedges[0].scope is None


def test_a_sentence_scores_the_same_in_any_company(monkeypatch):
    texts = ["It could", "be A or B.", "", "Whether it may", "appear or not."]
    together = load_starter().detect(texts)
    monkeypatch.setattr(model, "BATCH", 1)
    assert load_starter().detect(texts) == together


def test_no_sentences_give_no_detections():
    assert load_starter().detect([]) == []
    assert load_starter().log_odds([]).shape == (0,)


def test_a_hedge_is_explained_first_by_its_cue():
    text = "These data indicate that Wg spreads."
    strongest = load_starter().explain(text)[0]
    assert text[slice(*strongest.span)] == "indicate that"
    assert strongest.weight > 0


def test_a_rejected_use_is_explained_by_its_neighbour():
    text = "The membrane potential rose."
    weights = {text[slice(*span)]: weight for span, weight in load_starter().explain(text)}
    assert weights["membrane"] < -0.5


def test_it_is_small_credited_and_knows_its_training_sentences():
    assert STARTER.stat().st_size < 3_000_000
    assert "Vincze" in load_starter().credit
    assert len(load_starter().seen) > 10_000


def test_detecting_imports_neither_scipy_nor_django():
    script = (
        "import sys, hedgeapp; hedgeapp.detect('It may.');"
        "print({'scipy', 'sklearn', 'django'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
