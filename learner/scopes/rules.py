"""Scopes by rule, after the BioScope guidelines: the default, and a hint to the learned model."""

from learner.scopes.tokens import FINITE, Tokens

RAISING_VERBS = ("appear", "seem")
OPENS_CLAUSE = {"that", "although", "when", "how", "but", "thus", ";"}
CLOSES_CLAUSE = {"although", "but", "thus"}


def cue_kind(tokens: Tokens, first: int, last: int) -> str:
    """The cue's part in its clause, which decides which way its scope runs."""
    word, tag = tokens.words[first], tokens.tags[first]
    before = _tags_without_adverbs(tokens.tags[max(0, first - 3) : first])[-1:]
    after = _tags_without_adverbs(tokens.tags[last + 1 : last + 5])
    if word in ("or", "and/or", "either", "versus"):
        return "either" if word == "either" else "or"
    if tag == "modal":
        return "passive modal" if after[:2] == ["be", "participle"] else "modal"
    if tokens.words[last] == "that" or after[:1] == ["that"]:
        return "that"
    if tag in ("how", "when"):
        return "question"
    if word.startswith(RAISING_VERBS) or (word.endswith("likely") and after[:1] == ["to"]):
        return "raising"
    if tag == "adverb":
        return "adverb"
    if before in (["is"], ["be"]) or tag == "not" or word.startswith("un"):
        return "raising" if after[:1] == ["to"] else "predicate"
    return "verb" if tag in ("verb", "infinitive", "participle", "ed", "ing") else "modifier"


def rule_scope(tokens: Tokens, first: int, last: int) -> tuple[int, int]:
    """The first and last tokens of the scope of the cue that runs from `first` to `last`."""
    kind = cue_kind(tokens, first, last)
    if kind == "or":
        return max(0, first - 1), min(last + 1, len(tokens.tags) - 1)
    takes_subject = kind in ("passive modal", "raising", "predicate")
    start = clause_start(tokens, first) if takes_subject else first
    return start, _clause_end(tokens, last, is_phrase=kind == "modifier")


def clause_start(tokens: Tokens, position: int) -> int:
    """Where the clause around a token begins, skipping any brackets on the way."""
    depth = 0
    for index in range(position - 1, -1, -1):
        tag = tokens.tags[index]
        depth += (tag == ")") - (tag == "(")
        if depth < 0:
            return index + 1
        if depth == 0 and tag == "which":
            return index
        if depth == 0 and (tag in OPENS_CLAUSE or tag == ","):
            return index + 1
    return 0


def _clause_end(tokens: Tokens, position: int, is_phrase: bool) -> int:
    tags = tokens.tags
    depth = 0
    for index in range(position + 1, len(tags)):
        tag = tags[index]
        following = tags[index + 1] if index + 1 < len(tags) else ""
        depth += (tag == "(") - (tag == ")")
        ends_clause = tag == ";" or (tag == "," and following in CLOSES_CLAUSE)
        ends_phrase = is_phrase and (tag == "," or tag in FINITE)
        if depth < 0 or (depth == 0 and (ends_clause or ends_phrase)):
            return index - 1
        if tag == "." and not following:
            return index - 1
    return len(tags) - 1


def _tags_without_adverbs(tags: list[str]) -> list[str]:
    return [tag for tag in tags if tag not in ("adverb", "not", "thus")]
