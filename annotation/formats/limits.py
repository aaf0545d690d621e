"""Input past these limits is refused. All are well above real use."""

from learner.errors import InputError

MEGABYTE = 2**20

SENTENCE_CHARACTERS = 20_000
PAPER_SENTENCES = 100_000
PART_SENTENCES = 20_000
"""A table or a plain text has no limit: it is cut into papers of this size."""
LINE_CHARACTERS = 16 * MEGABYTE
RECORD_BYTES = 256 * MEGABYTE
"""Whatever must be held whole: a PDF, a workbook, a JSON document, one paper's XML."""
UNPACKED_BYTES = 64 * 1024 * MEGABYTE
UNPACKED_RATIO = 1000
"""How many times its own size an archive may unpack to, once that is past `RECORD_BYTES`."""
COLUMNS = 5_000
WORKBOOK_CELLS = 20_000_000
"""From A1 to the last row and column in use, since a sheet is held as that rectangle."""
ARCHIVE_DEPTH = 6
"""Compression counts too, so a .tar.gz is two."""
PDF_PAGES = 2_000


def check_sentence(text: str) -> None:
    if len(text) > SENTENCE_CHARACTERS:
        raise InputError(
            f"the sentence that starts {text[:40]!r} has {len(text):,} characters, "
            f"and the limit is {SENTENCE_CHARACTERS:,}"
        )
    if "\0" in text:
        raise InputError(f"the sentence that starts {text[:40]!r} holds a NUL character")


def check_record(size: int, what: str) -> None:
    if size > RECORD_BYTES:
        raise InputError(f"{what} is larger than the limit of {RECORD_BYTES // MEGABYTE} MB")


def check_paragraph(characters: int) -> None:
    if characters > LINE_CHARACTERS:
        raise InputError(f"a paragraph is past the limit of {LINE_CHARACTERS:,} characters")


def check_columns(count: int) -> None:
    if count > COLUMNS:
        raise InputError(f"it has more than {COLUMNS:,} columns")
