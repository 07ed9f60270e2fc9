"""Lines through the origin, and the marks that explain them."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from .._checks import Array
from ._numerals import numerals
from ._plane import plane, regions
from ._style import GREEN, INK

__all__ = [
    "HALO",
    "about_origin",
    "arrow",
    "numbers",
    "numerals",
    "origin",
    "segments",
    "street",
    "swatch",
]

# Marks the point that the sliders move.
HALO: dict[str, Any] = {"color": GREEN, "marker": "o", "ms": 19, "alpha": 0.3, "mew": 0, "ls": ""}


def about_origin(ax: Axes, reach: float) -> None:
    """A square of the plane that holds every point within `reach` of the origin each way."""
    plane(ax, [[-reach, -reach], [reach, reach]])
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))


def origin(ax: Axes) -> None:
    """A cross at (0, 0)."""
    ax.plot(0, 0, "+", color=INK, markersize=11, zorder=5)


def street(ax: Axes, w: Array, b: float = 0, *, margins: bool = True) -> None:
    """The boundary of f(x) = w·x + b, with dashes at f = ±1. With w = 0 there is none to draw."""
    if w.any():
        regions(ax, lambda X: X @ w + b, margins=margins)


def arrow(ax: Axes, tip: Array) -> None:
    """An arrow from the origin. Its head shrinks with it, so that its length can be trusted."""
    barbs = tip - 0.3 * np.array([[[1, 0.5], [-0.5, 1]], [[1, -0.5], [0.5, 1]]]) @ tip
    ax.plot(*np.array([0 * tip, tip, barbs[0], tip, barbs[1]]).T, color=GREEN, lw=1.6, zorder=6)


def segments(ax: Axes, starts: Array, ends: Array, **style: Any) -> None:
    """A line from each row of `starts` to the same row of `ends`."""
    ax.plot(*np.hstack([starts, ends, np.nan * ends]).reshape(-1, 2).T, **style)


def numbers(ax: Axes, X: Array) -> None:
    """Number the points from 1, as the lessons do, unless they are too many to read."""
    if len(X) <= 12:
        seen = np.flatnonzero([ax.get_autoscale_on() or ax.viewLim.contains(*x) for x in X])
        numerals(ax, (seen + 1).tolist(), np.asarray(X)[seen])


def swatch(label: str, color: str, **style: Any) -> Line2D:
    """An entry for the `extra` of `plots.key`."""
    return Line2D([], [], label=label, color=color, **style)
