import pytest

from learner.cues.grammar import stem
from learner.cues.lexicon import Cue, Lexicon, typed_cue
from learner.cues.tokens import tokenise
from learner.errors import InputError
from learner.hedges import Hedge


def found(phrases, *texts):
    lexicon = Lexicon(map(Cue, phrases))
    tokens = tokenise(texts)
    spans = lexicon.spans(texts, tokens, lexicon.find(tokens))
    return [Hedge(cue).words(texts[row]) for row, cues in spans.items() for cue in cues]


@pytest.mark.parametrize(
    "forms",
    [
        "suggest suggests suggested suggesting",
        "imply implies implied implying",
        "hypothesize hypothesise hypothesised hypothesizing",
        "infer infers inferred inferring",
        "possibility possibilities",
        "raise raises raised raising",
        "guess guesses guessed",
    ],
)
def test_inflections_share_a_stem(forms):
    assert len({stem(form) for form in forms.split()}) == 1


@pytest.mark.parametrize("pair", ["likely like", "can cane", "or ore", "seem seed", "may mays"])
def test_other_words_do_not(pair):
    cue, other = pair.split()
    assert found([cue], other) == []


def test_a_cue_is_found_in_any_case_and_inflection():
    assert found(["suggest"], "Suggesting it.", "It SUGGESTS so.") == ["Suggesting", "SUGGESTS"]


def test_a_cue_is_not_found_inside_a_word():
    assert found(["may"], "Dismay in the Maya lowlands, by May-Grünwald stain.") == []


def test_the_longer_cue_has_the_words():
    cues = ["indicate", "indicate that"]
    assert found(cues, "Bars indicate SD and indicate that it rose.") == [
        "indicate",
        "indicate that",
    ]


def test_a_split_cue_leaves_room_for_others():
    cues = ["either ... or", "or", "may"]
    assert found(cues, "Either A may bind or B, or C.") == ["Either ... or", "may", "or"]


def test_a_split_cue_with_nothing_between_is_one_span():
    assert found(["not ... known"], "It is not known.") == ["not known"]


def test_a_negation_reaches_only_a_few_words():
    assert found(["not ... known"], "It did not bind to any of the known sites.") == []


def test_a_cue_never_crosses_sentences():
    cues = ["either ... or", "indicate that"]
    assert found(cues, "Either", "A or B indicate", "that either") == []


def test_offsets_are_code_points():
    assert found(["may"], "𝛼-Actin\r\n😀 may bind.") == ["may"]


@pytest.mark.parametrize("typed", ["Either … or", " either...or ", "EITHER  ...  OR"])
def test_a_typed_cue_is_tidied(typed):
    assert typed_cue(typed).phrase == "either ... or"


@pytest.mark.parametrize("typed", ["", "  ", "...", "?"])
def test_a_typed_cue_needs_a_word(typed):
    with pytest.raises(InputError, match="at least one word"):
        typed_cue(typed)
