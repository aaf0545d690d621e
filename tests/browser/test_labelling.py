import json
from threading import Event

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from annotation.labelling.guidelines import current_guideline, exercises, revise
from annotation.labelling.rounds import create_round
from annotation.models import Decision, Round
from benchmarks.labelling import key_to_next_sentence
from learner.hedges import Hedge
from tests.builders import PASSWORD, add_paper, url

TEXTS = [f"Sample {number} may hold either salt or sugar." for number in range(40)]
NESTED = "We suggest that 𝛽 cells may divide, which seems odd."

# Lists each sentence that was on screen for a frame, and holds every save back for `delay` ms.
WATCH = """(delay) => {
  window.seen = new Set();
  const desk = document.getElementById("desk");
  const note = () => { seen.add(Number(desk.dataset.sentence)); requestAnimationFrame(note); };
  note();
  const send = fetch;
  const wait = () => new Promise((resolve) => setTimeout(resolve, delay));
  window.fetch = (...request) => wait().then(() => send(...request));
}"""


@pytest.fixture
def start(annotator, page_of):
    def open_round(texts=TEXTS, **options):
        project = annotator.project
        round = create_round(project, "First", [add_paper(project, texts)], [annotator], **options)
        page = page_of(annotator)
        page.goto(url("labelling:label", project, round.id))
        expect(sentence(page)).to_have_text(texts[0])
        return page

    return open_round


def sentence(page):
    return page.locator("#sentence")


def word(page, text):
    return sentence(page).get_by_text(text, exact=True)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def step(page, key, text):
    page.keyboard.press(key)
    expect(sentence(page)).to_have_text(text)


def finish(page, key):
    page.keyboard.press(key)
    expect(page.get_by_text("Every sentence has a label")).to_be_visible()


def release(page, held, before):
    """Waits for a request to be held, calls `before`, and lets the request go."""
    while not held:
        page.wait_for_timeout(10)
    before()
    held[0].continue_()


def stored(field="label"):
    return list(Decision.objects.order_by("id").values_list(field, flat=True))


def marked(text):
    """The stored cues and scopes, as words."""
    return [
        (hedge.words(text), hedge.scope and text[slice(*hedge.scope)])
        for hedge in Decision.objects.labels().get().hedges
    ]


def test_one_key_labels_and_advances(start):
    page = start()
    for key, text in zip("hn3wx", TEXTS[1:], strict=False):
        step(page, key, text)
    assert stored() == ["spec", "nspec", "spec", "nspec", "not_a_sentence"]
    assert stored("rule") == ["", "", "Says it is not known", "Firm claim from other work", ""]
    expect(page.locator("#count")).to_have_text("5 of 40")
    expect(page.locator("#before")).to_have_text(" ".join(TEXTS[3:5]))


def test_offsets_are_code_points_when_stored_drawn_and_exported(start, manager, client_of):
    page = start(["The 𝛽 chain may fold."])
    word(page, "may").click()
    finish(page, "Enter")
    assert stored("hedges") == [(Hedge(((12, 15),)),)]
    press(page, "b")
    expect(sentence(page).locator("mark")).to_have_text("may")
    export = client_of(manager).post(url("export:start", manager.project))
    assert json.loads(export.getvalue())["cues"] == [[12, 15]]


def test_a_mark_after_two_nested_scopes_lands_on_its_word(start):
    page = start([NESTED], asks_scopes=True)
    for cue, last in (("suggest", "divide"), ("may", "divide"), ("seems", "odd")):
        word(page, cue).click()
        page.get_by_role("button", name="Scope to").click()
        word(page, last).click()
    expect(sentence(page).locator(".scope-2")).to_have_text(["may", " ", "divide"])
    finish(page, "Enter")
    assert marked(NESTED) == [
        ("suggest", "suggest that 𝛽 cells may divide"),
        ("may", "may divide"),
        ("seems", "seems odd"),
    ]


def test_cues_of_several_words_and_split_cues_are_marked_by_keyboard(start):
    page = start(TEXTS[:1])
    press(page, *["ArrowRight"] * 3, "Shift+ArrowRight", "Space")
    press(page, "/", "e", "i", "Space", "ArrowRight", "ArrowRight", "j")
    finish(page, "Enter")
    assert marked(TEXTS[0]) == [("may hold", None), ("either ... or", None)]


