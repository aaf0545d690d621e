"""Files as sentences to learn from or to score against."""

from collections.abc import Iterable
from os import PathLike

from annotation.formats.options import DEFAULTS, ReadOptions
from annotation.formats.parsed import NOT_A_SENTENCE, ParsedSentence
from annotation.formats.reading import read_papers
from learner.hedges import NSPEC, SPEC, Example


def read_examples(
    paths: Iterable[str | PathLike[str]], options: ReadOptions = DEFAULTS
) -> list[Example]:
    """One example a sentence. Raises `InputError` at the first bad file."""
    return [
        as_example(sentence, paper.key)
        for paper in read_papers(paths, options)
        for sentence in paper.sentences
    ]


def as_example(sentence: ParsedSentence, paper: str) -> Example:
    """Gold outranks people, and people decide by majority. A tie leaves it unlabelled."""
    gold = [label for label in sentence.labels if label.source == "gold"]
    votes = gold or [label for label in sentence.labels if label.source == "person"]
    counts = {
        choice: sum(vote.label == choice for vote in votes)
        for choice in (SPEC, NSPEC, NOT_A_SENTENCE)
    }
    winners = [choice for choice, count in counts.items() if count == max(counts.values())]
    if winners not in ([SPEC], [NSPEC]):
        return Example(sentence.text, paper=paper)

    marked = [
        vote.hedges
        for vote in votes
        if vote.label == winners[0] and (vote.hedges or vote.cues_marked)
    ]
    hedges = max(marked, key=marked.count, default=None)
    return Example(sentence.text, winners == [SPEC], hedges, paper)
