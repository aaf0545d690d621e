"""A small made-up corpus with marked cues, for tests that train a model."""

import json
from itertools import product

from learner.hedges import NSPEC, SPEC, Example, Hedge

GENES = ["Abx", "Brl", "Cor", "Dax", "Elm", "Fen", "Gly", "Hop"]
VERBS = ["bind", "repress", "activate"]
PLACES = ["wing", "eye", "gut", "leg", "brain"]
CUES = ["may", "might", "is likely to"]


def marked(text, cue, paper=""):
    start = text.index(cue)
    return Example(
        text, True, (Hedge(((start, start + len(cue)),), (start, len(text) - 1)),), paper
    )


def corpus(tissue="larval", cues=CUES):
    """240 sentences in eight papers, half of them hedged."""
    examples = []
    for number, (gene, verb, place) in enumerate(product(GENES, VERBS, PLACES)):
        cue, paper = cues[number % len(cues)], f"{tissue}-{gene}"
        ending = f"its target in the cells of the {tissue} {place}."
        examples.append(marked(f"The {gene} protein {cue} {verb} {ending}", cue, paper))
        examples.append(Example(f"We saw the {gene} protein {verb} {ending}", False, (), paper))
    return examples


def write_records(path, examples):
    records = [
        {
            "doc": example.paper,
            "text": example.text,
            "label": {True: SPEC, False: NSPEC, None: None}[example.hedged],
            "cues": [hedge.cue[0] for hedge in example.hedges or ()],
        }
        for example in examples
    ]
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return str(path)
