import numpy as np
import pytest

from learner.cues.prior import bracketed
from learner.cues.starter import load_starter
from learner.hedges import Example
from learner.ngrams.estimator import NgramClassifier
from learner.teaching.index import SentenceIndex, sample_rows
from learner.teaching.loop import learn, teach
from learner.teaching.offers import Why
from learner.teaching.progress import progress
from learner.teaching.simulation import simulate
from learner.teaching.starts import from_model, from_nothing

PATTERNS = [
    "Our data [suggest] that {} binds actin.",
    "Our data [intimate] that {} binds actin.",
    "The blots show that {} binds actin.",
    "We cloned {} from a library.",
    "{} [may] bind actin.",
    "Antibodies to {} bind it in rabbits.",
]
CORPUS = [bracketed(pattern.format(f"CG{gene}")) for gene in range(40) for pattern in PATTERNS]
TEXTS = [example.text for example in CORPUS]


@pytest.fixture(scope="module")
def index():
    return SentenceIndex.build(TEXTS)


def hedged_patterns(lesson):
    return {row % len(PATTERNS) for row in np.flatnonzero(lesson.log_odds > 0)}


def test_from_nothing_only_the_seed_words_are_cues(index):
    lesson = teach(index, {}, from_nothing())
    counts = [(cue.phrase, cue.uses, cue.hedges) for cue in lesson.cues]
    assert counts == [("suggest", 40, 40), ("likely", 0, 0)]


def test_a_word_used_like_a_known_cue_is_offered(index):
    offers = teach(index, {}, from_nothing(), offers=3).offers
    assert (Why.NEW_CUE, "intimate") in [(offer.why, offer.words) for offer in offers]


def test_one_marked_cue_finds_its_other_uses(index):
    lesson = teach(index, {4: CORPUS[4]}, from_nothing())
    may = next(cue for cue in lesson.cues if cue.phrase == "may")
    assert lesson.hedge_rows[lesson.hedge_cues == may.number].tolist() == list(range(4, 240, 6))


def test_a_cue_with_conflicting_decisions_is_offered_as_doubtful(index):
    decisions = {row: CORPUS[row] for row in range(30)}
    decisions |= {row: Example(TEXTS[row], False, ()) for row in (4, 10)}
    first = teach(index, decisions, from_nothing()).offers[0]
    assert (first.why, first.words) == (Why.DOUBTFUL_USE, "may")


def test_hedged_with_no_cue_marked_still_teaches(index):
    decisions = {row: Example(TEXTS[row], CORPUS[row].hedged, ()) for row in range(24)}
    assert hedged_patterns(teach(index, decisions, from_nothing())) == {0, 1, 4}


def test_a_hedge_with_no_marks_does_not_count_against_its_cue(index):
    decisions = {row: Example(TEXTS[row], True, ()) for row in range(0, 60, 6)}
    lesson = teach(index, decisions, from_nothing())
    assert (lesson.cues[0].phrase, lesson.cues[0].hedges) == ("suggest", 40)


def test_cues_can_be_added_and_banned(index):
    lesson = teach(index, {0: CORPUS[0]}, from_nothing(), ["Intimates"], ["suggested"])
    assert hedged_patterns(lesson) == {1}
    assert "suggest" not in [offer.words for offer in lesson.offers]


def test_a_banned_cue_does_not_return_as_a_plain_word(index):
    decisions = {row: CORPUS[row] for row in range(120)}
    lesson = teach(index, decisions, from_nothing(), banned=["may"])
    assert hedged_patterns(lesson) == {0, 1}


def test_adding_a_cue_that_the_starter_doubts_makes_it_count():
    index = SentenceIndex.build(["Yki is a candidate regulator of growth."])
    assert teach(index, {}, load_starter()).log_odds[0] < 0
    assert teach(index, {}, load_starter(), added=["candidate"]).log_odds[0] > 0


def test_decided_and_skipped_sentences_are_not_offered_again(index):
    decisions = {0: CORPUS[0], 1: Example(TEXTS[1]), -1: bracketed("From [perhaps] elsewhere.")}
    offers = teach(index, decisions, from_nothing(), offers=1000).offers
    assert sorted(offer.row for offer in offers) == list(range(2, len(TEXTS)))


def test_teaching_the_starter_adds_to_it_and_leaves_it_unchanged(index):
    before = load_starter().log_odds(TEXTS)
    assert teach(index, {}, load_starter()).log_odds == pytest.approx(before)
    lesson = teach(index, {1: CORPUS[1]}, load_starter())
    assert hedged_patterns(lesson) == {0, 1, 4}
    assert lesson.model.credit == load_starter().credit
    assert np.isin(load_starter().seen, lesson.model.seen).all()
    assert (load_starter().log_odds(TEXTS) == before).all()


def test_a_model_without_cues_is_a_start_too(index):
    weak = NgramClassifier().fit(TEXTS, [example.hedged for example in CORPUS]).model_
    lesson = teach(index, {}, from_model(weak, TEXTS))
    assert hedged_patterns(lesson) == {0, 1, 4}
    assert "may" in [cue.phrase for cue in lesson.cues]


@pytest.mark.parametrize("texts", [[], [""], ["..."], ["a a a"], ["It may.", "遺伝子 \ud800"]])
def test_the_smallest_corpora_can_be_taught(texts, tmp_path):
    SentenceIndex.build(texts).save(tmp_path / "index")
    index = SentenceIndex.load(tmp_path / "index")
    lesson = teach(index, {}, from_nothing())
    assert len(lesson.offers) == len(lesson.log_odds) == len(texts)
    assert not progress(index, {}, from_nothing(), lesson).settled


def test_a_saved_index_gives_the_same_lesson(index, tmp_path):
    index.save(tmp_path / "index")
    again = teach(SentenceIndex.load(tmp_path / "index"), {}, from_nothing())
    assert again.offers == teach(index, {}, from_nothing()).offers


def test_a_sample_is_bounded_and_covers_the_corpus():
    rows = sample_rows(1_000_003, 20_000)
    assert 19_000 < len(rows) <= 20_020
    assert rows[-1] > 990_000


def test_a_simulation_reads_only_what_was_offered_and_settles(index):
    asked, offered, gains = [], [], []

    def curator(row):
        asked.append(row)
        return CORPUS[row]

    for decisions, lesson in simulate(index, curator, from_nothing(), 135):
        offered += [offer.row for offer in lesson.offers]
        gains.append(progress(index, decisions, from_nothing(), lesson))
    assert asked == offered
    assert len(set(asked)) == 135
    assert (sorted(gains[-1].new_cues), gains[-1].found) == (["intimate", "may"], 80)
    assert not any(gain.settled for gain in gains if gain.decisions <= 100)
    assert gains[-1].settled


def test_one_slip_does_not_overturn_what_the_starter_knows():
    slip = Example("It may be that the tip, which may bend, might lie low and may hide.", False, ())
    assert learn([slip], load_starter()).detect(["Dpp may bind Tkv."])[0].hedged


def test_steady_decisions_do_overturn_it():
    subjects = ["Wg", "Notch", "Hh", "The protein", "This factor"]
    verbs = ["represses", "activates", "cleaves", "moves"]
    texts = [f"{subject} probably {verb} actin." for subject in subjects for verb in verbs]
    said = [Example(text, False, ()) for text in texts]
    assert load_starter().detect(["Dpp probably binds Tkv."])[0].hedged
    assert not learn(said, load_starter()).detect(["Dpp probably binds Tkv."])[0].hedged
