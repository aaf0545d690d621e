import pytest

from annotation.labelling.picking import pick
from annotation.labelling.rounds import create_round, submit
from annotation.labelling.standing import standing
from annotation.models import Decision, GoldLabel, Paper, Project, Round
from tests.builders import add_paper, label, url


@pytest.fixture
def paper(project):
    return add_paper(project, ["The gene may act in the wing disc."], title="Wings <b>")


@pytest.fixture
def finished(paper, annotator, curator):
    round = create_round(paper.project, "First", [paper], [annotator, curator])
    for share in round.shares.all():
        label(share.member, round, paper.sentences.get(), "spec", note=f"by {share.member}")
        submit(share)
    return round


@pytest.fixture
def post_round(manager, annotator, curator, paper, client_of):
    def post(**fields):
        defaults = {
            "name": "First",
            "papers": [paper.id],
            "people": [annotator.id, curator.id],
            "design": "everyone",
            "people_each": 2,
            "overlap": 20,
            "scheme": "meaning",
        }
        return client_of(manager).post(url("labelling:new", manager.project), defaults | fields)

    return post


@pytest.mark.parametrize(
    ("design", "stored"), [("everyone", (100, 1)), ("some", (0, 2)), ("overlap", (20, 1))]
)
def test_the_form_starts_each_design(post_round, design, stored):
    post_round(design=design)
    assert Round.objects.values_list("overlap", "people_each").get() == stored


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"papers": []}, "Choose at least one paper"),
        ({"people": []}, "Choose at least one person"),
        ({"design": "some", "people_each": 3}, "needs at least 3 people"),
        ({"design": "overlap", "overlap": ""}, "Give a number"),
    ],
)
def test_the_form_says_what_is_wrong(post_round, fields, cause):
    assert cause in post_round(**fields).text
    assert not Round.objects.exists()


def test_another_projects_paper_cannot_be_chosen(post_round):
    foreign = add_paper(Project.objects.create(name="Other"), ["Elsewhere."])
    post_round(papers=[foreign.id])
    assert not Round.objects.exists()


def test_a_manager_labels_only_after_being_told_of_blindness(post_round, manager, client_of):
    assert "Tick this" in post_round(people=[manager.id]).text
    post_round()
    address = url("labelling:add_people", manager.project, Round.objects.get().id)
    client_of(manager).post(address, {"people": manager.id})
    assert not manager.shares.exists()
    client_of(manager).post(address, {"people": manager.id, "accepts_blindness": "on"})
    assert manager.shares.get().assignments.count() == 1


def test_papers_are_found_by_any_words_or_drawn_at_random(project, paper):
    others = [add_paper(project, ["One."], title=f"100% of eyes {n}") for n in range(3)]
    assert pick(project, [], "eyes 100%").offered == others
    picking = pick(project, [paper], draw=2)
    assert len({*picking.chosen}) == 3
    assert {*picking.chosen, *picking.offered} == {paper, *others}


def test_progress_by_person_is_for_curators(finished, manager, annotator, client_of):
    address = url("labelling:round", finished.project, finished.id)
    rows = client_of(manager).get(address).context["everyone"]
    assert [(str(row.share.member), row.done) for row in rows] == [("annotator", 1), ("curator", 1)]
    page = client_of(annotator).get(address).text
    assert "curator" not in page
    assert url("agreement:corrections", finished.project, finished.id) in page


def test_the_last_submission_makes_gold_of_unanimous_labels(finished):
    assert GoldLabel.objects.get().label == "spec"


@pytest.mark.parametrize("release", [{}, {"release_papers": "on"}])
def test_deleting_a_round_says_what_goes_and_asks(finished, manager, client_of, release):
    client, address = client_of(manager), url("labelling:delete", manager.project, finished.id)
    warning = client.post(address, {"name": "first?"}).text
    assert "1 decision by annotator" in warning
    assert "1 gold label" in warning
    assert Decision.objects.count() == 2
    client.post(address, {"name": "First", **release})
    assert not (Round.objects.exists() or Decision.objects.exists() or GoldLabel.objects.exists())
    assert Paper.objects.for_testing().exists() != bool(release)


def test_curators_read_everyones_history_and_annotators_their_own(
    finished, paper, manager, annotator, client_of
):
    address = url("labelling:history", paper.project, paper.sentences.get().id)
    own = client_of(annotator).get(address).text
    assert "by annotator" in own
    assert "by curator" not in own
    assert "by curator" in client_of(manager).get(address).text
    assert manager.exposures.get().paper == paper


def test_the_home_page_is_told_what_to_do_next(paper, manager, annotator):
    assert standing(manager).action == "Start a round"
    round = create_round(paper.project, "First", [paper], [annotator])
    assert standing(annotator).action == "Start labelling"
    label(annotator, round, paper.sentences.get(), "spec")
    assert standing(annotator).action == "Submit your labels"
    assert not standing(manager).done
    submit(annotator.shares.get())
    assert standing(manager).done


def test_opening_the_page_deletes_no_round_even_one_with_a_blank_name(manager, client_of):
    round = manager.project.rounds.create(name=" ", kind=Round.Kind.IMPORTED)
    client_of(manager).get(url("labelling:delete", manager.project, round.id))
    assert Round.objects.get() == round
