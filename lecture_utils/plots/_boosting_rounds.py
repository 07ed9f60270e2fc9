"""Weighted points, stumps and votes in the plane."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .._checks import Array
from ._plane import grid, shade
from ._style import INK, MARKS

MISTAKE: dict[str, Any] = {"linestyle": "", "marker": "x", "color": INK, "ms": 4.5, "mew": 0.8}


def weighted_points(ax: Axes, X: Array, y: Array, weights: Array, area: float) -> None:
    """The examples, sharing `area` (in square points) in proportion to their weights."""
    # A triangle covers 2/π of the disc of the same nominal size.
    for rows, mark, stretch in (y > 0, "positive", 1), (y < 0, "negative", np.pi / 2):
        ax.scatter(
            X[rows, 0],
            X[rows, 1],
            s=area * stretch * weights[rows],
            marker=MARKS[mark]["marker"],
            color=MARKS[mark]["color"],
            linewidths=0.5,
            zorder=4,
        )


def mistakes(ax: Axes, X: Array) -> None:
    """Cross these examples."""
    ax.plot(*X.T, **MISTAKE, zorder=5)


def stump_regions(ax: Axes, F: Callable[[Array], Array]) -> None:
    """Shade by the sign of a stump or of a vote of stumps.

    Such an F is a function of x₁ plus a function of x₂, so two edges of the grid determine it.
    """
    xs, ys = grid(ax)
    across = F(np.column_stack([xs, np.full_like(xs, ys[0])]))
    up = F(np.column_stack([np.full_like(ys, xs[0]), ys]))
    shade(ax, np.where(across + (up - up[0])[:, None] >= 0, 1.0, -1.0))
