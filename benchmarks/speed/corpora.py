"""The pool of papers, and rows made from it."""

from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

import orjson

from annotation.formats.reading import read_papers
from benchmarks.data import DATA


def pool_archives() -> list[Path]:
    return sorted((DATA / "pool").glob("*.tar.xz"))


def rows_file(folder: Path, sentences: int) -> Path:
    """JSON Lines, written once."""
    path = folder / f"rows-{sentences}.jsonl"
    if not path.exists():
        unfinished = path.with_suffix(".partial")
        with unfinished.open("wb") as file:
            file.writelines(orjson.dumps(row) + b"\n" for row in islice(rows(), sentences))
        unfinished.replace(path)
    return path


def rows() -> Iterator[dict[str, str]]:
    """The pool's sentences and then copies of them, each with a word that makes it distinct."""
    originals = []
    for paper in read_papers(pool_archives()):
        for sentence in paper.sentences:
            originals.append({"doc": paper.key, "section": sentence.section, "text": sentence.text})
            yield originals[-1]
    for copy in count(2):
        for row in originals:
            yield row | {"doc": f"{row['doc']}/{copy}", "text": f"{row['text']} (copy{copy})"}
