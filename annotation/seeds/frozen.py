"""What a run starts from."""

from dataclasses import dataclass, replace

from annotation.jobs.running import Work
from annotation.models import SeedSet
from annotation.seeds.pool import Corpus, training_corpus
from annotation.seeds.state import cleaning_of
from learner.medlock.seeds import Seeds


@dataclass(frozen=True)
class FrozenSeeds:
    corpus: Corpus
    seeds: Seeds
    """Rows of the corpus's features."""


def freeze(work: Work, seed_set: SeedSet) -> FrozenSeeds:
    """The seeds as they now stand, less any that may no longer be learned from."""
    by_id = cleaning_of(seed_set).seeds()
    standing = work.project.seed_decisions.filter(current=True)
    read = standing.filter(sentence__isnull=False, hedged__isnull=False)
    verdicts = {id: bool(hedged) for id, hedged in read.values_list("sentence", "hedged")}

    corpus = training_corpus(work)
    seeds = replace(by_id, spec=corpus.rows_of(by_id.spec), nspec=corpus.rows_of(by_id.nspec))
    return FrozenSeeds(corpus, seeds.with_labels(corpus.features, corpus.labelled(verdicts)))
