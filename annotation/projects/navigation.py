from typing import Any, NamedTuple

from django.http import HttpRequest

from annotation.models import Role


class Tab(NamedTuple):
    title: str
    route: str
    role: Role

    @property
    def step(self) -> str:
        return self.route.partition(":")[0]


TABS = [
    Tab("Papers", "corpus:papers", Role.CURATOR),
    Tab("Label", "labelling:rounds", Role.ANNOTATOR),
    Tab("Agreement", "agreement:rounds", Role.CURATOR),
    Tab("Seeds", "seeds:home", Role.CURATOR),
    Tab("Learn", "runs:list", Role.CURATOR),
    Tab("Review", "review:next", Role.CURATOR),
    Tab("Explore", "reading:search", Role.CURATOR),
    Tab("Export", "export:home", Role.CURATOR),
]


def navigation(request: HttpRequest) -> dict[str, Any]:
    """Gives every template of a project its `member`, `project` and `tabs`."""
    member = getattr(request, "member", None)
    if not member:
        return {}
    tabs = [tab for tab in TABS if member.role >= tab.role]
    return {"member": member, "project": member.project, "tabs": tabs}