def test_letters_typed_to_find_a_word_label_nothing_and_enter_marks_it(start):
    page = start(TEXTS[:1])
    press(page, "/", "h", "x", "Enter")
    expect(page.get_by_text("No such word")).to_be_visible()
    press(page, "Backspace", "o")
    finish(page, "Enter")
    assert marked(TEXTS[0]) == [("hold", None)]
    assert len(stored()) == 1


def test_a_drag_marks_several_words_and_a_second_click_unmarks(start):
    page = start(TEXTS[:1])
    word(page, "salt").click()
    word(page, "salt").click()
    word(page, "may").hover()
    page.mouse.down()
    word(page, "hold").hover()
    page.mouse.up()
    finish(page, "h")
    assert marked(TEXTS[0]) == [("may hold", None)]


def test_a_round_that_asks_for_scopes_waits_for_each(start):
    page = start([NESTED], asks_scopes=True)
    press(page, "/", "m", "Enter")
    expect(page.get_by_role("alert")).to_contain_text("“may” needs a scope")
    press(page, "ArrowLeft", "[", "ArrowRight", "ArrowRight", "]")
    finish(page, "Enter")
    assert marked(NESTED) == [("may", "cells may divide")]


@pytest.mark.parametrize("delay", [0, 200])
def test_fast_typing_labels_only_sentences_that_were_on_screen(start, delay):
    page = start()
    page.evaluate(WATCH, delay)
    page.keyboard.type("hn" * 10, delay=30)
    expect(page.locator("body")).not_to_have_class("saving")
    labelled = stored("sentence")
    assert labelled == list(range(labelled[0], labelled[0] + len(labelled)))
    assert set(labelled) <= set(page.evaluate("[...seen]"))
    expect(sentence(page)).to_have_text(TEXTS[len(labelled)])


def test_keys_pressed_during_a_slow_save_are_dropped(start):
    page = start()
    held = []
    page.route("**/save/", lambda route: held.append(route))
    press(page, "h", "n", "n", "ArrowRight", "Space")
    release(page, held, before=lambda: expect(sentence(page)).to_have_text(TEXTS[0]))
    expect(sentence(page)).to_have_text(TEXTS[1])
    assert (len(held), stored()) == (1, ["spec"])


def test_a_held_key_labels_one_sentence(start):
    page = start()
    page.keyboard.down("h")
    expect(sentence(page)).to_have_text(TEXTS[1])
    for _ in range(5):
        page.keyboard.down("h")
    page.keyboard.up("h")
    step(page, "n", TEXTS[2])
    assert stored() == ["spec", "nspec"]


def lose_the_answer(route):
    route.fetch()
    route.abort()


@pytest.mark.parametrize(
    "outage",
    [lambda route: route.abort(), lambda route: route.fulfill(status=502), lose_the_answer],
    ids=["server stopped", "proxy without a server", "answer lost"],
)
def test_in_an_outage_nothing_advances_and_the_label_is_saved_once_after_it(start, outage):
    page = start()
    is_back = Event()
    page.route("**/save/", lambda route: route.continue_() if is_back.is_set() else outage(route))
    press(page, "h")
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    step(page, "n", TEXTS[0])
    is_back.set()
    expect(sentence(page)).to_have_text(TEXTS[1])
    expect(page.get_by_role("alert")).to_be_hidden()
    assert stored() == ["spec"]


def test_after_an_expired_log_in_the_label_is_saved_once(start):
    page = start()
    Session.objects.all().delete()
    press(page, "h")
    expect(page.get_by_role("alert")).to_contain_text("Not saved. Your log-in has expired.")
    expect(sentence(page)).to_have_text(TEXTS[0])
    assert not stored()
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Log in").click()
    tab = opened.value
    tab.get_by_label("Username").fill("annotator")
    tab.get_by_label("Password").fill(PASSWORD)
    tab.get_by_role("button", name="Log in").click()
    expect(sentence(page)).to_have_text(TEXTS[1])
    assert stored() == ["spec"]


