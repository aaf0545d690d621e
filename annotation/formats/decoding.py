"""Bytes to lines of text."""

import io
import math
from collections.abc import Iterator
from typing import IO

from charset_normalizer import from_bytes

from annotation.formats import limits
from annotation.formats.sources import HEAD_BYTES, Source
from learner.errors import InputError

BYTE_ORDER_MARK = "\ufeff"
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


class Text:
    def __init__(self, source: Source) -> None:
        sample = whole_characters(source.head)
        readings = from_bytes(
            sample, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False
        )
        # Valid UTF-8 is UTF-8, however odd its symbols look.
        match = min(readings, key=lambda each: each.encoding != "utf_8", default=None)
        if match is None or "\0" in str(match):
            raise InputError("it is in none of the formats that can be read")
        self.source = source
        self.head = str(match).lstrip(BYTE_ORDER_MARK)
        self.encoding = match.encoding

    def lines(self, longest: int = limits.LINE_CHARACTERS) -> Iterator[str]:
        """With their line ends, as the file has them."""
        stream: IO[str] = io.TextIOWrapper(self.source.stream, self.encoding, newline="")
        number = 0
        try:
            while line := stream.readline(longest):
                number += 1
                if len(line) == longest:
                    raise InputError(f"line {number} is past the limit of {longest:,} characters")
                yield line.lstrip(BYTE_ORDER_MARK)
        except UnicodeError as error:
            raise InputError(
                f"the encoding changes after line {number}: save it as UTF-8"
            ) from error


def whole_characters(head: bytes) -> bytes:
    """The start of a longer file, cut where neither UTF-8 nor UTF-16 is inside a character."""
    if len(head) < HEAD_BYTES:
        return head
    ends = (end for end in range(len(head) - 2, 0, -2) if max(head[end : end + 2]) < 128)
    return head[: next(ends, len(head))]
