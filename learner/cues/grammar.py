"""What can be told of an English word without a tagger: its stem and its rough class."""

import re

FUNCTION_WORDS = {
    "article": "a an",
    "the": "the",
    "this": "this these those such",
    "that": "that",
    "possessive": "its their our his her whose",
    "quantifier": "all any both each every some several many few other another various",
    "degree": "more most less least very highly quite rather too so",
    "as": "as",
    "is": "is are remain remains",
    "was": "was were remained",
    "be": "be been being",
    "have": "has have had having",
    "do": "do does did",
    "we": "we i one",
    "it": "it there they",
    "negation": "not no never neither nor cannot without little",
    "to": "to",
    "of": "of",
    "by": "by using via through",
    "preposition": "in on at for from with into within between among during under over upon "
    "after before across against about near throughout around along below above",
    "and": "and but",
    "which": "which who where what how why",
    "since": "because since although though while whereas when unless",
    "thus": "thus therefore hence also however then instead alternatively further still yet "
    "even indeed well simply",
    "manner": "only easily readily clearly reliably successfully completely fully efficiently "
    "significantly",
    "number": "two three four five six seven eight nine ten",
}

# These stand for their inflections too.
CONTENT_WORDS = {
    "findings": "result data finding observation study evidence experiment analysis analyses work",
    "figure": "figure fig table panel legend arrow arrowhead asterisk bar box circle dot",
    "observe": "detect observe see seen find found identify measure distinguish recover isolate "
    "demonstrate show shown confirm obtain visualize resolve assign map amplify count record "
    "track purify clone verify calculate compute classify divide",
    "treat": "rescue block abolish restore reverse induce inhibit suppress prevent overcome "
    "mimic mimicked compete",
    "explain": "explain reflect account due contribute represent involve play cause responsible "
    "underlie arise attribute attributable mediate serve act function relate participate",
    "help": "help provide offer useful important valuable benefit prove facilitate improve lead "
    "interesting relevant",
    "ask": "test determine ask examine investigate assess check evaluate explore know known "
    "unclear wonder establish address",
    "role": "role mechanism explanation reason source target candidate implication link "
    "consequence scenario interpretation",
    "voltage": "membrane action resting reversal holding redox electrostatic synaptic field "
    "postsynaptic electrochemical surface",
    "remark": "note mention emphasize stress keep kept caution",
}

ENDING = re.compile(r"(?:ly|ed|ing|tion|ment|ity|[ea]nce|ive|al|ic|ble|ous|ate|[ae]nt|[si]?s)$")
FAMILY_LETTERS = 6
SHORTEST_STEM = 3
FALSE_FRIENDS = {"mays", "cane", "canes", "cans", "mights", "willing"}
"""They look like inflections of words that have none: Zea mays."""


def stem(word: str) -> str:
    """A lower-case word less its inflection. Derived words stay apart: "likely" is not "like"."""
    if word.endswith(("ies", "ied")) and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("ss", "us", "is")) or word in FALSE_FRIENDS:
        return word
    for ending in ("ing", "ed", "es", "e", "s"):
        if word.endswith(ending) and len(word) - len(ending) >= SHORTEST_STEM:
            word = word.removesuffix(ending)
            break
    if len(word) <= SHORTEST_STEM + 1:
        return word
    if word.endswith("is"):
        return word[:-1] + "z"
    return word[:-1] if word[-1] == word[-2] != "s" else word


def family(word_stem: str) -> str:
    """What "possible", "possibly" and "possibility" have in common."""
    return word_stem[:FAMILY_LETTERS]


CLASS_OF = {word: name for name, group in FUNCTION_WORDS.items() for word in group.split()}
SENSE_OF = {stem(word): name for name, group in CONTENT_WORDS.items() for word in group.split()}


def is_content_word(token: str) -> bool:
    return token.isalpha() and token.lower() not in CLASS_OF


def word_class(token: str) -> str:
    """A class of function words, or else what the token's shape and ending tell."""
    word = token.lower()
    if not token[:1].isalnum():
        return token
    if token[0].isdigit():
        return "number"
    if token[1:] != word[1:] or not token.replace("-", "").isalpha():
        return "symbol"
    if word in CLASS_OF:
        return CLASS_OF[word]
    if token != word:
        return "name"
    ending = ENDING.search(word, max(len(word) - 4, 0))
    return f"-{ending[0]}" if ending else "word"
