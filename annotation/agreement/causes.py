"""The rules and the words behind disagreements, which tell a manager what guideline to mend."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import log

import numpy as np

from annotation.agreement.labels import RoundLabels
from annotation.sentences import texts_of
from learner.text import words

MAX_AGREED_SAMPLE = 3000
MIN_TELLING_SENTENCES = 3
G_AT_ONE_IN_A_THOUSAND = 10.83

Blame = dict[str, list[int]]
"""For each rule or word, the disputed items that it is behind."""


def rules_behind(labels: RoundLabels, disputed: np.ndarray) -> Blame:
    blame: Blame = defaultdict(list)
    given = labels.original.rules[:, disputed].T.tolist()
    for item, rules in zip(disputed.tolist(), given, strict=True):
        for rule in set(rules) - {""}:
            blame[rule].append(item)
    return blame


def words_behind(labels: RoundLabels, disputed: np.ndarray, agreed: np.ndarray) -> Blame:
    """The cues that people marked or, where they marked none, the words typical of disputes."""
    ratings = labels.original.ratings
    texts = texts_of(labels.sentence_ids[disputed])
    blame: Blame = defaultdict(list)
    unexplained = {}
    for item, text in zip(disputed.tolist(), texts, strict=True):
        marks = () if ratings.marks is None else set(ratings.marks[:, item].tolist())
        cues = {hedge.words(text).lower() for mark in marks for hedge in ratings.markings[mark]}
        for cue in cues:
            blame[cue].append(item)
        if not cues:
            unexplained[item] = set(words(text.lower()))

    if unexplained:
        sample = agreed[:: len(agreed) // MAX_AGREED_SAMPLE + 1]
        others = [set(words(text.lower())) for text in texts_of(labels.sentence_ids[sample])]
        telling = telling_words(list(unexplained.values()), others)
        for item, used in unexplained.items():
            for word in used & telling:
                blame[word].append(item)
    return blame


def telling_words(disputed: list[set[str]], agreed: list[set[str]]) -> set[str]:
    """Those far more common in disputed sentences, by Dunning's (1993) log-likelihood ratio."""
    in_disputed, in_agreed = sentence_counts(disputed), sentence_counts(agreed)
    share = len(disputed) / (len(disputed) + len(agreed))
    telling = set()
    for word, count in in_disputed.items():
        total = count + in_agreed[word]
        if count < MIN_TELLING_SENTENCES or count <= total * share:
            continue
        cells = ((count, total * share), (in_agreed[word], total * (1 - share)))
        g = 2 * sum(seen * log(seen / expected) for seen, expected in cells if seen)
        if g > G_AT_ONE_IN_A_THOUSAND:
            telling.add(word)
    return telling


def sentence_counts(sentences: Iterable[set[str]]) -> Counter[str]:
    return Counter(word for sentence in sentences for word in sentence)
