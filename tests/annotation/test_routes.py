import re

from django.urls import resolve

from annotation.api.access import create_token
from benchmarks.routes import all_routes, linked_addresses
from tests.routes import full_project

TOO_LARGE = 2**63


def test_every_page_is_served_from_its_own_steps_views():
    """The import contract guards views by this name, so none may live elsewhere."""
    for route in all_routes():
        address = route.address(dict.fromkeys(route.parameters, 1))
        step, module = route.name.partition(":")[0] or "jobs", resolve(address).func.__module__
        if module.startswith("annotation."):
            assert module.split(".")[1:3] == [step, "views"], route


def test_odd_numbers_and_text_are_refused_without_a_server_error(client_of):
    manager, ids = full_project("owner")
    client = client_of(manager)
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {create_token(manager.user, 'walk')}"
    client.raise_request_exception = False
    addresses = {
        route.address(ids | {name: TOO_LARGE})
        for route in all_routes()
        if "project_id" in route.parameters
        for name in route.parameters
    }
    for address in linked_addresses(client, manager.project, most_a_route=1):
        for value in re.finditer("(?<==)[^&]*", address):
            before, after = address[: value.start()], address[value.end() :]
            addresses |= {f"{before}{odd}{after}" for odd in (TOO_LARGE, "%00")}
    assert [each for each in addresses if client.get(each).status_code >= 500] == []
