import pytest

from annotation.formats import limits
from benchmarks.pdf_recall import pdf_recall
from tests.sample_files import pdf

LEFT = [
    "The wild-type wing may need the sig-",
    "nal in order to grow to its full size",
    "in the larva. A disc that is not wild-",
    "type is smaller than the others, and",
    "it is likely that the cells in it are",
]
RIGHT = [
    "slow to divide in the cold of winter.",
    "We do not know if this is the case in",
    "the leg, which was not a part of this",
    "study, or in the eye of the fly, which",
    "is known to be the first of them all",
]


def column(left, lines, top=600):
    return [(left, top - 12 * number, 10, text) for number, text in enumerate(lines)]


def page(number, *lines):
    return [(50, 770, 8, f"Journal of Wings, page {number}"), *lines, (300, 30, 10, str(number))]


@pytest.mark.parametrize("across", [False, True], ids=["column by column", "across the columns"])
def test_two_columns_read_in_order_without_running_heads_or_references(read, across):
    columns = column(50, LEFT) + column(320, RIGHT)
    if across:
        columns.sort(key=lambda line: -line[1])
    first = page(1, (50, 700, 20, "How wings may grow"), (50, 620, 12, "Results"), *columns)
    second = page(
        2,
        (50, 700, 8, "Figure 1. A wing."),
        (50, 600, 10, "to form."),
        (50, 560, 12, "References"),
        (50, 540, 10, "Okafor A. On the growth of the wing."),
    )
    [paper] = read(pdf(first, second))
    assert paper.title == "How wings may grow"
    assert [(each.kind, each.text) for each in paper.sentences if each.section == "Results"] == [
        ("heading", "Results"),
        (
            "body",
            "The wild-type wing may need the signal in order to grow to its full size "
            "in the larva.",
        ),
        (
            "body",
            "A disc that is not wild-type is smaller than the others, and it is likely that the "
            "cells in it are slow to divide in the cold of winter.",
        ),
        (
            "body",
            "We do not know if this is the case in the leg, which was not a part of this study, "
            "or in the eye of the fly, which is known to be the first of them all to form.",
        ),
        ("caption", "A wing."),
    ]


def test_a_manuscripts_line_numbers_are_dropped(texts):
    numbers = column(20, map(str, range(1, 11)))
    lines = [part for pair in zip(numbers, column(50, LEFT + RIGHT), strict=True) for part in pair]
    assert texts(pdf(lines)) == texts(pdf(column(50, LEFT + RIGHT)))


def test_a_scan_is_refused_with_the_reason(refusal):
    assert "probably a scan" in refusal(pdf([], [])).cause
    stamped = [[(50, 400, 8, "Downloaded from a library.")]] * 4
    assert "probably a scan" in refusal(pdf(*stamped)).cause


def test_too_many_pages_are_refused(refusal, monkeypatch):
    monkeypatch.setattr(limits, "PDF_PAGES", 1)
    assert "more than 1 pages" in refusal(pdf([], [])).cause


def test_a_real_pdf_gives_nine_in_ten_of_grobids_sentences(data):
    found, wanted = pdf_recall(
        data / "formats/pdf/bmc_jner_2016.pdf", data / "formats/grobid_tei/bmc_jner_2016.tei.xml"
    )
    assert found >= 0.9 * wanted > 100
