from django.urls import reverse

from annotation.labelling.progress import Progress
from annotation.models import Member, Paper, Round, Share
from annotation.projects.standing import Standing
from annotation.wording import counted


def standing(member: Member) -> Standing:
    project = member.project
    if share := member.shares.open().select_related("round").order_by("id").first():
        return own_standing(member, Progress(share))
    shares = Share.objects.filter(round__project=project, left=None)
    if total := shares.count():
        waiting = shares.open().count()
        state = f"{total - waiting} of {counted(total, 'share')} submitted"
        return Standing(not waiting, state)
    if project.rounds.filter(kind=Round.Kind.IMPORTED).exists():
        return Standing(True, "Labels were imported with the papers")
    if member.is_manager and Paper.objects.of(project).exists():
        address = reverse("labelling:new", args=[project.id])
        return Standing(False, "No round yet", "Start a round", address)
    return Standing(False, "No round yet")


def own_standing(member: Member, progress: Progress) -> Standing:
    round = progress.share.round
    state = f"{round}: you have labelled {progress.done:,} of {progress.total:,}"
    if not progress.left:
        action = "Submit your labels"
    else:
        action = "Go on labelling" if progress.done else "Start labelling"
    address = reverse("labelling:label", args=[member.project_id, round.id])
    return Standing(False, state, action, address)