def test_changing_ones_mind_leaves_one_current_label_and_the_history(start):
    page = start()
    step(page, "h", TEXTS[1])
    for key in "nh":
        step(page, "b", TEXTS[0])
        step(page, key, TEXTS[1])
    assert stored() == ["spec", "nspec", "spec"]
    assert stored("current") == [False, False, True]
    expect(page.locator("#count")).to_have_text("1 of 40")
    step(page, "b", TEXTS[0])
    page.get_by_role("link", name="You said: hedged").click()
    expect(page.get_by_role("listitem")).to_have_count(3)


def test_a_double_click_labels_one_sentence(start):
    page = start()
    page.get_by_role("button", name="Not hedged").dblclick(delay=150)
    expect(sentence(page)).to_have_text(TEXTS[1])
    step(page, "h", TEXTS[2])
    assert stored() == ["nspec", "spec"]


def test_a_second_tab_is_shown_the_first_tabs_label_before_it_can_change_it(start):
    page = start()
    tab = page.context.new_page()
    tab.goto(page.url)
    step(page, "h", TEXTS[1])
    press(tab, "n")
    expect(tab.get_by_role("alert")).to_contain_text("This is how it stands now")
    expect(tab.get_by_text("You said: hedged")).to_be_visible()
    assert stored() == ["spec"]
    step(tab, "n", TEXTS[1])
    assert (stored(), stored("current")) == (["spec", "nspec"], [False, True])


def test_the_only_sentence_leads_to_a_finished_page_with_undo(start, annotator):
    page = start(TEXTS[:1])
    finish(page, "h")
    press(page, "n", "Enter", "u")
    expect(sentence(page)).to_be_visible()
    expect(page.locator("#count")).to_have_text("0 of 1")
    finish(page, "n")
    assert stored() == ["spec", "", "nspec"]
    page.get_by_role("button", name="Submit my labels").click()
    expect(page.get_by_text("Your labels are submitted")).to_be_visible()
    assert annotator.shares.get().submitted


def test_undo_restores_what_a_change_replaced_and_goes_on_after_a_reload(start):
    page = start()
    step(page, "h", TEXTS[1])
    step(page, "h", TEXTS[2])
    page.locator("#recent button", has_text=TEXTS[0]).click()
    expect(sentence(page)).to_have_text(TEXTS[0])
    step(page, "n", TEXTS[2])
    step(page, "u", TEXTS[0])
    expect(page.get_by_text("You said: hedged")).to_be_visible()
    page.reload()
    expect(sentence(page)).to_have_text(TEXTS[2])
    step(page, "u", TEXTS[0])
    step(page, "u", TEXTS[1])
    assert not Decision.objects.labels()


def test_the_last_ten_decisions_stay_in_view(start):
    page = start()
    assert len(key_to_next_sentence(page, page.url, presses=12)) == 12
    expect(page.locator("#recent button > :last-child")).to_have_text(TEXTS[11:1:-1])


def test_a_skipped_sentence_comes_back_at_the_end_with_its_note(start):
    page = start(TEXTS[:2])
    press(page, "d", "m")
    page.keyboard.type("<b>hush</b>")
    press(page, "Enter")
    step(page, "s", TEXTS[1])
    step(page, "n", TEXTS[0])
    expect(page.get_by_label("Note")).to_have_value("<b>hush</b>")
    finish(page, "h")
    decision = Decision.objects.latest("id")
    assert (decision.label, decision.unsure, decision.note) == ("spec", True, "<b>hush</b>")
    expect(page.locator("#doubts button")).to_contain_text([TEXTS[0]])


def test_the_whole_paper_shows_ones_labels_and_reopens_a_sentence(start):
    page = start()
    word(page, "may").click()
    step(page, "Enter", TEXTS[1])
    press(page, "p")
    expect(page.locator(".line.spec mark")).to_have_text("may")
    page.get_by_role("link", name=TEXTS[7]).click()
    expect(sentence(page)).to_have_text(TEXTS[7])


def test_annotators_are_told_when_the_guidelines_change(start, manager):
    page = start()
    first = current_guideline(manager.project)
    revise(manager, 1, "Count *every* doubt.", first.rules[:3], "Fewer rules.")
    press(page, "h")
    expect(page.get_by_role("status")).to_contain_text("Fewer rules.")
    expect(page.locator(".rule")).to_have_count(3)
    step(page, "h", TEXTS[2])
    expect(page.get_by_role("status")).to_be_hidden()
    assert stored("guideline__version") == [1, 2]


