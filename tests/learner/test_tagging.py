from learner.tagging import finite_verb_shares, tag, token_spans


def test_words_get_their_lemma_and_part_of_speech():
    tagged = tag(["The", "cells", "may", "have", "divided", "."])
    assert [each.lemma for each in tagged] == ["the", "cell", "may", "have", "divide", "."]
    assert [each.pos for each in tagged] == ["AT0", "NN2", "VM0", "VHI", "VVN", "PUN"]


def test_a_long_sequence_and_a_long_sentence_are_tagged_whole():
    assert len(tag(["ACGT" * 5_000, *["cells", "divide"] * 600])) == 1_201
    assert tag([]) == []


def test_punctuation_marks_are_tokens():
    assert token_spans("NF-κB (2)") == [(0, 5), (6, 7), (7, 8), (8, 9)]


def test_the_lexicon_knows_which_words_are_finite_verbs():
    shares = finite_verb_shares()
    assert shares["is"] > 0.99 > shares["shows"] > shares["required"] > 0.01 > shares["the"]
