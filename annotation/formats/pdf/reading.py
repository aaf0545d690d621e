"""Makes a paper of a PDF's blocks."""

import re
from collections import Counter

from annotation.formats.outline import (
    ABSTRACT,
    Outline,
    is_back_matter,
    is_usual_section,
)
from annotation.formats.parsed import ParsedPaper
from annotation.formats.pdf.blocks import (
    CAPTION,
    SAME_SIZE,
    SENTENCE_END,
    Block,
    Typography,
    find_blocks,
)
from annotation.formats.pdf.lines import Line, read_lines, without_running_heads
from learner.errors import InputError
from learner.text import words

DOI = re.compile(r"(?i)\bdoi(?:\.org/|:? ?)(10\.\d{4,9}/\S*[^\s.,;)])")
SMALL_PRINT = re.compile(
    r"(?i)©|copyright|creative commons|correspond(?:ence|ing author)|open.access article|@"
    r"|how to cite|^received\b|^key ?words\b|^subjects\b"
    r"|^\W?\d?\W?(?:department|division|school|institute|faculty|cent(?:er|re)) (?:of|for) "
)
ARTICLE_TYPE = re.compile(r"(?i)(?:research|review|original) (?:article|paper|research) ")


def read_pdf(data: bytes) -> ParsedPaper:
    everything = read_lines(data)
    lines = without_running_heads(everything)
    if not lines or (len(lines) < 3 * (everything[-1].page + 1) and everything[-1].page > 1):
        raise InputError("the PDF holds no text, so it is probably a scan: run OCR on it first")
    typography = Typography(lines)
    blocks = find_blocks(lines, typography)
    outline = Outline(doi=own_doi(everything))
    title = find_title(blocks, typography)
    if title:
        outline.add_title(ARTICLE_TYPE.sub("", title.text, count=1))
    Composer(outline, typography, lines).add_all([each for each in blocks if each is not title])
    return outline.paper


def own_doi(lines: list[Line]) -> str:
    """A DOI in running text is another paper's. A paper's own is on a short line or in a margin."""
    for line in lines:
        if line.page == 0 and (found := DOI.search(line.text)):
            rest = line.text[: found.start()] + line.text[found.end() :]
            if len(rest) < 12 or line.in_margin:
                return found[1]
    return ""


def find_title(blocks: list[Block], typography: Typography) -> Block | None:
    candidates = [each for each in blocks if each.page == 0 and 2 < len(each.text.split()) < 60]
    largest = max(candidates, key=lambda block: block.size, default=None)
    return largest if largest and largest.size > 1.15 * typography.size else None


class Composer:
    """Joins paragraphs across columns and pages. A caption inside one waits for its end."""

    def __init__(self, outline: Outline, typography: Typography, lines: list[Line]) -> None:
        self.outline = outline
        self.typography = typography
        self.vocabulary = Counter(words(" ".join(unbroken_parts(lines)).lower()))
        self.paragraph: list[Line] = []
        self.captions: list[Block] = []
        self.in_back_matter = False

    def add_all(self, blocks: list[Block]) -> None:
        for block in blocks:
            self.add(block)
        self.flush()

    def add(self, block: Block) -> None:
        if is_back_matter(block.lines[0].text) and block.text[0] == block.text[0].upper():
            self.in_back_matter = block.page > 0 or bool(self.outline.section)
        elif self.typography.is_caption(block):
            self.captions.append(block)
        elif self.typography.is_heading(block):
            self.add_heading(block)
        elif not self.in_back_matter and self.is_text(block):
            if not self.is_unfinished(block):
                self.flush()
            self.paragraph += block.lines

    def add_heading(self, block: Block) -> None:
        text = self.joined(block.lines)
        is_section = is_usual_section(text) or bool(re.match(r"\d\d?\.? ", text))
        if is_usual_section(text) or text.startswith("Appendix"):
            self.in_back_matter = False
        in_front_matter = block.page == 0 and not self.outline.section and not is_section
        if self.in_back_matter or in_front_matter or SMALL_PRINT.search(text):
            return
        self.flush()
        if is_section:
            self.outline.add_section(text)
        else:
            self.outline.add_heading(text)

    def is_text(self, block: Block) -> bool:
        if (
            block.page == 0
            and not self.typography.is_body(block)
            and SMALL_PRINT.search(block.text)
        ):
            return False
        if block.page == 0 and SMALL_PRINT.match(block.text):
            return False
        if block.is_formula():
            return False
        if self.typography.is_body(block) or self.is_unfinished(block):
            return True
        return block.is_prose() and block.size > 0.8 * self.typography.size

    def is_unfinished(self, block: Block) -> bool:
        """The open paragraph stops in mid-sentence, and this block is set like it."""
        if not self.paragraph or abs(self.paragraph[-1].size - block.size) >= SAME_SIZE:
            return False
        last = self.paragraph[-1].text
        if last.endswith(":") and not block.text[0].islower():
            return False
        may_run_on = self.typography.is_body(block) or block.is_prose()
        if block.page == 0 and not self.outline.section:
            may_run_on = False  # Addresses and dates end without a stop.
        return block.text[0].islower() or (may_run_on and not SENTENCE_END.search(last))

    def flush(self) -> None:
        if self.paragraph:
            text = self.joined(self.paragraph)
            is_abstract = not self.typography.is_body(self.paragraph[0]) and len(text) > 400
            if is_abstract and self.paragraph[0].page == 0 and not self.outline.section:
                self.outline.section = ABSTRACT
            self.outline.add_paragraph(text)
        for caption in self.captions:
            self.outline.add_paragraph(CAPTION.sub("", self.joined(caption.lines), 1), "caption")
        self.paragraph, self.captions = [], []

    def joined(self, lines: list[Line]) -> str:
        pieces = [lines[0].text]
        for line in lines[1:]:
            previous = pieces[-1]
            if len(previous) < 2 or previous[-1] not in "-–/" or previous[-2] == " ":
                pieces.append(" ")
            elif previous[-1] == "-" and self.is_one_word(previous, line.text):
                pieces[-1] = previous[:-1]
            pieces.append(line.text)
        return "".join(pieces)

    def is_one_word(self, line: str, following: str) -> bool:
        """Tells "hypo-thesis" from "wild-type" by how the paper spells them elsewhere."""
        if not line[-2].isalpha() or not following[0].islower():
            return False
        start, end = words(line)[-1].lower(), words(following)[0].lower()
        closed, hyphenated = self.vocabulary[start + end], self.vocabulary[f"{start}-{end}"]
        if closed or hyphenated:
            return closed >= hyphenated
        if start.endswith(("-to", "-of", "-by", "-and")):
            return False
        start, end = start.rsplit("-")[-1], end.split("-")[0]
        return not all(len(half) > 3 and self.vocabulary[half] for half in (start, end))


def unbroken_parts(lines: list[Line]) -> list[str]:
    """The lines without the halves of words that are broken between them."""
    parts = []
    broken = False
    for line in lines:
        text = line.text.partition(" ")[2] if broken else line.text
        broken = line.text.endswith("-")
        parts.append(text.rpartition(" ")[0] if broken else text)
    return parts
