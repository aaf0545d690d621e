from django.urls import reverse

from annotation.corpus.papers import size_of
from annotation.models import Member
from annotation.projects.standing import Standing
from annotation.wording import counted


def standing(member: Member) -> Standing:
    size = size_of(member.project)
    state = f"{counted(size.papers, 'paper')}, {counted(size.sentences, 'sentence')}"
    if not size.papers:
        state = "No papers yet"
    if not member.is_manager:
        return Standing(bool(size.papers), state)
    action = "Import more" if size.papers else "Import papers"
    return Standing(
        bool(size.papers), state, action, reverse("corpus:import", args=[member.project_id])
    )
