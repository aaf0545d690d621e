"""Cross-validation by document."""

from collections.abc import Iterator

from learner.hedges import Example

FOLDS = 5


def folds(examples: list[Example]) -> Iterator[tuple[list[Example], list[Example]]]:
    """Training and test sentences. Documents are dealt to the folds in turn, as they come."""
    papers = dict.fromkeys(example.paper for example in examples)
    fold_of = {paper: place % FOLDS for place, paper in enumerate(papers)}
    for fold in range(FOLDS):
        yield (
            [example for example in examples if fold_of[example.paper] != fold],
            [example for example in examples if fold_of[example.paper] == fold],
        )
