import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.splitting import boundary_scores, read_paragraphs
from learner.splitter import sentences, split

PIECES = [
    "al.",
    "Fig.",
    "D.",
    " ",
    "\n",
    "(",
    ")",
    "[",
    "]",
    ".",
    "?",
    '"',
    "12,13",
    "The",
    "∯",
    "𝛽",
]


@pytest.mark.parametrize(
    "marked",
    [
        "Okafor et al. [2011] saw it in D. melanogaster (Fig. 2A).|dpp may act.",
        "It may bind DNA.12,13|Others disagree.",
        "It may bind DNA.¹²|Others disagree.",
        "It may bind DNA. [12, 13]|Others disagree.",
        "It was seen by Okafor et al.|However, others disagree.",
        "Some genes, e.g. Notch and Delta, act early.",
        "Cells were kept in buffer A.|Extracts were frozen.",
        "Flies came from J. R. Okafor and K. Lindqvist.",
        "We bought it (Acme Inc., St. Ives; cat. no. 12).|It worked.",
        "It failed (we tried twice. Nothing grew) in the cold.",
        "It failed (see above.|Nothing grew.",
        "It bites in Ae. aegypti but not here.",
        "We waited 5 min. before washing for 10 min.|Discs were fixed.",
        "The ratio was 0.5.|12 flies died.",
        "Does it bind?|We think so.",
        'They call it "noise."|We do not.',
        "(B). The wing at 25 °C.|(C) The leg.",
        "1. Fix the discs.",
        "The abc2.1 locus is small.",
    ],
)
def test_scientific_prose_is_split_at_the_marks(marked):
    assert sentences(marked.replace("|", " ")) == marked.split("|")


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES)).map("".join)))
def test_only_white_space_is_left_out(text):
    end_of_last = 0
    for start, end in split(text):
        assert end_of_last <= start < end
        assert not text[end_of_last:start].strip()
        assert text[start:end] == text[start:end].strip()
        end_of_last = end
    assert not text[end_of_last:].strip()


@pytest.mark.parametrize(
    "piece", ["12, ", "1.", "1. ", ". ", "(", "(a. ", "A. ", " ", ".", "∯", ".1,"]
)
def test_a_long_run_of_anything_comes_through_whole(piece):
    text = f"It was seen [{piece * 20_000}]. It may be so."
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


def test_boundaries_agree_with_the_craft_annotators(data):
    assert boundary_scores(read_paragraphs(data)).f1 >= 0.995
