"""Polynomials in the plane, and the parts of a test of Mercer's condition."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize
from numpy.polynomial.polynomial import polyvander

from .._checks import Array
from ._plane import grid, shade
from ._style import GREEN, GREY, PURPLE

_SIGNED = LinearSegmentedColormap.from_list("signed", [PURPLE, "white", GREEN])


def polynomial(ax: Axes, coefficients: Array, *, margins: bool = False) -> None:
    """Shade by the sign of Σ coefficients[i, j] x₁ⁱ x₂ʲ."""
    across, up = (polyvander(values, len(coefficients) - 1) for values in grid(ax))
    f = up @ coefficients.T @ across.T
    shade(ax, f, f if margins else None)


def matrix_frame(ax: Axes) -> None:
    """A unit square for `matrix`, with its colour scale underneath."""
    ax.set(xlim=(0, 1), ylim=(1, 0), xticks=[], yticks=[], aspect=1)
    ax.spines[:].set_visible(False)
    scale = ScalarMappable(Normalize(-1, 1), _SIGNED)
    ax.figure.colorbar(scale, ax=ax, location="bottom", ticks=[-1, 0, 1], shrink=0.8)


def matrix(ax: Axes, M: Array) -> None:
    """Colour each entry of a square matrix, relative to the largest."""
    edges = np.linspace(0, 1, len(M) + 1)
    relative = M / (np.abs(M).max() or 1)
    ax.pcolormesh(
        edges, edges, relative, cmap=_SIGNED, vmin=-1, vmax=1, edgecolor="#DDDDDD", lw=0.4
    )


def stem_frame(ax: Axes, count: int, label: str) -> None:
    """Room for up to `count` values from −1 to 1."""
    ax.set(xlim=(0.3, count + 0.7), ylim=(-1.1, 1.1), xlabel=label, yticks=[-1, 0, 1])
    ax.set_xticks(range(1, count + 1, 2))
    ax.axhline(0, color=GREY, linewidth=0.8)


def stems(ax: Axes, values: Array) -> None:
    """A stem for each value: a green disc, or a purple arrowhead if it is negative."""
    places, negative = np.arange(1, len(values) + 1), values < -1e-12
    ax.vlines(places, 0, values, colors=np.where(negative, PURPLE, GREEN).tolist())
    ax.plot(places[~negative], values[~negative], "o", color=GREEN, markersize=5)
    ax.plot(places[negative], values[negative], "v", color=PURPLE, markersize=8)
