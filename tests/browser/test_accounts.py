from playwright.sync_api import expect

from tests.browser.walking import invitation_link, sign_up


def test_an_invited_person_signs_up_and_lands_in_the_project(manager, page_of, new_page):
    link = invitation_link(page_of(manager), manager.project.get_absolute_url())
    guest = sign_up(new_page(link), link, "newcomer")
    expect(guest.locator(".bar-project")).to_have_text("Wing discs")
