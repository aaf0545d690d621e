"""What each iteration added, and the additions that curators have struck."""

from collections.abc import Sequence
from typing import NamedTuple

from annotation.accounts.blindness import Sight
from annotation.models import Label, Member, Project, Run, Sentence, Strike
from annotation.sentences import sentences_with_ids
from annotation.storage import stored_arrays, stored_model
from learner.hedges import NSPEC, SPEC, Hedge
from learner.model import Model

PAGE_SIZE = 20
# A word is marked if it alone makes a hedge about seven times as likely.
MARKED_WEIGHT = 2.0


class Addition(NamedTuple):
    sentence: Sentence
    marks: list[Hedge]
    struck: bool


class Added(NamedTuple):
    """One page of what one class gained."""

    label: Label
    additions: list[Addition]


def added_in(sight: Sight, run: Run, iteration: int, start: int) -> list[Added]:
    arrays, model = stored_arrays(run.additions_folder), stored_model(run.model_file)
    classes = []
    for label in (SPEC, NSPEC):
        ids = arrays[label][iteration - 1, start : start + PAGE_SIZE].tolist()
        struck = set(Strike.objects.filter(sentence__in=ids).values_list("sentence", flat=True))
        additions = [
            Addition(sentence, weighty_words(model, sentence.text), sentence.id in struck)
            for sentence in opened_sentences(sight, ids)
        ]
        classes.append(Added(Label(label), additions))
    return classes


def struck_before(project: Project, strike_id: int | None) -> list[Strike]:
    """A page of the project's strikes, the latest first."""
    strikes = project.strikes.select_related("sentence__paper", "member")
    if strike_id:
        strikes = strikes.filter(id__lt=strike_id)
    return list(strikes.order_by("-id")[:PAGE_SIZE])


def opened_sentences(sight: Sight, ids: Sequence[int]) -> list[Sentence]:
    sentences = sentences_with_ids(ids)
    sight.open(sentence.paper_id for sentence in sentences)
    return sentences


def weighty_words(model: Model, text: str) -> list[Hedge]:
    return [Hedge((span,)) for span, weight in model.explain(text) if weight >= MARKED_WEIGHT]


def set_struck(member: Member, sentence: Sentence, struck: bool) -> None:
    if struck:
        defaults = {"project": member.project, "member": member}
        Strike.objects.get_or_create(sentence=sentence, defaults=defaults)
    else:
        Strike.objects.filter(sentence=sentence).delete()
