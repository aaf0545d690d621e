from django.urls import reverse

from annotation.models import Decision, Member, Round
from annotation.projects.standing import Standing
from annotation.wording import counted


def standing(member: Member) -> Standing:
    reviews = Decision.objects.labels().filter(
        round__project=member.project, round__kind=Round.Kind.REVIEW
    )
    count = reviews.count()
    state = f"{counted(count, 'sentence')} reviewed" if count else "Nothing reviewed yet"
    address = reverse("review:next", args=[member.project_id])
    return Standing(bool(count), state, "Review sentences", address)
