"""Errors against a kernel's setting, a map of cross-validation errors, and handwritten digits."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from .._checks import Array
from ._style import GREEN, INK, RED

TRAINING: dict[str, Any] = {"color": GREEN, "linestyle": "--"}
TEST: dict[str, Any] = {"color": RED}


def error_curves(ax: Axes, settings: Sequence[float], errors: Array) -> list[Line2D]:
    """Training and test error, the two columns of `errors`. Returns the lines, for a legend."""
    lines = ax.plot(settings, errors[:, 0], label="training error", **TRAINING)
    lines += ax.plot(settings, errors[:, 1], label="test error", **TEST)
    ax.set(xlim=ax.get_xlim(), ylim=(-0.015, max(0.55, errors.max() + 0.03)), ylabel="error")
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return lines


def cursor(ax: Axes, setting: float, training: float, test: float) -> None:
    """Mark one setting on `error_curves`."""
    ax.plot([setting] * 2, ax.get_ylim(), color=INK, linewidth=0.6)
    ax.plot(setting, training, "s", color=GREEN)
    ax.plot(setting, test, "D", color=RED)


def error_map(ax: Axes, errors: Array, Cs: Sequence[float], cs: Sequence[float]) -> None:
    """errors[i, j] as a percentage, in the cell centred on (j, i). Paler is better."""
    shades = np.sqrt((errors - errors.min()) / (np.ptp(errors) or 1))  # spreads out the good cells
    ax.imshow(shades, cmap="Purples", vmin=0, vmax=1, origin="lower", aspect="auto")
    for (i, j), error in np.ndenumerate(errors):
        colour = "white" if shades[i, j] > 0.65 else INK
        ax.text(j, i, f"{100 * error:.0f}", color=colour, ha="center", va="center", fontsize=9)
    ax.set_xticks(range(len(cs)), [f"{c:g}" for c in cs])
    ax.set_yticks(range(len(Cs)), [f"{C:g}" for C in Cs])
    ax.set(xlabel="c", ylabel="C", autoscale_on=False)


def chosen_cell(ax: Axes, i: int, j: int) -> None:
    """Outline one cell of `error_map`."""
    ax.add_artist(Rectangle((j - 0.47, i - 0.47), 0.94, 0.94, fill=False, edgecolor=RED, lw=2.5))


def digit_frame(ax: Axes, count: int, title: str) -> None:
    """Room for a row of `count` pictures and their captions."""
    ax.set(xlim=(-0.5, 10 * count - 1.5), ylim=(11.5, -0.5), aspect=1)
    ax.set_title(title, fontsize=10)
    ax.set_axis_off()


def digits(ax: Axes, images: Array, captions: Sequence[str]) -> None:
    """Each row of `images` as an 8 × 8 picture, dark where it is near 1."""
    strip = np.full((8, 10 * len(images)), np.nan)
    for place, (image, caption) in enumerate(zip(images, captions, strict=True)):
        strip[:, 10 * place : 10 * place + 8] = image.reshape(8, 8)
        ax.text(10 * place + 4, 10, caption, color=INK, ha="center", va="center", fontsize=9)
    if len(images):
        ax.pcolormesh(strip, cmap="Greys", vmin=-0.15, vmax=1)
