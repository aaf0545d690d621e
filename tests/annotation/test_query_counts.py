"""No page asks the database more often because the project holds more."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.api.access import create_token
from annotation.labelling.rounds import join, submit
from annotation.models import Role, Sentence
from annotation.projects.people import invite
from annotation.review.scoring import put_to_use
from benchmarks.routes import all_routes
from tests.builders import add_member, add_paper, label, url
from tests.routes import full_project

MOST_QUERIES = 35


def query_counts(client, addresses):
    counts = {}
    for address in addresses:
        # The first visit may start a job, or note what was seen.
        if client.get(address).status_code != 200:
            continue
        with CaptureQueriesContext(connection) as queries:
            client.get(address)
        counts[address] = len(queries)
    return counts


def grow(manager, round, numbers):
    project = manager.project
    for number in numbers:
        add_paper(project, [f"Quillon {number} may bind factor {other}." for other in range(9)])
        invite(manager, Role.ANNOTATOR)
        create_token(manager.user, f"Token {number}")
        person = add_member(project, f"person{number}")
        share = join(round, person)
        for sentence in Sentence.objects.filter(assignments__share=share):
            label(person, round, sentence, "spec" if (sentence.id + number) % 3 else "nspec")
        submit(share)
    put_to_use(project)


def test_more_papers_people_labels_and_jobs_bring_no_more_queries(database, client_of):
    manager, ids = full_project("owner")
    round = manager.project.rounds.get(id=ids["round_id"])
    client = client_of(manager)
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {create_token(manager.user, 'count')}"
    routes = [each for each in all_routes() if "GET" in each.methods]
    addresses = [
        f"{each.address(ids)}?term=Quillon" for each in routes if set(each.parameters) <= set(ids)
    ]

    grow(manager, round, range(1))
    before = query_counts(client, addresses)
    grow(manager, round, range(1, 4))
    after = query_counts(client, addresses)

    # A round's own page asks for each person's progress and pace.
    round_page = f"{url('labelling:round', manager.project, round.id)}?term=Quillon"
    more = {each: after[each] - before[each] for each in before if after[each] > before[each]}
    assert more == {round_page: 3 * 2}
    assert {each: count for each, count in after.items() if count > MOST_QUERIES} == {}
