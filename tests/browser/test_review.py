from playwright.sync_api import expect

from annotation.decisions import review_round
from annotation.models import Decision, Job
from annotation.review.scoring import put_to_use, refresh_ranking
from tests.builders import add_paper, label, url

TEXTS = ["The 𝛽 chain may fold.", "The loop conceivably bends.", "The helix is stable."]


def test_a_curator_confirms_corrects_and_undoes_by_key(curator, page_of):
    add_paper(curator.project, TEXTS)
    page = page_of(curator)
    page.goto(url("review:next", curator.project) + "?cue=may")
    expect(page.locator("#sentence mark")).to_have_text("may")

    page.keyboard.press("Enter")
    expect(page.get_by_text("Nothing is left to review")).to_be_visible()
    assert [hedge.cue for hedge in Decision.objects.labels().get().hedges] == [((12, 15),)]

    page.keyboard.press("u")
    expect(page.locator("#sentence")).to_have_text(TEXTS[0])
    page.keyboard.press("Backspace")
    page.keyboard.press("Enter")
    expect(page.locator(".decisions .badge")).to_have_text("not hedged")
    assert list(Decision.objects.order_by("id").values_list("label", flat=True)) == [
        "spec",
        "",
        "nspec",
    ]


def test_enter_still_confirms_after_a_look_at_the_filters(curator, page_of):
    add_paper(curator.project, TEXTS)
    page = page_of(curator)
    page.goto(url("review:next", curator.project))
    page.locator(".filters summary").click()
    page.keyboard.press("Enter")
    expect(page.locator(".decisions .badge")).to_have_count(1)


def test_the_choices_stay_in_view_under_a_very_long_sentence(curator, page_of):
    add_paper(curator.project, ["The loop may bend, " * 150 + "or not."])
    page = page_of(curator)
    page.goto(url("review:next", curator.project))
    expect(page.get_by_role("button", name="Right as shown")).to_be_in_viewport()


def test_a_job_that_ends_leaves_unsaved_marks_alone(curator, page_of):
    add_paper(curator.project, TEXTS)
    put_to_use(curator.project)
    job = Job.objects.filter(id=put_to_use(curator.project).id)
    curator.project.rankings.latest("id").delete()
    job.update(state=Job.State.RUNNING)
    page = page_of(curator)
    page.goto(url("review:next", curator.project) + "?cue=may")
    page.locator("#sentence [data-word]", has_text="fold").click()
    expect(page.locator(".job")).to_be_visible()

    job.update(state=Job.State.DONE)
    expect(page.get_by_text("The job has ended")).to_be_visible()
    expect(page.locator("#sentence mark")).to_have_text(["may", "fold"])


def test_a_page_of_the_list_is_decided_with_two_keys(curator, page_of):
    add_paper(curator.project, TEXTS)
    refresh_ranking(curator.project)
    page = page_of(curator)
    page.goto(url("review:list", curator.project))
    page.keyboard.press("a")
    page.keyboard.press("n")
    expect(page.locator(".ranked .badge")).to_have_count(3)
    page.wait_for_load_state()
    page.keyboard.press("u")
    expect(page.get_by_text("Taken back: 3")).to_be_visible()


def test_a_stale_review_shows_what_the_sentence_has_become(curator, page_of):
    sentence = add_paper(curator.project, TEXTS[:1]).sentences.get()
    refresh_ranking(curator.project)
    page = page_of(curator)
    page.goto(url("review:next", curator.project))
    expect(page.locator("#sentence mark")).to_have_text("may")
    label(curator, review_round(curator.project), sentence, "nspec", Decision.Step.READING)

    page.keyboard.press("h")
    expect(page.get_by_role("alert")).to_contain_text("This is how it stands now")
    expect(page.get_by_text("you: not hedged")).to_be_visible()
