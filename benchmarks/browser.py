"""Time in Chromium from a slider's move to the new picture."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from tools import course
from tools import lab as jupyterlab

from .timing import Row

# Note when the hand last moved, and when each new picture has loaded and reached a paint.
WATCH = """() => {
    window.moved = window.shown = 0;
    for (const kind of ['keydown', 'mousemove'])
        document.addEventListener(kind, () => (moved = performance.now()), true);
    document.addEventListener('load', (event) => {
        if (event.target.tagName == 'IMG') requestAnimationFrame(() => (shown = performance.now()));
    }, true);
}"""


def _lag(page: Page, quiet: int) -> float:
    """Seconds from the last move to the last picture, once none has come for `quiet` ms."""
    page.wait_for_function(f"shown > moved && performance.now() - shown > {quiet}", polling=50)
    return page.evaluate("shown - moved") / 1000


def _lags(lab: jupyterlab.Lab, recipe: str) -> tuple[float, float]:
    """The median lag of single steps, and the lag after a fast drag."""
    code = f"import sys; sys.path.insert(0, {str(course.ROOT)!r})\nfrom benchmarks import recipe"
    with lab.open([code, f"recipe.{recipe}()"]) as page:
        jupyterlab.run_all(page)
        page.locator(".jp-OutputArea img").wait_for()
        page.evaluate(WATCH)
        sliders, lags = page.locator(".widget-slider"), []
        for slider in sliders.first, sliders.last:  # C, then c
            for key in ["ArrowRight"] * 10 + ["ArrowLeft"] * 10:
                slider.locator(".noUi-handle").press(key)
                lags.append(_lag(page, quiet=200))
        jupyterlab.drag_slider(sliders.first, to=0.9, steps=30)
        page.wait_for_timeout(3000)
        # The last stop may be reached, and even drawn, just before the mouse halts.
        return median(lags), max(page.evaluate("shown - moved") / 1000, 1e-3)


def measure() -> Iterator[Row | str]:
    if jupyterlab.CHROMIUM is None:
        yield "Skipped the browser's rows: Chromium is not on PATH."
        return
    with jupyterlab.start() as lab:
        ours, usual = _lags(lab, "ours"), _lags(lab, "usual")
    yield Row("Slider move to picture, in Chromium / usual recipe", ours[0], usual[0], 4)
    # The frame under way and the last one make two. A third would be a backlog.
    yield Row("End of a fast drag to last picture / our single move", ours[1], ours[0], 1 / 3)
