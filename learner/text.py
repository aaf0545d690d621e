"""Words, and the fingerprint by which a copy of a sentence is recognised."""

import re
from hashlib import blake2b

Span = tuple[int, int]
"""Start and end in Unicode code points, end exclusive."""

WORD = re.compile(r"\w+(?:[-'’]\w+)*")

NOT_ALPHANUMERIC = bytes(byte for byte in range(128) if not chr(byte).isalnum())


def words(text: str) -> list[str]:
    return WORD.findall(text)


def word_spans(text: str) -> list[Span]:
    return [match.span() for match in WORD.finditer(text)]


def fingerprint(text: str) -> int:
    """A signed 64-bit hash that ignores case, spacing, punctuation and stray symbols."""
    lowered = text.lower()
    letters = lowered.encode("ascii", "ignore").translate(None, NOT_ALPHANUMERIC)
    if len(letters) * 3 < len(text):
        # Text in another script would be reduced to its digits, and match strangers.
        letters = lowered.encode()
    return int.from_bytes(blake2b(letters, digest_size=8).digest(), signed=True)
