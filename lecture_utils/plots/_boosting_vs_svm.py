"""Directions on the ℓ₁ and ℓ₂ unit balls, and the distribution of margins."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from .._checks import Array
from ._style import GREEN, INK, PURPLE

L1: dict[str, Any] = {"color": GREEN, "linewidth": 2}
L2: dict[str, Any] = {"color": PURPLE, "linewidth": 2, "linestyle": "--"}


def balls(ax: Axes) -> None:
    """The diamond |a₁| + |a₂| = 1 and the circle v₁² + v₂² = 1."""
    angles = np.linspace(0, 2 * np.pi, 200)
    ax.plot([1, 0, -1, 0, 1], [0, 1, 0, -1, 0], **L1)
    ax.plot(np.cos(angles), np.sin(angles), **L2)


def direction(ax: Axes, u: Array, marker: str, colour: str) -> None:
    """A spoke from the origin to u."""
    ax.plot([0, u[0]], [0, u[1]], color=colour, linewidth=1)
    ax.plot(*u, marker, color=colour, markeredgecolor=INK, markersize=8, zorder=5)


def boundary(ax: Axes, u: Array, style: dict[str, Any]) -> None:
    """The line u·x = 0."""
    ax.plot([9 * u[1], -9 * u[1]], [-9 * u[0], 9 * u[0]], **style)


def at_least(ax: Axes, Z: Array, margin: float, colour: str) -> None:
    """Shade the u with z·u ≥ margin for each row z, by cutting the Axes down one row at a time."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    corners = list(np.array([[left, bottom], [right, bottom], [right, top], [left, top]]))
    for z in Z:
        kept = []
        for p, q in zip(corners, corners[1:] + corners[:1], strict=True):
            here, there = z @ p - margin, z @ q - margin
            if here >= 0:
                kept.append(p)
            if here * there < 0:
                kept.append(p + here / (here - there) * (q - p))
        corners = kept
    if corners:
        ax.add_artist(Polygon(corners, color=colour, alpha=0.25, linewidth=0, zorder=0))


def cumulative(ax: Axes, margins: Array, **style: Any) -> None:
    """For each θ from −1 to 1, the share of the margins that are at most θ."""
    heights = np.append(np.linspace(0, 1, len(margins) + 1), 1)
    ax.plot(np.r_[-1, np.sort(margins), 1], heights, drawstyle="steps-post", **style)


def spikes(ax: Axes, heights: Array, colour: str) -> None:
    """A bar chart over 1, 2, 3, ..., drawn as one line."""
    ends = np.column_stack([np.zeros_like(heights), heights, np.full_like(heights, np.nan)])
    places = np.repeat(np.arange(len(heights)) + 1, 3)
    ax.plot(places, ends.ravel(), color=colour, linewidth=1.4, solid_capstyle="butt")
