"""A fitted SVM in the plane."""

from math import comb

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import kernels, svm
from .._checks import Array
from ..datasets import Scaler
from ._plane import grid, shade
from ._style import MARKS


def boundary(
    ax: Axes, model: svm.Model, *, scaler: Scaler | None = None, margins: bool = True
) -> None:
    """Regions, boundary and margins, over the Axes' present limits.

    If the model was fitted on `scaler(X)`, pass the scaler to draw in X's own units.
    """
    if model.X.shape[1] != 2:
        raise ValueError(f"Only two features can be drawn, and the model has {model.X.shape[1]}.")
    edges = np.column_stack(grid(ax))
    shade(ax, _on_grid(model, *(scaler(edges) if scaler else edges).T), margins)


def support_vectors(ax: Axes, model: svm.Model, X: ArrayLike | None = None) -> None:
    """Ring the points with 0 < α < C and box those with α = C, at X if not where fitted."""
    X = model.X if X is None else np.asarray(X, float)
    capped = model.alpha == model.C
    ax.plot(*X[(model.alpha > 0) & ~capped].T, **MARKS["support"])
    ax.plot(*X[capped].T, **MARKS["at C"])


def _on_grid(model: svm.Model, xs: Array, ys: Array) -> Array:
    """f at every (x, y). The built-in kernels split into factors in x alone and in y alone."""
    kernel = model.kernel
    (a, b), weights = model.X[model.support].T, (model.alpha * model.y)[model.support]
    if isinstance(kernel, kernels.Linear):
        return model.w[0] * xs + model.w[1] * ys[:, None] + model.b
    if isinstance(kernel, kernels.RBF):
        return (kernel(ys[:, None], b[:, None]) * weights) @ kernel(
            a[:, None], xs[:, None]
        ) + model.b
    if isinstance(kernel, kernels.Polynomial):
        k = kernel.k
        ways = np.zeros((k + 1, k + 1))  # the coefficient of (by)ⁱ (ax)ʲ in (offset + ax + by)ᵏ
        for i in range(k + 1):
            for j in range(k + 1 - i):
                ways[i, j] = comb(k, i) * comb(k - i, j) * kernel.offset ** (k - i - j)
        A, B, across, up = (np.vander(v, k + 1, increasing=True) for v in (a, b, xs, ys))
        return up @ (ways * ((B.T * weights) @ A)) @ across.T + model.b
    mesh = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    return model.decision_function(mesh).reshape(len(ys), len(xs))
