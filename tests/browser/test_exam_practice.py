"""Exam practice in real JupyterLab, and its sheet in a browser with no network."""

from playwright.sync_api import expect

from tools import course, sheet
from tools.lab import run_all


def test_a_problem_is_answered_wrongly_and_then_rightly(lab):
    with lab.open(course.ROOT / "notebooks" / "09_exam_practice.ipynb") as page:
        view = run_all(page).first
        readout = view.get_by_role("status")
        a, b, c = (view.get_by_label(f"({letter})") for letter in "abc")
        # The examples times their labels are (4, 0), (3, −1), (−1, 2) and (−1, 1), so w = (1, 2).
        expect(view).to_contain_text("(−3, 1)")

        a.fill("1, 2")
        b.fill("sqrt(5)")
        c.fill("eighty")
        view.get_by_role("button", name="Check").click()
        expect(readout).to_contain_text("(b) ✗ Not yet. That is ‖w‖. The margin is 1/‖w‖.")
        expect(readout).to_contain_text("I cannot read 'eighty'")
        expect(readout).to_contain_text("0 of 1 tried")

        b.fill("1/sqrt(5)")
        c.fill("80")
        c.press("Enter")
        expect(readout).to_contain_text("(a) ✓ Right. (b) ✓ Right. (c) ✓ Right.")
        expect(readout).to_contain_text("1 of 1 tried")

        view.get_by_role("button", name="Next problem").click()
        expect(view).to_contain_text("Find the four multipliers")
        expect(a).to_have_value("")


def test_the_sheet_and_key_fit_the_paper_and_fetch_nothing(lab):
    paper = {"width": 650, "height": 950}  # within the margins of both A4 and US Letter
    with lab.browser.new_context(offline=True, viewport=paper) as context:
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.emulate_media(media="print")
        for html in (sheet.sheet(7), sheet.key(7)):
            page.set_content(html)
            assert page.evaluate("document.documentElement.scrollWidth") <= paper["width"]
            heights = [box.bounding_box()["height"] for box in page.locator("section").all()]
            assert len(heights) == 10 and max(heights) < paper["height"]
        assert requests == []
