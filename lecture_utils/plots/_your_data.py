"""The pictures of lesson 08."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from numpy.typing import ArrayLike

from ._style import GREEN, INK, RED


def confusion(ax: Axes, counts: ArrayLike, classes: Sequence[str], title: str) -> None:
    """`counts[i, j]` examples of class i got the answer j. Each is shaded by its share of row i."""
    counts = np.asarray(counts)
    colours = np.array([[to_rgba(GREEN), to_rgba(RED)], [to_rgba(RED), to_rgba(GREEN)]])
    colours[..., 3] = 0.6 * counts / counts.sum(axis=1, keepdims=True)
    ax.imshow(colours, aspect="auto")
    for (i, j), count in np.ndenumerate(counts):
        ax.text(j, i, f"{count:,}", ha="center", va="center", color=INK, fontsize=13)
    ax.set_xticks([0, 1], classes, parse_math=False, fontsize=8)
    ax.set_yticks([0, 1], classes, parse_math=False, fontsize=8, rotation=90, va="center")
    ax.set(xlabel="answer", ylabel="truth")
    ax.set_title(title, fontsize=11)
    ax.spines[:].set_visible(True)
    ax.tick_params(length=0)
