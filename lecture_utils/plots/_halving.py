"""Experts' advice as a grid of arrows, and counts of mistakes as staircases."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ._style import BLUE, GREEN, GREY, INK, ORANGE, RED, legend_below

_ARROW = {"linestyle": "", "markersize": 7, "markeredgewidth": 0}
_BOX = {"linestyle": "", "marker": "s", "markerfacecolor": "none", "markeredgewidth": 0.9}

# Keyword arguments for `ax.plot`, shared by the pictures and their keys.
LOOKS: dict[str, dict[str, Any]] = {
    "up": {**_ARROW, "marker": "^", "color": BLUE},
    "down": {**_ARROW, "marker": "v", "color": ORANGE},
    "wrong": {**_BOX, "markersize": 10, "markeredgecolor": RED},
    "gone": {**_ARROW, "marker": "^", "color": "#CFCFCF"},
    "learner": {"color": BLUE, "linewidth": 2},
    "count": {"color": BLUE, "linewidth": 2, "marker": "o", "markersize": 4},
    "best": {"color": GREEN, "linewidth": 1.6, "linestyle": (0, (4, 1))},
    "others": {"color": GREY, "linewidth": 0.6, "alpha": 0.7},
    "bound": {"color": INK, "linewidth": 1.1, "linestyle": ":"},
}


def legend(ax: Axes, **labels: str) -> None:
    """A key under the figure. Each keyword names one of `LOOKS`."""
    handles = [Line2D([], [], label=label, **LOOKS[look]) for look, label in labels.items()]
    legend_below(ax.figure, len(handles), handles=handles)


def board(ax: Axes, days: int, N: int, players: Sequence[str]) -> None:
    """An empty grid. Rows 1 to N are the experts, and the players' rows start at N + 2."""
    rows = [*range(1, N + 1), *range(N + 2, N + 2 + len(players))]
    ax.set(xlim=(0.5, days + 0.5), ylim=(rows[-1] + 0.7, 0.3), xlabel="day", ylabel="expert")
    ax.set_xticks(range(1, days + 1))
    ax.set_yticks(rows, [*map(str, rows[:N]), *players])
    ax.tick_params(length=0, labelsize=9)
    ax.hlines(rows, 0.5, days + 0.5, color="#EBEBEB", linewidth=0.7, zorder=0)
    ax.axhline(N + 1, color=GREY, linewidth=0.8)


def arrows(ax: Axes, said: ArrayLike, outcomes: ArrayLike, row: int, *, fade: bool = False) -> None:
    """A days × speakers table from `row` down, boxed where it is known to be wrong.

    `said` may run a day ahead of `outcomes`. With `fade`, a speaker is grey once it has erred.
    """
    said, outcomes = np.asarray(said), np.asarray(outcomes)
    wrong = np.zeros(said.shape, bool)
    wrong[: len(outcomes)] = said[: len(outcomes)] != outcomes[:, None]
    gone = fade & (wrong.cumsum(axis=0) > wrong)
    for where, look in [
        (~gone & (said == 1), LOOKS["up"]),
        (~gone & (said == 0), LOOKS["down"]),
        (~gone & wrong, LOOKS["wrong"]),
        (gone & (said == 1), LOOKS["gone"]),
        (gone & (said == 0), LOOKS["gone"] | {"marker": "v"}),
    ]:
        day, speaker = np.nonzero(where)
        if len(day):  # an empty line takes as long to make as a full one
            ax.plot(day + 1, speaker + row, **look)


def today(ax: Axes, day: int) -> None:
    """Shade one day's column."""
    ax.axvspan(day - 0.45, day + 0.45, color=GREY, alpha=0.13, linewidth=0, zorder=0)


def survivor_axes(ax: Axes, days: int, N: int) -> None:
    """Days across, and counts from 1 to N up, on a scale where each halving is one step."""
    ax.set_yscale("log", base=2)
    ticks = [2**k for k in range(N.bit_length())]
    ax.set_yticks(ticks, list(map(str, ticks)))
    ax.set(xlim=(-0.4, days + 0.4), ylim=(0.8, 1.25 * N), xlabel="day", ylabel="experts left")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.grid(axis="y", color="#EBEBEB")


def survivors(ax: Axes, W: ArrayLike, ceiling: ArrayLike) -> None:
    """The count of survivors from day 0 on, under the ceiling N/2ᵐ."""
    ax.plot(W, **LOOKS["count"])
    ax.plot(ceiling, marker=".", markersize=4, **LOOKS["bound"])


def curves(ax: Axes, values: ArrayLike, look: str) -> None:
    """Each column of a table against its row number, as one quickly drawn line."""
    columns = np.asarray(values, float).reshape(np.shape(values)[0], -1).T
    broken = np.pad(columns, ((0, 0), (0, 1)), constant_values=np.nan)
    ax.plot(np.tile(np.arange(broken.shape[1]), len(broken)), broken.ravel(), **LOOKS[look])
