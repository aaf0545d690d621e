"""What tests that drive a real installation do alike."""

from benchmarks.installation import PASSWORD

PATIENCE_MS = 120_000


def sign_up(page, link, name):
    page.set_default_timeout(PATIENCE_MS)
    page.goto(link)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.locator(".menu").wait_for()
    return page


def invitation_link(page, project_address):
    page.goto(f"{project_address}people/")
    page.get_by_role("button", name="Make an invitation link").click()
    return page.get_by_label("Invitation link").input_value()
