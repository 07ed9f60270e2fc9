"""The live view as a student meets it: real JupyterLab, in Chromium."""

import pytest
from playwright.sync_api import expect

from lecture_utils import datasets, kernels, svm
from tools import course
from tools.lab import command, drag_slider, run_all, slider, wait_for_kernel

X, y = datasets.penguins()
PLAYGROUND = (
    "from lecture_utils import datasets, explorers\nexplorers.playground(*datasets.penguins())"
)


def expect_fit(view, **options):
    model = svm.fit(datasets.standardise(X), y, bias=True, **options)
    expect(view.get_by_role("status")).to_contain_text(f"margin: {model.margin:.3g} ")


@pytest.fixture
def page(lab):
    with lab.open(course.LESSONS[0]) as page:
        yield page


def test_the_penguins_boundary_follows_C_k_and_c(page):
    view = run_all(page).first
    picture = view.locator("img")
    expect_fit(view, C=1)
    before = picture.screenshot()
    drag_slider(slider(view, "C"), to=0)
    expect_fit(view, C=0.01)
    assert picture.screenshot() != before

    view.get_by_label("kernel").select_option("polynomial")
    expect_fit(view, C=0.01, kernel=kernels.Polynomial(2))
    view.get_by_role("slider", name="k").press("ArrowRight")
    expect_fit(view, C=0.01, kernel=kernels.Polynomial(3))

    view.get_by_label("kernel").select_option("rbf")
    expect_fit(view, C=0.01, kernel=kernels.RBF(1))
    drag_slider(slider(view, "c"), to=1)
    expect_fit(view, C=0.01, kernel=kernels.RBF(1000))


def test_it_redraws_during_a_drag_with_one_steady_picture(page):
    view = run_all(page).first
    slider(view, "C").locator(".noUi-handle").hover()
    view.evaluate(
        """view => {
            window.seen = new Set();
            (function look() {
                const pictures = view.querySelectorAll('img');
                seen.add([pictures.length, pictures[0].naturalWidth > 0, view.offsetHeight].join());
                requestAnimationFrame(look);
            })();
        }"""
    )
    track = slider(view, "C").locator(".noUi-base").bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"], track["y"], steps=40)
    expect(view).to_contain_text("No separator exists")  # the button is still down
    page.mouse.move(track["x"], track["y"], steps=40)
    expect_fit(view, C=0.01)
    seen = page.evaluate("[...seen]")
    assert len(seen) == 1 and seen[0].startswith("1,true,"), seen


def test_a_saved_notebook_reopens_with_its_picture(lab, page):
    run_all(page)
    command(page, "docmanager:save")
    lab.stop_kernels(page)
    page.reload()
    wait_for_kernel(page)
    expect(page.locator(".jp-RenderedImage img")).to_have_count(1)
    expect(page.get_by_text("model not found")).to_have_count(0)


def test_two_views_are_independent_and_a_rerun_makes_live_ones(lab):
    with lab.open([PLAYGROUND, PLAYGROUND], device_scale_factor=2) as page:
        run_all(page)
        views = run_all(page)
        drag_slider(slider(views.last, "C"), to=0)
        expect_fit(views.last, C=0.01)
        expect_fit(views.first, C=1)
        expect(views.last.locator("img")).to_have_js_property("naturalWidth", 1280)
        assert views.last.locator("img").bounding_box()["width"] == 640


def test_a_value_set_between_stops_leaves_the_slider_whole(lab):
    with lab.open([PLAYGROUND, "_.set(C=3.7)"]) as page:
        view = run_all(page).first
        expect(slider(view, "C")).to_contain_text("3.7")
        expect_fit(view, C=3.7)
        drag_slider(slider(view, "C"), to=1)
        expect(view).to_contain_text("No separator exists")
