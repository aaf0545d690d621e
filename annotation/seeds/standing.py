from django.urls import reverse
from django.utils.formats import date_format
from django.utils.timezone import localdate

from annotation.models import Member
from annotation.projects.standing import Standing
from annotation.seeds.sets import current_seed_set


def standing(member: Member) -> Standing:
    seed_set = current_seed_set(member.project)
    if not seed_set:
        done, state, action = False, "No seeds yet", "Draw seeds"
    elif seed_set.test_papers_used().exists():
        done, state, action = False, "Drawn from papers that are now test papers", "Draw again"
    else:
        day = date_format(localdate(seed_set.frozen))
        done, state, action = True, f"Drawn on {day}", "Clean seeds"
    return Standing(done, state, action, reverse("seeds:home", args=[member.project_id]))
