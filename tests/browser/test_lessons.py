"""Every lesson in real JupyterLab: dark theme, dense screen, narrow window, keyboard only."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tools import course
from tools.lab import command, run_all

SCREEN = {"viewport": {"width": 1024, "height": 900}, "device_scale_factor": 2}


def operate(view):
    """Work each control by key, and wait for the view to have changed."""
    before = view.locator("img").get_attribute("src")
    for i, menu in enumerate(view.locator("select").element_handles()):
        last = menu.evaluate("menu => menu.selectedIndex == menu.length - 1")
        value = menu.input_value()
        menu.press("ArrowUp" if last else "ArrowDown")
        assert i or menu.input_value() != value  # the kernel may be refilling the later ones
    for handle in view.locator(".noUi-handle").element_handles():
        for key in "ArrowLeft", "ArrowRight", "ArrowRight":
            handle.press(key)
    for control in view.locator("input[type=checkbox], button.widget-button").element_handles():
        control.press("Space")
    expect(view.locator("img").first).not_to_have_attribute("src", before)


@pytest.mark.parametrize("path", course.LESSONS, ids=lambda path: path.stem)
def test_lesson(lab, path):
    with lab.open(path, **SCREEN) as page:
        errors = []
        page.on("pageerror", errors.append)
        command(page, "apputils:change-theme", theme="JupyterLab Dark")
        views = run_all(page)

        ours = {"include": [".margins-view", ".jp-OutputArea .jp-RenderedHTML"]}
        found = Axe().run(page, context=ours).response["violations"]
        assert [
            (fault["id"], fault["nodes"][0]["html"])
            for fault in found
            if fault["impact"] in ("serious", "critical")
        ] == []
        clipped = "views => views.filter(v => v.scrollWidth > v.clientWidth + 2).length"
        assert views.evaluate_all(clipped) == 0
        expect(page.locator("mjx-merror")).to_have_count(0)

        for view in views.filter(has=page.locator(".noUi-handle, select, button")).all():
            operate(view)
        # A round trip to the kernel, so that the last moves' errors have time to arrive.
        kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
        page.evaluate(f"{kernel}.requestExecute({{code: ''}}).done.then(() => null)")
        expect(page.locator(".margins-readout").get_by_text(re.compile("^Error: "))).to_have_count(
            0
        )
        expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
        assert errors == []
        command(page, "apputils:change-theme", theme="JupyterLab Light")
