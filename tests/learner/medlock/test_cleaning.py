import numpy as np
import pytest
from scipy.stats import binomtest

from learner.medlock.cleaning import Audit, Cleaning, PatternChoice, Verdict
from learner.medlock.offers import offers_for, proposals
from learner.medlock.sample import Sample
from tests.learner.medlock.corpus import CUES, made_up, sample_of

TEXTS, HEDGED = made_up(2400)
SAMPLE = sample_of(TEXTS)


def holding(word, hedged=False):
    return Cleaning(SAMPLE, []).would_sweep(word, hedged).tolist()


def test_spec_seeds_hold_a_whole_cue_word_and_the_sample_holds_none():
    texts = [*TEXTS[:200], TEXTS[0] + " Unlikely suggests.", TEXTS[0] + " Likely."]
    drawn = sample_of(texts).drawn
    with_cue = {
        row for row, text in enumerate(TEXTS[:200]) if "suggest" in text or "likely" in text
    }
    assert set(drawn.spec) - {200} == with_cue | {201}
    assert (200 in drawn.spec) == (0 in with_cue)
    assert set(drawn.spec).isdisjoint(drawn.nspec)


def test_patterns_sweep_hedges_back_to_the_pool_and_measure_their_share():
    seeds = Cleaning(SAMPLE, [PatternChoice(cue) for cue in CUES]).seeds()
    assert not HEDGED[seeds.nspec].any()
    assert seeds.spec.tolist() == SAMPLE.drawn.spec.tolist()
    assert seeds.hedged_share == pytest.approx(HEDGED.mean(), abs=0.03)


def test_a_verdict_moves_keeps_or_leaves_out_a_seed_whatever_the_patterns():
    moved, kept, left_out, swept = holding("may")[:4]
    verdicts = [Verdict(moved, True), Verdict(kept, False), Verdict(left_out, None)]
    cleaning = Cleaning(SAMPLE, [*verdicts, PatternChoice("may")])
    assert moved in cleaning.members(True)
    assert kept in cleaning.members(False)
    assert {left_out, swept}.isdisjoint([*cleaning.members(True), *cleaning.members(False)])
    assert cleaning.swept_by("may", False).tolist() == holding("may")[3:]


def test_a_pattern_sweeps_its_own_class_only_and_a_refused_one_sweeps_nothing():
    choices = [PatternChoice("may", hedged=True), PatternChoice("might", taken=False)]
    assert np.flatnonzero(Cleaning(SAMPLE, choices).swept).tolist() == holding("may", True)


@pytest.mark.parametrize("hedged", [False, True])
def test_the_likeliest_strays_are_the_end_of_a_full_ranking(hedged):
    cleaning = Cleaning(SAMPLE, [PatternChoice("may"), Verdict(holding("might")[0], True)])
    unread = cleaning.unread(hedged)
    scores = cleaning.model.log_odds([SAMPLE.texts[place] for place in unread])
    ranked = unread[np.argsort(scores if hedged else -scores, kind="stable")]
    assert cleaning.likeliest_strays(hedged, 20).tolist() == ranked[:20].tolist()


def test_a_class_swept_empty_has_nothing_to_read_or_propose():
    cleaning = Cleaning(SAMPLE, [PatternChoice("is"), PatternChoice("is", hedged=True)])
    for hedged in (False, True):
        assert not len(cleaning.likeliest_strays(hedged, 5))
        assert proposals(cleaning, hedged) == []


@pytest.mark.parametrize("cue", ["perhaps", "zorbly"])
def test_a_removed_hedge_offers_its_cue_with_its_sweep_even_if_no_list_has_it(cue):
    removed, *others = holding(cue)
    offer = offers_for(Cleaning(SAMPLE, [Verdict(removed, True)]), removed)[0]
    assert (offer.pattern, offer.sweep.tolist()) == (f'"{cue}"', others)


def test_proposals_are_known_cues_then_words_of_the_hedges_found_and_none_comes_twice():
    decisions = [Verdict(place, True) for place in holding("zorbly")[:8]]
    proposed = []
    while offers := proposals(Cleaning(SAMPLE, decisions), hedged=False):
        proposed.append(offers[0].pattern)
        decisions.append(PatternChoice(offers[0].pattern, taken=False))
    assert sorted(proposed) == sorted(f'"{cue}"' for cue in CUES)
    assert proposed[-1] == '"zorbly"'


def test_a_wrong_spec_seed_offers_its_cue_word_with_a_neighbour():
    removed = holding('"is likely"', hedged=True)[0]
    offers = offers_for(Cleaning(SAMPLE, [Verdict(removed, False)]), removed)
    assert offers[0].pattern == '"is likely"'


@pytest.mark.parametrize("strays", [0, 3, 40])
def test_an_audits_interval_is_the_exact_binomial_one(strays):
    audit = Audit(read=40, strays=strays, unread=1000, outdated=False)
    assert audit.interval == pytest.approx(tuple(binomtest(strays, 40).proportion_ci()))
    assert audit.strays_left[1] == strays * 25


def test_an_audit_covers_the_truth_and_later_cleaning_starts_it_afresh():
    truth = HEDGED[SAMPLE.drawn.rows]
    unread = Cleaning(SAMPLE, []).unread(False)
    decisions = [Verdict(place, truth[place], audit=True) for place in unread[:150]]
    audit = Cleaning(SAMPLE, decisions).audit(False)
    low, _, high = audit.strays_left
    assert low < truth[unread[150:]].sum() < high
    assert audit.is_dirty and not audit.outdated
    assert Cleaning(SAMPLE, decisions).audit(True) is None

    decisions.append(PatternChoice("may"))
    assert Cleaning(SAMPLE, decisions).audit(False).outdated
    decisions.append(Verdict(unread[-1], False, audit=True))
    assert Cleaning(SAMPLE, decisions).audit(False).read == 1


def test_a_saved_sample_cleans_as_the_original_does(tmp_path):
    SAMPLE.save(tmp_path / "sample.npz")
    loaded = Sample.load(tmp_path / "sample.npz")
    first, second = (Cleaning(each, [PatternChoice("/may|might/")]) for each in (SAMPLE, loaded))
    assert first.seeds().rows.tolist() == second.seeds().rows.tolist()
    assert loaded.cue_words == ("suggest", "likely")