def test_practice_explains_the_rule_after_each_answer(annotator, page_of):
    first, second, *_ = exercises(current_guideline(annotator.project))
    page = page_of(annotator)
    page.goto(url("labelling:practice", annotator.project))
    with page.expect_navigation():
        press(page, first.rule.key)
    expect(page.get_by_role("status")).to_contain_text("Right")
    with page.expect_navigation():
        press(page, "Enter")
    press(page, "n" if second.rule.label == "spec" else "h")
    expect(page.get_by_role("status")).to_contain_text("Not quite")
    expect(page.get_by_role("status")).to_contain_text(second.rule.explanation)
    assert not stored()


def test_a_long_sentence_the_choices_and_the_guidelines_fit_a_laptop(start):
    long = "The larvae of this strain may respond to the cold " * 14
    page = start([long, *TEXTS])
    for selector in ("html", "#sentence", ".rules"):
        hidden = page.locator(selector).evaluate("it => it.scrollHeight - it.clientHeight")
        assert hidden == 0, selector


def test_the_page_loads_under_a_tenth_of_a_megabyte_of_script(start):
    resources = start().evaluate("performance.getEntriesByType('resource').map(r => r.toJSON())")
    scripts = [each["decodedBodySize"] for each in resources if ".js" in each["name"]]
    assert 0 < sum(scripts) < 100_000


def test_a_phone_marks_and_labels_by_touch(start, browser):
    desktop = start(TEXTS[:1], asks_scopes=True)
    size = {"width": 390, "height": 700}
    state = desktop.context.storage_state()
    with browser.new_context(viewport=size, has_touch=True, storage_state=state) as phone:
        page = phone.new_page()
        page.goto(desktop.url)
        word(page, "either").tap()
        for tool, text in (("Join a word", "or"), ("Scope to", "sugar")):
            page.get_by_role("button", name=tool).tap()
            word(page, text).tap()
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        expect(page.locator("#confirm")).to_be_in_viewport(ratio=1)
        page.locator("#confirm").tap()
        expect(page.get_by_text("Every sentence has a label")).to_be_visible()
    assert marked(TEXTS[0]) == [("either ... or", "either salt or sugar")]


def test_a_manager_finds_papers_and_is_told_of_blindness_before_starting(manager, page_of):
    papers = [add_paper(manager.project, TEXTS[:2], title=f"Paper {n}.") for n in range(35)]
    page = page_of(manager)
    page.goto(url("labelling:new", manager.project))
    held = []
    page.route("**/new/papers/", lambda route: held.append(route), times=1)
    page.get_by_label("Find papers").fill("paper 34")
    release(page, held, before=page.get_by_label("Paper 0.").check)
    page.get_by_label("Paper 34.").check()
    expect(page.get_by_text("Chosen: 2 papers, 4 sentences.")).to_be_visible()
    expect(page.get_by_text("You will be blind")).to_be_hidden()
    page.get_by_label("manager (you)").check()
    page.get_by_label("I understand").check()
    page.get_by_role("button", name="Start the round").click()
    expect(page.get_by_role("link", name="Start labelling")).to_be_visible()
    assert set(Round.objects.get().papers.all()) == {papers[0], papers[34]}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_labelling_page_passes_axe(start, scheme):
    page = start(TEXTS[:2], asks_scopes=True)
    page.emulate_media(color_scheme=scheme)
    step(page, "h", TEXTS[1])
    press(page, "d", "/", "m", "Space", "[")
    check_with_axe(page)
    finish(page, "Enter")
    check_with_axe(page)


def test_the_pages_around_it_pass_axe(manager, annotator, page_of):
    project = manager.project
    paper = add_paper(project, TEXTS[:2])
    round = create_round(project, "First", [paper], [manager])
    page = page_of(manager)
    for name, *ids in [
        ("rounds",),
        ("new",),
        ("round", round.id),
        ("paper", round.id, paper.id),
        ("guidelines",),
        ("practice",),
    ]:
        page.goto(url(f"labelling:{name}", project, *ids))
        check_with_axe(page)


def check_with_axe(page):
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
