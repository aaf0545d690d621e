"""Groups a PDF's lines into blocks, and tells prose, headings and captions from the rest."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from annotation.formats.outline import is_usual_section
from annotation.formats.pdf.lines import Line
from learner.splitter import JOINERS

CAPTION = re.compile(r"(?:Fig\.?|Figure|Table|FIG\.|FIGURE|TABLE) ?S?\d+\b([.:|]| \|)?")
SENTENCE_END = re.compile(r"[.?!][\"”’)\]]?[\d,–]{0,12}$")
TWO_WORDS = re.compile(r"[^\W\d]{2}\W? \W?[^\W\d]{2}|[a-z]{2}-$")
HEADING = re.compile(r"(?=[\d. ]*[\w-]*[A-Z])(?=.*(?:[a-z]{3}|[A-Z]{4}))(?!.*(?:[=¼þ]|ffiffi))")
SAME_SIZE = 0.45


class Block:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.size = lines[0].size
        self.page = lines[0].page
        self.text = " ".join(line.text for line in lines)

    def is_formula(self) -> bool:
        return not TWO_WORDS.search(self.text) and not SENTENCE_END.search(self.text[-20:])

    def is_prose(self) -> bool:
        """Tables, addresses and lists of authors have few of the little words of sentences."""
        words = self.text.split()
        little = sum(word in JOINERS for word in words)
        has_stop = ". " in self.text or SENTENCE_END.search(self.text[-20:])
        return bool(has_stop) and len(words) >= 6 * len(self.lines) and little >= 0.15 * len(words)


class Typography:
    """How most of a paper's text is set."""

    def __init__(self, lines: list[Line]) -> None:
        styles: Counter[tuple[float, bytes]] = Counter()
        for line in lines:
            for word in line.words:
                styles[word.size, word.font] += len(word.text)
        self.size, self.font = styles.most_common(1)[0][0]
        drops = [one.baseline - two.baseline for one, two in pairwise(lines) if self.is_body(one)]
        self.leading = median([drop for drop in drops if drop > self.size / 2] or [self.size])

    def is_body(self, text: Line | Block) -> bool:
        return abs(text.size - self.size) < SAME_SIZE

    def stands_out(self, line: Line) -> bool:
        return line.size > self.size + SAME_SIZE or all(w.font != self.font for w in line.words)

    def is_heading(self, block: Block) -> bool:
        text = block.text
        if len(text) > 200 or len(block.lines) > 3 or not HEADING.match(text):
            return False
        if is_usual_section(text):
            return block.size > 0.8 * self.size
        is_closed = text.endswith((".", ",", ";"))
        return not is_closed and block.size > 0.9 * self.size and self.stands_out(block.lines[0])

    def is_caption(self, block: Block) -> bool:
        """ "Figure 2 shows" opens a sentence. A caption has a stop, or is set differently."""
        label = CAPTION.match(block.text)
        if not label or block.text[label.end() :].lstrip()[:1].islower():
            return False
        return bool(label[1]) or not self.is_body(block) or self.opens_in_own_font(block)

    def opens_in_own_font(self, block: Block) -> bool:
        return block.lines[0].words[0].font != self.font


def find_blocks(lines: list[Line], typography: Typography) -> list[Block]:
    groups = [[lines[0]]]
    for line in lines[1:]:
        if same_block(groups[-1], line, typography):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [Block(group) for group in groups]


def same_block(group: list[Line], line: Line, typography: Typography) -> bool:
    previous = group[-1]
    if line.page != previous.page or abs(line.size - previous.size) >= SAME_SIZE:
        return False
    drop = previous.baseline - line.baseline
    if abs(drop) < line.size / 2:
        return line.left > previous.left
    leading = typography.leading if typography.is_body(line) else 1.3 * line.size
    if not 0 < drop < 1.25 * leading or line.left > previous.right or line.right < group[0].left:
        return False

    if len(group) <= 3 and line.text[:1].isupper() and not typography.stands_out(line):
        is_short = previous.right < line.right - 2 * line.size
        if is_short and typography.is_heading(Block(group)):
            return False
    if len(group) == 1 and is_usual_section(previous.text) and previous.text[0].isupper():
        return False
    widest = max(line.right, *(each.right for each in group[-3:]))
    ends_short = previous.right < widest - 2 * line.size
    indented = line.left > previous.left + line.size / 2
    return not (SENTENCE_END.search(previous.text) and (ends_short or indented))
