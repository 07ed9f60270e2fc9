"""The space of φ(x) = (x₁², x₂², √2 x₁x₂), seen from any side and drawn on a flat Axes."""

from itertools import combinations, product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from .._checks import Array
from ._plane import points
from ._style import GREEN, GREY, INK, MARKS

# The box that is drawn, in units of the largest |φ(x)|. It holds every φ(x) of length up to 1.
_CORNERS = np.array(list(product((-0.05, 1), (-0.05, 1), (-0.72, 0.72))))
_EDGES = np.array([pair for pair in combinations(_CORNERS, 2) if (pair[0] != pair[1]).sum() == 1])
_MIDDLE = np.array([0.42, 0.42, 0])
_AXES = {"x₁²": (1, 0, 0), "x₂²": (0, 1, 0), "√2 x₁x₂": (0, 0, 0.72)}


def phi(X: Array) -> Array:
    """B's map, applied along the last axis."""
    x1, x2 = X[..., 0], X[..., 1]
    return np.stack([x1**2, x2**2, np.sqrt(2) * x1 * x2], axis=-1)


def camera(turn: float, tilt: float) -> Array:
    """Three unit rows: to the right of the screen, up it, and out of it. Angles are in degrees."""
    turn, tilt = np.radians([turn, tilt])
    right = np.array([-np.sin(turn), np.cos(turn), 0])
    out = np.array([np.cos(turn) * np.cos(tilt), np.sin(turn) * np.cos(tilt), np.sin(tilt)])
    return np.array([right, np.cross(out, right), out])


def stage(ax: Axes) -> None:
    """Make a bare square, large enough for the cone at every angle."""
    ax.set(xlim=(-0.96, 0.96), ylim=(-0.96, 0.96), aspect=1)
    ax.set_axis_off()


def scene(ax: Axes, X: Array, y: Array, w: Array, b: float, eye: Array) -> None:
    """The points φ(x), the cone they lie on, and the plane w·φ + b = 0 with its cut of the cone."""
    unit = (X**2).sum(axis=1).max()
    lifted, b = phi(X) / unit, b / unit

    def flat(P: Array) -> Array:
        return (P - _MIDDLE) @ eye[:2].T

    angles = np.linspace(0, np.pi, 121)
    rim = phi(np.column_stack([np.cos(angles), np.sin(angles)]))
    wires = [rim * length for length in (0.25, 0.5, 0.75, 1)]
    wires += [np.outer([0, 1], end) for end in rim[:-1:10]]
    ax.plot(*flat(_joined(wires)).T, color="#C8C8C8", linewidth=0.6, zorder=1)
    tips = np.array(list(_AXES.values()))
    spokes = _joined([np.outer([0, 1], tip) for tip in tips])
    ax.plot(*flat(spokes).T, color=GREY, linewidth=1, zorder=1)
    # An axis that points at the viewer ends among the lines, so each name gets a backing.
    backing = {"facecolor": (1, 1, 1, 0.85), "edgecolor": "none", "pad": 1}
    for name, (u, v) in zip(_AXES, flat(1.12 * tips), strict=True):
        ax.text(u, v, name, color=INK, size=9, ha="center", va="center", zorder=7, bbox=backing)

    behind = (lifted @ w + b) * (eye[2] @ w) < 0
    points(ax, flat(lifted[behind]), y[behind], zorder=2)
    points(ax, flat(lifted[~behind]), y[~behind], zorder=5)
    if len(sheet := section(w, b)):
        ax.add_artist(Polygon(flat(sheet), facecolor=(GREEN, 0.22), edgecolor=GREEN, zorder=3))
    ax.plot(*flat(cut(w, b)).T, **MARKS["boundary"], zorder=4)


def section(w: Array, b: float) -> Array:
    """The corners, in order, of the polygon in which the plane w·u + b = 0 meets the box."""
    f = _EDGES @ w + b
    crossed = (f[:, 0] < 0) != (f[:, 1] < 0)
    ends, f = _EDGES[crossed], f[crossed]
    corners = ends[:, 0] + (f[:, :1] / (f[:, :1] - f[:, 1:])) * (ends[:, 1] - ends[:, 0])
    if not len(corners):
        return corners
    spokes = corners - corners.mean(axis=0)
    angles = np.arctan2(spokes @ np.cross(w, spokes[0]) / np.linalg.norm(w), spokes @ spokes[0])
    return corners[np.argsort(angles)]


def cut(w: Array, b: float) -> Array:
    """Points φ(x) with |x| ≤ 1 and w·φ(x) + b = 0, with rows of NaN between the pieces."""
    angles = np.linspace(0, np.pi, 1441)
    rim = phi(np.column_stack([np.cos(angles), np.sin(angles)]))
    slope = rim @ w  # along the ray t·rim, f = t·slope + b
    if b == 0:
        roots = rim[:-1][slope[:-1] * slope[1:] < 0]
        return _joined([np.outer([0, 1], end) for end in roots])
    reached = -np.sign(b) * slope >= abs(b)
    return rim * np.divide(-b, slope, out=np.full(len(rim), np.nan), where=reached)[:, None]


def _joined(lines: list[Array]) -> Array:
    gap = np.full((1, 3), np.nan)
    return np.vstack([gap, *(part for line in lines for part in (line, gap))])
