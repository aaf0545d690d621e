"""Clausen's (2010) experiments, and the semi-supervised loop that he planned."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sklearn.model_selection import GroupKFold

from annotation.formats.examples import read_examples
from learner.hedgehunter.domains import (
    StageScores,
    Transfer,
    cross_domain,
    hold_out,
    score_stages,
    without_copies,
)
from learner.hedgehunter.estimator import HedgeHunter
from learner.hedgehunter.growth import Round, best_round
from learner.hedgehunter.model import CueStage, HedgeHunterModel
from learner.hedgehunter.training import fit_cue_stage, fit_hedgehunter, fit_sentence_stage
from learner.hedges import Example
from learner.medlock.settings import Settings
from learner.metrics import Scores

C = HedgeHunter().c
WORD_SPLITS = 5
WIKIPEDIA_FOLDS = 5
ROUNDS = 6
FEW_ABSTRACTS = 150


class Growth(NamedTuple):
    trained_on: str
    rounds: list[Round]
    on_papers: list[StageScores]
    """Each round's model on the nine papers, which chose nothing."""
    kept: int


class ClosedAndUnion(NamedTuple):
    closed: Scores
    union: Scores


@dataclass
class Results:
    abstract_words: Scores
    article_words: Scores
    biomedical: ClosedAndUnion
    wikipedia: ClosedAndUnion
    transfers: list[Transfer]
    model: HedgeHunterModel
    growths: list[Growth]


def experiments(data: Path) -> Results:
    abstracts = read_examples([data / "bioscope" / "abstracts.xml"])
    articles = read_examples([data / "bioscope" / "full_papers.xml"])
    wikipedia = read_examples([data / "wikipedia" / "train.jsonl"])
    model = fit_hedgehunter(abstracts + articles, C)
    domains = {"Abstracts": abstracts, "Articles": articles, "Wikipedia": wikipedia}
    return Results(
        word_level(abstracts),
        word_level(articles),
        papers_left_out(articles, abstracts, wikipedia),
        wikipedia_folds(wikipedia, abstracts + articles, model.cues),
        list(cross_domain(domains, C)),
        model,
        list(growths(abstracts, articles, unlabelled(data, articles))),
    )


def word_level(examples: Sequence[Example]) -> Scores:
    """Table 1: a random tenth of the sentences, drawn several times with the counts pooled."""
    total = Scores()
    for seed in range(WORD_SPLITS):
        training, held_out = hold_out(examples, seed, by_paper=False)
        total += score_stages(fit_hedgehunter(training, C), held_out).words or Scores()
    return total


def papers_left_out(
    articles: list[Example], abstracts: list[Example], wikipedia: list[Example]
) -> ClosedAndUnion:
    closed = union = Scores()
    for paper in dict.fromkeys(example.paper for example in articles):
        held_out = [example for example in articles if example.paper == paper]
        training = without_copies(abstracts + articles, held_out)
        cues = fit_cue_stage(training, C)
        closed += sentence_level(cues, training, held_out)
        union += sentence_level(cues, training + wikipedia, held_out)
    return ClosedAndUnion(closed, union)


def wikipedia_folds(
    wikipedia: list[Example], bioscope: list[Example], cues: CueStage
) -> ClosedAndUnion:
    closed = union = Scores()
    papers = [example.paper for example in wikipedia]
    for _, rows in GroupKFold(WIKIPEDIA_FOLDS).split(papers, groups=papers):
        held_out = [wikipedia[row] for row in rows]
        training = without_copies(wikipedia, held_out)
        closed += sentence_level(cues, training, held_out)
        union += sentence_level(cues, training + bioscope, held_out)
    return ClosedAndUnion(closed, union)


def sentence_level(cues: CueStage, training: list[Example], held_out: list[Example]) -> Scores:
    model = HedgeHunterModel(cues, fit_sentence_stage(training, cues, C))
    return score_stages(model, held_out).sentences


def unlabelled(data: Path, articles: list[Example]) -> list[str]:
    """The loop samples far fewer sentences than the pool's first archive holds."""
    pool = read_examples([min((data / "pool").glob("*.tar.xz"))])
    texts = (example.text for example in without_copies(pool, articles))
    return [text for text in texts if len(text.split()) >= Settings.min_words]


def growths(abstracts: list[Example], articles: list[Example], pool: list[str]) -> Iterator[Growth]:
    papers = list(dict.fromkeys(example.paper for example in abstracts))
    for count in (FEW_ABSTRACTS, len(papers)):
        chosen = set(papers[:count])
        training = [example for example in abstracts if example.paper in chosen]
        rounds = list(HedgeHunter(rounds=ROUNDS).grow(training, pool))
        on_papers = [score_stages(done.model, articles) for done in rounds]
        yield Growth(f"{count:,} abstracts", rounds, on_papers, best_round(rounds).number)
