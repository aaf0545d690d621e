import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learner.errors import InputError
from learner.medlock.features import Features
from learner.medlock.settings import Settings
from learner.text import words
from tests.learner.medlock.corpus import made_up


def words_of(features, row):
    return sorted(features.vocabulary[k] for k in features.sentences.take(np.array([row])).columns)


@settings(deadline=None, max_examples=50)
@given(st.lists(st.text("aAb𝛽1 -'’.(\n\xa0", max_size=25), max_size=6))
def test_a_row_holds_each_word_of_its_sentence_once_with_its_case(texts):
    features = Features.build(texts)
    for row, text in enumerate(texts):
        assert words_of(features, row) == sorted(set(words(text)))
        assert features.word_counts[row] == len(words(text))


def test_the_pool_is_the_distinct_sentences_with_ten_words_and_a_main_verb():
    texts, _ = made_up(12)
    short = "The wing disc is folded twice in this mutant."
    verbless = "Schematic of the wing disc of a third instar larva in the mutant."
    ten_words = "We dissected the wing disc of a third instar larva."
    features = Features.build([*texts, short, verbless, ten_words, texts[0].upper(), texts[1]])
    assert features.pool(Settings()).tolist() == [*range(12), 14]
    assert features.pool(Settings(min_words=9, main_verb=False)).tolist() == [*range(15)]


def test_the_pool_is_sampled_down_by_the_random_seed():
    features = Features.build(made_up(100)[0])
    first, again, other = (features.pool(Settings(pool_size=20, seed=n)) for n in (1, 1, 2))
    assert len(first) == 20
    assert first.tolist() == again.tolist() != other.tolist()


@pytest.mark.parametrize("count", [0, 9])
def test_a_tiny_pool_says_what_to_do(count):
    with pytest.raises(InputError, match=f"The pool has {count} of .* Add more papers"):
        Features.build(made_up(count)[0]).pool(Settings())


def test_saved_features_load_as_they_were(tmp_path):
    features = Features.build([*made_up(20)[0], "", "The 𝛽 chain"])
    features.save(tmp_path / "features.npz")
    loaded = Features.load(tmp_path / "features.npz")
    assert words_of(loaded, 21) == ["The", "chain", "𝛽"]
    assert loaded.pool(Settings()).tolist() == features.pool(Settings()).tolist()
