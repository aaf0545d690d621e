"""Files as sentences to learn from or to score against."""

from collections.abc import Iterable
from os import PathLike

from annotation.formats.labels import prevailing
from annotation.formats.options import DEFAULTS, ReadOptions
from annotation.formats.parsed import ParsedSentence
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
    label = prevailing(sentence.labels)
    if label is None or label.label not in {SPEC, NSPEC}:
        return Example(sentence.text, paper=paper)
    hedges = label.hedges if label.hedges or label.cues_marked else None
    return Example(sentence.text, label.label == SPEC, hedges, paper)
