"""Time what drawing ahead cannot hide, beside the last release that drew nothing ahead.

Both versions are open at once and take turns, since a machine's speed drifts by more than they
differ.
"""

import json
import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import sleep

from playwright.sync_api import Page

from tools import course, relay
from tools import lab as jupyterlab

from . import browser, frames
from .timing import Row

RELEASE = "8d8ed8f"
_WIDTH = "document.querySelector('.jp-OutputArea img').naturalWidth"
_SWEEP = f"""from benchmarks.timing import seconds
view = recipe.ours()  # a new one, which remembers no fit
print([seconds(view.set, **move) for move in {frames.MOVES}])"""


def _in_turns(what: str, timers: list[Callable[[], list[float]]], turns: int, rest: float) -> Row:
    """The median of each timer's times. `rest` lets the frames being drawn ahead run out."""
    times: list[list[float]] = [[], []]
    for turn in range(turns):
        for i in turn % 2, 1 - turn % 2:
            sleep(rest)
            times[i] += timers[i]()
    return Row(f"{what} / {RELEASE}", median(times[0]), median(times[1]), 1)


def _frames(page: Page) -> list[float]:
    return json.loads(jupyterlab.in_kernel(page, _SWEEP))


def _rows(lab: jupyterlab.Lab, far: relay.Relay, roots: list[Path]) -> Iterator[Row]:
    for place, url in ("Local", lab.url), ("100 ms away", far.url):
        for view, wide in ("recipe.ours()", 640), (browser.DRAGGED, 800):
            with ExitStack() as stack:
                far.round_trip = 0
                both = [stack.enter_context(browser.opened(lab, url, view, wide, r)) for r in roots]
                far.round_trip, pages = browser.ROUND_TRIP, [page for page, _ in both]
                if (widths := {page.evaluate(_WIDTH) for page in pages}) != {wide}:
                    raise RuntimeError(f"The pictures are {widths} pixels wide, and not {wide}.")
                if view == browser.DRAGGED:
                    drags = [partial(browser.drag, page) for page in pages]
                    yield _in_turns(f"{place}: a drag", drags, 6, 1)
                    continue
                moves = [partial(browser.unready, *one) for one in both]
                yield _in_turns(f"{place}: a move not ready", moves, 8, 3)
                if url == lab.url:
                    sweeps = [partial(_frames, page) for page in pages]
                    yield _in_turns("A playground frame", sweeps, 40, 0)


def measure() -> Iterator[Row | str]:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=course.ROOT, capture_output=True)
    if archive.returncode or jupyterlab.CHROMIUM is None:
        yield f"Skipped: this needs Chromium on PATH, and commit {RELEASE} in the clone."
        return
    with TemporaryDirectory() as old, jupyterlab.start() as lab, relay.start(lab.url) as far:
        subprocess.run(["tar", "-x", "-C", old], input=archive.stdout, check=True)
        yield from _rows(lab, far, [course.ROOT, Path(old)])
