"""Find hedging in scientific papers: `hedgeapp.detect("Dpp may bind Tkv.")`.

The package also holds the settings, the root URLs, the `hedgeapp` command and the launcher.
"""

from collections.abc import Iterable
from os import PathLike, fspath
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from learner.hedges import Detection, Reason
    from learner.model import Model

# Every command imports this file, so each function imports what it needs only when called.


def detect(
    text: str | Iterable[str], model: "Model | None" = None, *, scopes: bool = True
) -> "list[Detection]":
    """One detection a sentence. A string is split into sentences; a list's items are not."""
    from annotation.formats.plain import read_text

    if isinstance(text, str):
        sentences = [sentence.text for sentence in read_text(text).sentences]
    else:
        sentences = list(text)
    for number, sentence in enumerate(sentences):
        if not isinstance(sentence, str):
            raise TypeError(f"Item {number} is {type(sentence).__name__}, not a string.")
    return (model or load()).detect(sentences, scopes)


def detect_file(
    path: str | PathLike[str], model: "Model | None" = None, *, scopes: bool = True
) -> "list[Detection]":
    """One detection for each sentence of a file, folder or archive in any supported format."""
    from annotation.formats.examples import read_examples
    from annotation.formats.options import ReadOptions

    examples = read_examples([path], ReadOptions(text_only=True))
    return detect((example.text for example in examples), model, scopes=scopes)


def explain(sentence: str, model: "Model | None" = None) -> "list[Reason]":
    """The words that moved a sentence's score."""
    return (model or load()).explain(sentence)


def load(path: str | PathLike[str] | None = None) -> "Model":
    """A saved model or, with no path, the starter model."""
    from learner.cues.starter import load_starter
    from learner.model import load_model

    return load_starter() if path is None else load_model(fspath(path))
