"""Every route of the site, and the addresses that its pages link to."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.test import Client
from django.urls import get_resolver, reverse

from annotation.accounts.access import Rule
from annotation.api.root import api
from annotation.models import Project

PARAMETER = re.compile(r"[<{](?:\w+:)?(\w+)[>}]")


@dataclass(frozen=True)
class Route:
    name: str
    path: str
    rule: Rule | None
    methods: tuple[str, ...] = ("GET", "POST")

    @property
    def parameters(self) -> list[str]:
        return PARAMETER.findall(self.path)

    def address(self, ids: Mapping[str, int]) -> str:
        return PARAMETER.sub(lambda match: str(ids[match[1]]), self.path)


def all_routes() -> list[Route]:
    operations = {route.name: route for route in api_routes()}
    pages = page_routes(get_resolver().url_patterns, "/", "")
    return [*operations.values(), *(page for page in pages if page.name not in operations)]


def page_routes(patterns: Iterable[Any], prefix: str, namespace: str) -> Iterator[Route]:
    for pattern in patterns:
        path = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from page_routes(pattern.url_patterns, path, pattern.namespace or namespace)
        else:
            yield Route(
                f"{namespace}:{pattern.name}", path, getattr(pattern.callback, "rule", None)
            )


def api_routes() -> Iterator[Route]:
    for router in api._get_bound_routers():
        for path, view in router.path_operations.items():
            for operation in view.operations:
                function = operation.view_func
                rule = getattr(function, "rule", None)
                yield Route(
                    f"api:{function.__name__}", f"/api{path}", rule, tuple(operation.methods)
                )


def linked_addresses(client: Client, project: Project, most_a_route: int = 4) -> list[str]:
    """What can be reached by links from the project's home page, with their queries."""
    home = reverse("projects:home", args=[project.id])
    found: list[str] = []
    counts: dict[str, int] = {}
    waiting = [home]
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
