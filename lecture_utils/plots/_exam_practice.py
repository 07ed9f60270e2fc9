"""The practice widget's scorecard: a row for each kind, and a mark for each problem tried."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ._style import BLUE, GREEN, GREY, PALE_BLUE, RED, legend_below

_SHOWN = 15  # the latest marks of each row

MARKS: dict[str, dict[str, Any]] = {
    "first time": {"marker": "o", "color": GREEN, "label": "right first time"},
    "with help": {"marker": "^", "color": BLUE, "label": "right after a hint or a slip"},
    "not yet": {"marker": "x", "color": RED, "label": "not yet right"},
    "solution seen": {"marker": "s", "color": GREY, "label": "solution seen"},
}


def backdrop(ax: Axes, titles: Sequence[str]) -> None:
    """The empty card and its key."""
    ax.set(xlim=(0.5, _SHOWN + 0.5), ylim=(len(titles) - 0.5, -0.5), xticks=[])
    ax.set_xlabel(f"your scorecard: the last {_SHOWN} problems tried of each kind", fontsize=9)
    ax.set_yticks(range(len(titles)), titles, fontsize=9)
    ax.grid(axis="y", color="0.9")
    handles = [Line2D([], [], linestyle="", **mark) for mark in MARKS.values()]
    legend_below(ax.figure, 4, handles=handles)


def marks(ax: Axes, rows: Sequence[Sequence[str]], current: int) -> None:
    """Each row's keys of MARKS, from left to right, and a band behind the current row."""
    ax.axhspan(current - 0.5, current + 0.5, color=PALE_BLUE, linewidth=0)
    places = [(s, x, y) for y, row in enumerate(rows) for x, s in enumerate(row[-_SHOWN:], 1)]
    for score, mark in MARKS.items():
        if found := [(x, y) for s, x, y in places if s == score]:
            ax.plot(*zip(*found, strict=True), linestyle="", **mark)
