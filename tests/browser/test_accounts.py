from playwright.sync_api import expect

from tests.builders import PASSWORD, url


def test_an_invited_person_signs_up_and_lands_in_the_project(manager, page_of, new_page):
    page = page_of(manager)
    page.goto(url("projects:people", manager.project))
    page.get_by_role("button", name="Make an invitation link").click()
    link = page.get_by_label("Invitation link").input_value()

    guest = new_page(link)
    guest.goto(link)
    guest.get_by_label("Username").fill("newcomer")
    guest.get_by_label("Password", exact=True).fill(PASSWORD)
    guest.get_by_label("Password again").fill(PASSWORD)
    guest.get_by_role("button", name="Create account and join").click()
    expect(guest.locator(".bar-project")).to_have_text("Wing discs")
