from axe_playwright_python.sync_playwright import Axe


def check_with_axe(page):
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
