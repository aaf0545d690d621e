"""Sentence splitting for scientific prose.

Every stop that is followed by a space is a candidate, and is judged by the words on either side
of it. Each rule looks at a bounded stretch of text, so time is linear in the text's length.
"""

import re

from learner.text import Span

LONGEST_ASIDE = 300
"""A bracket that is still open after so many characters is taken for a typing error."""

CANDIDATE = re.compile(
    r"""
    [.?!]
    (?P<closers>["'”’)\]]{0,3})
    (?P<citation>
        (?<=[^\d\s].)[1-9]\d{0,2}(?:[,–−-]\s?\d{1,3}){0,20}     # DNA.12,13
      | [¹²³⁴-⁹][⁰¹²³⁴-⁹,˒⁻–-]{0,40}
      | \s?\[\d[\d,;\s–−-]{0,80}\](?=\s+[A-Z])                  # DNA. [12]
    )?
    \s+(?=(?P<following>\S{1,40}))
    """,
    re.VERBOSE,
)
LAST_WORD = re.compile(r"[^\s(\[\"“‘/–—]*$")
INITIALS = re.compile(r"(?:[A-Z]\.-?){0,3}[A-Z]")
DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.){1,4}[A-Za-z]")
LIST_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2}){0,3}|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4}")
PANEL = re.compile(r"\([A-Za-z](?:(?:[,–-] ?| and )[A-Za-z])*\)")
SHORT_GENUS = re.compile(r"[A-Z][a-z]{1,2}")
SPECIES = re.compile(r"[a-z]{4,}(?:i|ae|us|um|is|ns|a)[,;:.)]*")
PLAIN_WORD = re.compile(r"[a-z]+[,;:.)]*")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


NEVER_LAST = word_set("e.g eg i.e ie cf vs viz Dr Drs Mr Mrs Prof approx Fig Figs fig figs Suppl")
ABBREVIATIONS = word_set(
    """al etc sp spp ssp subsp var cv gen nov str pv ca resp incl no No nos Nos ref refs Ref Refs
    eq eqs Eq Eqs eqn Eqn Tab tab vol Vol pp Ch chap Sect Supp suppl cat Cat St Mt Ms Jr Sr Inc
    Ltd Co Corp Dept Univ Inst Natl Acad Sci Proc Biol Chem Mol ed eds Ed Eds ver Ver wt mol
    Exp exp Expt expt acc Acc avg Rd v Jan Feb Aug Sep Sept Oct Nov Dec"""
)
UNITS = word_set("min sec hr hrs h s d wk mo yr ml mm cm max temp conc vol diam chr Chr")
OPENERS = word_set(
    """A About According Accordingly Additionally After All Also Alternatively Although Among An
    Another As At Based Because Before Both Briefly But By Cells Collectively Consequently
    Consistent Conversely Data Despite During Each Even Finally First Following For From Further
    Furthermore Given Hence Here However If Importantly In Indeed Instead Interestingly It Its
    Like Likewise Many Moreover Most Nevertheless Next No None Nonetheless Notably Note Of On Once
    One Only Other Others Our Overall Perhaps Recently Samples Second Several Similar Similarly
    Since So Some Specifically Strikingly Subsequently Such Surprisingly Taken That The Their Then
    There Therefore These They Third This Those Though Three Thus To Together Two Under Unlike
    Upon Using We What When Where Whereas Whether While With Within Yet"""
)
JOINERS = word_set("and or of in to for with at by from was were is are that which as on the but")


def split(text: str) -> list[Span]:
    """The sentences of one paragraph. Only the white space between them is left out."""
    start = len(text) - len(text.lstrip())
    last = len(text.rstrip())
    spans = []
    for stop in CANDIDATE.finditer(text):
        if ends_sentence(text, start, stop):
            spans.append((start, max(stop.end("closers"), stop.end("citation"))))
            start = stop.end()
    if start < last:
        spans.append((start, last))
    return spans


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in split(text)]


def ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    position = stop.start()
    following = stop["following"]
    if position <= start or following[0] in ".,;:)]=&":
        return False
    if inside_brackets(text, start, stop.end()):
        return False
    if position - start < 16 and is_item_label(text[start:position]):
        return False
    if stop["citation"] and (following[0].islower() or following[0].isdigit()):
        return False

    word = last_word(text, start, position)
    if word in ABBREVIATIONS or (DOTTED.fullmatch(word) and word not in NEVER_LAST):
        return following.rstrip(",") in OPENERS
    if text[position] != "." or stop["closers"]:
        return not PLAIN_WORD.fullmatch(following) and not following.startswith(("(", "["))
    if word in NEVER_LAST:
        return bool(stop["citation"]) and following.rstrip(",") in OPENERS
    if INITIALS.fullmatch(word):
        return ends_after_initial(text, start, position - len(word), following)
    if SHORT_GENUS.fullmatch(word) and SPECIES.fullmatch(following):
        return False
    if word in UNITS or text[position - 1] == ".":
        return following[0].isupper()
    # Gene names start sentences in lower case, so only a word that cannot start one says no.
    return following not in JOINERS


def is_item_label(text: str) -> bool:
    return bool(LIST_NUMBER.fullmatch(text) or PANEL.fullmatch(text))


def last_word(text: str, start: int, end: int) -> str:
    earliest = max(start, end - 20, text.rfind(" ", max(start, end - 20), end) + 1)
    match = LAST_WORD.search(text, earliest, end)
    return match[0] if match else ""


def ends_after_initial(text: str, start: int, initial: int, following: str) -> bool:
    """Tells "in buffer A. Cells were" from "in D. melanogaster" and "from J. Smith"."""
    if following.rstrip(",") in OPENERS:
        return True
    if not following[0].isupper() or INITIALS.fullmatch(following.rstrip(".,")):
        return False
    if text[initial - 1] in "–/":
        return True
    before = last_word(text, start, max(start, initial - 1))
    introduces_name = before in JOINERS or before in {"", "thank"} or before.endswith((",", "."))
    return text[initial - 1] == " " and not introduces_name and not before.istitle()


def inside_brackets(text: str, start: int, position: int) -> bool:
    earliest = max(start, position - LONGEST_ASIDE)
    for opener, closer in ("()", "[]"):
        opened = text.rfind(opener, earliest, position)
        if opened < 0 or text.find(closer, opened, position) >= 0:
            continue
        closed = text.find(closer, position, position + LONGEST_ASIDE)
        if closed >= 0 and text.find(opener, position, closed) < 0:
            return True
    return False
