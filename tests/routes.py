"""Every route of the site, and a project with an object for each of their parameters."""

import re
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.urls import get_resolver, reverse

from annotation.accounts.access import Rule
from annotation.api.root import api
from annotation.export.jobs import start_export
from annotation.export.selection import Selection
from annotation.labelling.guidelines import current_guideline
from annotation.models import Import, Invitation, Paper, Project, Role, Round
from annotation.projects.people import invite
from annotation.projects.sample import create_sample
from annotation.runs.comparing import start_comparison

PARAMETER = re.compile(r"[<{](?:\w+:)?(\w+)[>}]")


@dataclass(frozen=True)
class Route:
    name: str
    path: str
    rule: Rule | None
    methods: tuple[str, ...] = ("GET", "POST")

    @property
    def parameters(self):
        return PARAMETER.findall(self.path)

    def address(self, ids):
        return PARAMETER.sub(lambda match: str(ids[match[1]]), self.path)


def all_routes():
    operations = {route.name: route for route in api_routes()}
    pages = page_routes(get_resolver().url_patterns, "/", "")
    return [*operations.values(), *(page for page in pages if page.name not in operations)]


def page_routes(patterns, prefix, namespace):
    for pattern in patterns:
        path = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from page_routes(pattern.url_patterns, path, pattern.namespace or namespace)
        else:
            yield Route(
                f"{namespace}:{pattern.name}", path, getattr(pattern.callback, "rule", None)
            )


def api_routes():
    for router in api._get_bound_routers():
        for path, view in router.path_operations.items():
            for operation in view.operations:
                function = operation.view_func
                rule = getattr(function, "rule", None)
                yield Route(
                    f"api:{function.__name__}", f"/api{path}", rule, tuple(operation.methods)
                )


def full_project(owner):
    """The sample project, and the id of one object of each kind in it."""
    project = create_sample(User.objects.create_user(owner))
    project = Project.objects.get(id=project.id)
    manager = project.members.get(user__username=owner)
    round = project.rounds.get(kind=Round.Kind.TEST)
    paper = Paper.objects.of(project).for_testing().first()
    run = project.runs.get()
    invite(manager, Role.ANNOTATOR)
    return manager, {
        "project_id": project.id,
        "member_id": manager.id,
        "invitation_id": Invitation.objects.get(project=project).id,
        "paper_id": paper.id,
        "sentence_id": paper.sentences.order_by("id")[1].id,
        "import_id": Import.objects.create(project=project, title="Papers").id,
        "round_id": round.id,
        "share_id": round.shares.first().id,
        "guideline_id": current_guideline(project).id,
        "run_id": run.id,
        "comparison_id": start_comparison(round.gold, ["starter", str(run.id)]).id,
        "job_id": start_export(project, Selection("people"), "jsonl").id,
    }


def linked_addresses(client, project, most_a_route=4):
    """What can be reached by links from the project's home page, with their queries."""
    home = reverse("projects:home", args=[project.id])
    found, waiting, counts = [], [home], {}
    while waiting:
        address = waiting.pop(0)
        shape = re.sub(r"=[^&]*|\d+", "", address)
        if address in found or counts.get(shape, 0) >= most_a_route:
            continue
        counts[shape] = counts.get(shape, 0) + 1
        found.append(address)
        response = client.get(address)
        assert response.status_code in (200, 204, 302, 400), address
        if not response.streaming:
            for link in re.findall(r'(?:href|hx-get)="([/?][^"#]*)', response.text):
                link = address.partition("?")[0] + link if link[0] == "?" else link
                if link.startswith(home):
                    waiting.append(link.replace("&amp;", "&"))
    return found
