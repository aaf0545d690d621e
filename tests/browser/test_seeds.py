import pytest
from playwright.sync_api import expect

from annotation.models import SeedDecision
from tests.annotation.seeds.papers import add_pool, draw
from tests.builders import url


@pytest.fixture
def page(page_of, curator):
    add_pool(curator.project)
    draw(curator, patterns=[])
    page = page_of(curator)
    page.goto(url("seeds:clean", curator.project))
    return page


def press(page, key):
    """Presses a key that saves, and waits for the page to move on."""
    before = page.locator("aside").inner_text()
    page.keyboard.press(key)
    expect(page.locator("aside")).not_to_have_text(before, use_inner_text=True)


def standing():
    return list(SeedDecision.objects.filter(current=True).order_by("id"))


def test_a_curator_removes_a_hedge_sweeps_its_kind_and_undoes_it_by_key(page):
    hedge = page.locator("#sentence").inner_text()
    press(page, "h")
    expect(page.get_by_role("heading", name="Sweep its kind")).to_be_visible()
    press(page, "t")
    verdict, sweep = standing()
    assert (verdict.sentence.text, verdict.hedged) == (hedge, True)
    assert sweep.pattern.strip('"*') in hedge

    press(page, "u")
    press(page, "u")
    expect(page.locator("#sentence")).to_have_text(hedge)
    assert standing() == []


def test_keys_choose_among_the_proposals(page):
    page.keyboard.press("2")
    second = page.locator("#offer-2 [data-kind=take]")
    expect(second).to_be_visible()
    pattern = second.get_attribute("data-pattern")
    press(page, "r")
    assert [(each.kind, each.pattern) for each in standing()] == [("refuse", pattern)]


def test_a_typed_pattern_is_previewed_and_its_letters_are_not_keys(page):
    page.keyboard.press("p")
    page.keyboard.type("/(hunts")
    page.keyboard.type("/")
    expect(page.locator("#own")).to_contain_text("not a regular expression")
    page.locator("#typed").fill("zorbly")
    expect(page.locator("#own mark").first).to_have_text("zorbly")
    press(page, "Enter")
    assert [each.pattern for each in standing()] == ["zorbly"]


def test_a_click_on_a_word_of_the_removed_hedge_previews_it(page):
    press(page, "h")
    page.locator("[data-word]").nth(1).click()
    expect(page.locator("#own [data-kind=take]")).to_have_attribute("data-pattern", '"is"')


def test_an_audit_gives_its_estimate_as_it_goes(page):
    page.keyboard.press("a")
    expect(page.get_by_text("Picked at random")).to_be_visible()
    page.wait_for_load_state()
    for key in "nhn":
        press(page, key)
    expect(page.locator("aside")).to_contain_text("from 1 among 3 read at random")
