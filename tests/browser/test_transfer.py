import json

from playwright.sync_api import expect

from annotation.models import Paper
from tests.builders import url
from tests.sample_files import HEDGED
from tests.transfers import BODY, TITLE, article, texts

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_a_folder_and_a_dropped_table_go_in_and_come_out(project, manager, page_of, tmp_path):
    folder = tmp_path / "wings" / "2020"
    folder.mkdir(parents=True)
    (folder / "wing.xml").write_text(article())
    (folder / "cut.xml").write_text("<article><body>")
    page = page_of(manager)
    page.goto(url("corpus:import", project))
    page.get_by_label("Choose a folder").set_input_files(folder.parent)
    page.evaluate(DROP, ["claims.csv", f"text,label\n{HEDGED},maybe\n"])
    expect(page.get_by_role("status")).to_have_text("3 files")
    page.get_by_role("button", name="Import", exact=True).click()

    expect(page.get_by_role("cell", name="wings/2020/cut.xml")).to_be_visible()
    page.get_by_role("link", name="Preview and answer").click()
    page.get_by_label("maybe").select_option("spec")
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="See the papers").click()
    assert texts(project) == [TITLE, *BODY, HEDGED]

    page.get_by_label("Filter the papers").fill("claims")
    expect(page.get_by_role("link", name=TITLE)).to_have_count(0)
    page.get_by_role("link", name="Export").click()
    page.get_by_label("Only hedged sentences").check()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert json.loads(download.value.path().read_text())["text"] == HEDGED

    page.get_by_role("link", name="Papers").click()
    page.get_by_role("link", name="Delete").first.click()
    page.get_by_role("button", name="Delete the paper").click()
    expect(page.get_by_role("status")).to_contain_text("is deleted")
    assert Paper.objects.get().key == "claims.csv"


def test_an_upload_that_is_refused_says_so_and_keeps_the_files(project, manager, page_of):
    page = page_of(manager)
    page.goto(url("corpus:import", project))
    page.evaluate(DROP, ["a.txt", HEDGED])
    page.context.clear_cookies(name="hedgeapp_session")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("alert")).to_have_text("Not imported. Your log-in has expired.")
    expect(page.get_by_role("status")).to_have_text("a.txt")


def test_the_api_reference_works_with_a_new_token_and_no_other_host(manager, page_of, live_server):
    page = page_of(manager)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/tokens/")
    page.get_by_label("What is it for?").fill("Notebook")
    page.get_by_role("button", name="Make a token").click()
    token = page.get_by_label("Token").input_value()

    page.get_by_role("link", name="API reference").click()
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".modal-ux input").fill(token)
    page.locator(".modal-ux .authorize").click()
    page.locator(".modal-ux .btn-done").click()
    page.get_by_text("List projects").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("Wing discs")
    assert all(address.startswith((live_server.url, "data:")) for address in asked)
