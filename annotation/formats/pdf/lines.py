"""The lines of a PDF, in reading order, without running heads, page numbers or line numbers."""

import ctypes
import re
import threading
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise

import pypdfium2
from pypdfium2 import raw

from annotation.formats import limits
from learner.errors import InputError

MARGIN = 0.1
"""The share of a page's height, at its top and at its foot, in which running heads are sought."""

SOFT_HYPHENS = str.maketrans("\x02\ufffe\xad", "---")
LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
WORD = re.compile(r"[^\x00-\x20\xa0\ufffe]+\ufffe?\x02?")
MAY_END_IN_CITATION = re.compile(r"(.*[a-z]{3}[.,;)]{0,2})\d{1,3}(?:[,–-]\d{1,3})*([.,;]?)")

PDFIUM = threading.Lock()
"""PDFium must not be entered by two threads at once."""


@dataclass(slots=True)
class Word:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: bytes


class Line:
    def __init__(self, words: list[Word], page: int, page_height: float) -> None:
        self.words = words
        self.page = page
        self.left = words[0].left
        self.right = words[-1].right
        longest = max(words, key=lambda word: len(word.text))
        self.baseline = longest.baseline
        self.size = longest.size
        self.in_margin = not MARGIN < self.baseline / page_height < 1 - MARGIN
        self.text = words[0].text + "".join(
            word.text if touches(previous, word) else f" {word.text}"
            for previous, word in pairwise(words)
        )


def touches(previous: Word, word: Word) -> bool:
    """PDFium breaks a word where a subscript or superscript ends."""
    return previous.baseline != word.baseline and word.left - previous.right < 0.1 * word.size


def read_lines(data: bytes) -> list[Line]:
    with PDFIUM:
        try:
            with pypdfium2.PdfDocument(data) as document:
                if len(document) > limits.PDF_PAGES:
                    raise InputError(f"the PDF has more than {limits.PDF_PAGES:,} pages")
                pages = [page_lines(page, number) for number, page in enumerate(document)]
        except pypdfium2.PdfiumError as error:
            if error.err_code == raw.FPDF_ERR_PASSWORD:
                raise InputError("the PDF is protected by a password") from error
            raise InputError("the PDF is damaged or cut short") from error
    return [line for page in pages for line in page]


def page_lines(page: pypdfium2.PdfPage, number: int) -> list[Line]:
    width, height = page.get_size()
    rows: list[list[Word]] = []
    for word in page_words(page.get_textpage()):
        if rows and follows(rows[-1][-1], word):
            rows[-1].append(word)
        else:
            rows.append([word])
    page.close()
    lines = [Line(words, number, height) for words in without_line_numbers(rows)]
    return by_column(lines, width / 2)


def page_words(text_page: pypdfium2.PdfTextPage) -> list[Word]:
    """Upright words only: the rest are axis labels and stamps."""
    handle = text_page.raw
    codes = (raw.FPDFText_GetUnicode(handle, index) for index in range(text_page.count_chars()))
    text = "".join(chr(min(code, 0x10FFFF)) for code in codes)
    matrix, box = raw.FS_MATRIX(), raw.FS_RECTF()
    x, y = ctypes.c_double(), ctypes.c_double()
    font = ctypes.create_string_buffer(128)

    def origin(index: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        return x.value, y.value

    words = []
    for found in WORD.finditer(text):
        start, end = found.span()
        raw.FPDFText_GetMatrix(handle, start, matrix)
        size = round(abs(raw.FPDFText_GetFontSize(handle, start) * matrix.d), 1)
        if abs(matrix.b) > 0.1 * abs(matrix.a) or not 0 < size < 1000:
            continue
        left, baseline = origin(start)
        raw.FPDFText_GetLooseCharBox(handle, end - 1, box)
        raw.FPDFText_GetFontInfo(handle, start, font, len(font), None)
        spelled = found[0]
        cited = len(spelled) < 80 and MAY_END_IN_CITATION.fullmatch(spelled)
        if cited and origin(start + cited.end(1))[1] > baseline + 0.2 * size:
            spelled = cited[1] + cited[2]
        words.append(Word(legible(spelled), left, box.right, baseline, size, font.value))
    return words


def legible(word: str) -> str:
    if word.isascii() and word.isprintable():
        return word
    paired = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return paired.translate(SOFT_HYPHENS).translate(LIGATURES)


def follows(previous: Word, word: Word) -> bool:
    size = max(previous.size, word.size)
    on_level = abs(word.baseline - previous.baseline) < 0.6 * size
    return on_level and -size < word.left - previous.right < 1.6 * size


def without_line_numbers(rows: list[list[Word]]) -> list[list[Word]]:
    """Manuscripts number their lines."""
    numbers = [int(row[0].text) for row in rows if re.fullmatch(r"[0-9]{1,5}", row[0].text)]
    steps = sum(second == first + 1 for first, second in pairwise(numbers))
    if steps < max(5, len(rows) / 3):
        return rows
    return [words for row in rows if (words := row[row[0].text.isdecimal() :])]


def by_column(lines: list[Line], middle: float) -> list[Line]:
    """Publishers draw one column after the other, but some programs draw across both."""
    ordered = []
    for spanning, run in groupby(lines, key=lambda line: line.left < middle < line.right):
        band = list(run)
        crossings = sum((one.left < middle) != (two.left < middle) for one, two in pairwise(band))
        if not spanning and crossings > max(3, len(band) / 2):
            band.sort(key=lambda line: line.left >= middle)
        ordered += band
    return ordered


def without_running_heads(lines: list[Line]) -> list[Line]:
    def wording(line: Line) -> str:
        return re.sub(r"[\d\s]", "", line.text)

    places = {(wording(line), line.page) for line in lines if line.in_margin}
    pages = Counter(words for words, _ in places)
    return [
        line for line in lines if not line.in_margin or (wording(line) and pages[wording(line)] < 2)
    ]
