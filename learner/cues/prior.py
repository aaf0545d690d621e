"""What is known of English hedges before any training. Teaching from nothing does without it."""

import re
from pathlib import Path

from learner.cues.lexicon import Cue
from learner.hedges import Example, Hedge

USUALLY, SOMETIMES, SELDOM = 2.5, 0.0, -2.5

PHRASES = {
    "modal": {
        USUALLY: "may, might",
        SOMETIMES: "could, would, should, ought",
        SELDOM: "can, must, cannot, will",
    },
    "seeming": {
        USUALLY: "seem",
        SOMETIMES: "appear",
        SELDOM: "tend, look like, look as",
    },
    "pointing": {
        USUALLY: "suggest, indicate that, imply, suggestive, hint",
        SOMETIMES: "argue, indicative, point to",
        SELDOM: "indicate, support, implicate, favor, favour, consistent with",
    },
    "thinking": {
        USUALLY: "speculate, hypothesize, postulate, presume, suspect, believe, suppose, "
        "conjecture, surmise, posit, theorize, assume, think, thought, wonder",
        SOMETIMES: "propose, expect, anticipate, feel, hope, envision, envisage, imagine",
        SELDOM: "predict, estimate, consider, infer, deduce, reason that, interpret, claim",
    },
    "idea": {
        USUALLY: "speculation, conjectural, suggestion, raise the possibility, "
        "raise the question, raise the hypothesis, open question",
        SOMETIMES: "possibility, hypothesis, hypotheses, assumption, notion, indication, "
        "presumption, supposition",
        SELDOM: "idea, prediction, proposal, question, likelihood, belief, expectation, doubt",
    },
    "adverb": {
        USUALLY: "likely, unlikely, probably, possibly, perhaps, presumably, potentially, "
        "apparently, maybe, conceivably, plausibly, putatively, seemingly, supposedly, "
        "hypothetically, arguably, purportedly, tentatively, ostensibly",
        SELDOM: "in principle, in theory, theoretically, not necessarily",
    },
    "adjective": {
        USUALLY: "putative, probable, plausible, conceivable, presumptive, speculative, "
        "improbable, purported",
        SOMETIMES: "possible, potential, apparent, hypothetical, tentative",
        SELDOM: "candidate",
    },
    "unknown": {
        USUALLY: "unclear, not ... clear, uncertain, not ... certain, not ... sure, unsure, "
        "questionable, doubtful, debatable",
        SOMETIMES: "unknown, not ... known, not ... understood, not ... elucidated, not ... know, "
        "remain to be determined, remain to be elucidated, remain to be seen, "
        "remain to be established, unproven",
        SELDOM: "elusive, obscure, unresolved, no evidence, no proof, not ... obvious",
    },
    "exclusion": {
        USUALLY: "cannot be excluded, cannot exclude, cannot rule out, cannot be ruled out, "
        "can not be excluded, can not exclude, can not rule out, can not be ruled out, "
        "cannot exclude the possibility, cannot rule out the possibility",
        SOMETIMES: "not exclude, not rule out",
    },
    "question": {
        USUALLY: "whether, whether or not",
        SOMETIMES: "if not",
        SELDOM: "if",
    },
    "choice": {
        SOMETIMES: "either ... or",
        SELDOM: "or, and/or",
    },
}

KNOWN_CUES = [
    Cue(phrase, group, lean)
    for group, by_lean in PHRASES.items()
    for lean, phrases in by_lean.items()
    for phrase in phrases.split(", ")
]


def contrasts() -> list[Example]:
    """Uses that a corpus seldom holds enough of: the month of May, the membrane potential."""
    lines = Path(__file__).with_name("contrasts.txt").read_text(encoding="utf-8").splitlines()
    return [bracketed(line, "contrasts") for line in lines if line and not line.startswith("#")]


def bracketed(line: str, paper: str = "") -> Example:
    """The example that "Dpp [may] bind Tkv." stands for."""
    text = ""
    hedges = []
    for number, piece in enumerate(re.split(r"[][]", line)):
        if number % 2:
            hedges.append(Hedge(((len(text), len(text) + len(piece)),)))
        text += piece
    return Example(text, bool(hedges), tuple(hedges), paper)
