"""What can be told of an English word without a tagger: its stem and its rough class."""

import re

FUNCTION_WORDS = {
    "article": "a an",
    "the": "the",
    "this": "this these those that such",
    "possessive": "its their our his her whose",
    "quantifier": "all any both each every some several many few other another various",
    "degree": "more most less least very highly quite rather too so as",
    "be": "is are was were be been being remain remains remained",
    "have": "has have had having",
    "do": "do does did",
    "we": "we i one",
    "it": "it there they",
    "negation": "not no never neither nor cannot without little",
    "to": "to",
    "of": "of",
    "by": "by using via through",
    "preposition": "in on at for from with into within between among during under over upon "
    "after before across against about near throughout",
    "and": "and but",
    "which": "which who where what how why",
    "since": "because since although though while whereas when unless",
    "thus": "thus therefore hence also however then instead alternatively further still yet",
    "findings": "result results data findings finding observations observation study studies "
    "evidence experiments analysis analyses work",
    "figure": "figure figures fig table tables panel panels legend arrow arrows arrowheads "
    "asterisks bars lines boxes",
    "number": "two three four five six seven eight nine ten",
}
CLASS_OF = {word: name for name, group in FUNCTION_WORDS.items() for word in group.split()}

ENDINGS = (
    "ly", "ed", "ing", "tion", "ment", "ity", "ence", "ance", "ive", "al", "ic", "ble", "ous",
    "ate", "ize", "ant", "ent", "ss", "is", "s",
)  # fmt: skip
INFLECTION = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|(?<![sui])s)$")
FAMILY_LETTERS = 6


def stem(word: str) -> str:
    """A lower-case word less its inflection. Derived words stay apart: "likely" is not "like"."""
    word = re.sub(r"(?<=\w{3})ie[sd]$", "y", word)
    word = re.sub(r"(?<=\w{3})is(?=e[sd]?$|ing$)", "iz", word)
    word = INFLECTION.sub("", word)
    return re.sub(r"(?<=\w{3})([rlnpt])\1$", r"\1", word)


def family(word: str) -> str:
    """What "possible", "possibly" and "possibility" have in common."""
    return stem(word)[:FAMILY_LETTERS]


def word_class(word: str) -> str:
    lowered = word.lower()
    if not word[:1].isalnum():
        return word
    if word[0].isdigit():
        return "number"
    if word[1:] != lowered[1:] or any(map(str.isdigit, word)):
        return "symbol"
    if lowered in CLASS_OF:
        return CLASS_OF[lowered]
    if word[0].isupper():
        return "name"
    return next((f"-{ending}" for ending in ENDINGS if word.endswith(ending)), "word")
