"""How much of a PDF's text is recovered."""

from pathlib import Path

from annotation.formats.reading import read_papers
from benchmarks.data import DATA
from learner.text import fingerprint


def pdf_recall(pdf: Path, tei: Path) -> tuple[int, int]:
    """How many of the TEI's body sentences come out of the PDF, and how many there are."""
    [from_pdf], [from_tei] = read_papers([pdf]), read_papers([tei])
    found = {fingerprint(sentence.text) for sentence in from_pdf.sentences}
    body = [s for s in from_tei.sentences if s.kind == "body" and s.section != "Abstract"]
    return sum(fingerprint(sentence.text) in found for sentence in body), len(body)


def main() -> None:
    formats = DATA / "formats"
    found, wanted = pdf_recall(
        formats / "pdf/bmc_jner_2016.pdf", formats / "grobid_tei/bmc_jner_2016.tei.xml"
    )
    print(f"PDF: {found} of the TEI's {wanted} body sentences ({found / wanted:.1%})")


if __name__ == "__main__":
    main()
