"""How fast files are read and written, and how much of a PDF's text is recovered.

Rates are per second of processor time, with no database.
"""

import resource
import tempfile
import time
from collections.abc import Iterable
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from annotation.formats.parsed import ParsedLabel, ParsedPaper
from annotation.formats.reading import read_papers
from annotation.formats.writing import FORMATS, write
from benchmarks.data import DATA
from learner.hedges import NSPEC
from learner.text import fingerprint

PAPERS_IN_ROWS = 500
PAPERS_IN_LONG_FILE = 2_000


def pdf_recall(pdf: Path, tei: Path) -> tuple[int, int]:
    """How many of the TEI's body sentences come out of the PDF, and how many there are."""
    [from_pdf], [from_tei] = read_papers([pdf]), read_papers([tei])
    found = {fingerprint(sentence.text) for sentence in from_pdf.sentences}
    body = [s for s in from_tei.sentences if s.kind == "body" and s.section != "Abstract"]
    return sum(fingerprint(sentence.text) in found for sentence in body), len(body)


def report(name: str, sentences: int, started: float) -> None:
    rate = sentences / (time.process_time() - started)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{name:28}{sentences:>10,} sentences{rate:>10,.0f} a second  peak {megabytes:.0f} MB")


def time_reading(name: str, paths: Iterable[Path]) -> None:
    started = time.process_time()
    report(name, sum(len(paper.sentences) for paper in read_papers(paths)), started)


def save(format: str, papers: Iterable[ParsedPaper], path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(write(format, papers))


def main() -> None:
    formats = DATA / "formats"
    found, wanted = pdf_recall(
        formats / "pdf/bmc_jner_2016.pdf", formats / "grobid_tei/bmc_jner_2016.tei.xml"
    )
    print(f"PDF: {found} of the TEI's {wanted} body sentences ({found / wanted:.1%})")
    time_reading("read PDF", [formats / "pdf"])
    pool = sorted((DATA / "pool").glob("*.tar.xz"))
    time_reading("read JATS in .tar.xz", pool)

    papers = list(islice(read_papers(pool), PAPERS_IN_ROWS))
    sentences = [sentence for paper in papers for sentence in paper.sentences]
    for sentence in sentences[::2]:
        sentence.labels = (ParsedLabel(NSPEC, "ana"),)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "export"
        for name, format in FORMATS.items():
            started = time.process_time()
            save(name, papers, path)
            report(f"write {format.title}", len(sentences), started)
            if name != "label-studio":
                time_reading(f"read {format.title}", [path])
        copies = enumerate(islice(cycle(papers), PAPERS_IN_LONG_FILE))
        save("jsonl", (replace(paper, key=str(number)) for number, paper in copies), path)
        time_reading("read a longer JSON Lines", [path])


if __name__ == "__main__":
    main()
