from tests.builders import add_paper, url


def offered(page):
    return [standing.action for _, standing in page.context["steps"] if standing.action]


def test_an_annotator_lands_on_their_rounds(annotator, client_of):
    page = client_of(annotator).get(url("projects:home", annotator.project), follow=True)
    assert "Nothing to label yet" in page.text


def test_importing_is_the_only_offer_until_there_are_papers(manager, client_of):
    client, home = client_of(manager), url("projects:home", manager.project)
    assert offered(client.get(home)) == ["Import papers"]

    add_paper(manager.project, ["Dpp may bind Tkv."])
    assert "Draw seeds" in offered(client.get(home))


def test_a_closed_page_leads_back_into_its_project(annotator, client_of):
    page = client_of(annotator).get(url("export:home", annotator.project))
    assert page.status_code == 403
    assert f"Go to {annotator.project}" in page.text
