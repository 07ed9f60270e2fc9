"""An SVM on any two features, with every setting on a control."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .. import _checks, plots, svm
from ..datasets import Scaler
from . import _controls
from ._fitting import KERNELS, Refit, named_kernel
from ._readout import Readout, svm_facts
from ._view import View


def playground(
    X: ArrayLike,
    y: ArrayLike,
    names: Sequence[str] | None = None,
    standardise: bool = True,
    *,
    classes: Sequence[str] = ("+1", "−1"),
) -> View:
    """An SVM's boundary under the controls kernel, C, k, c and bias.

    X has two columns, drawn in their own units and labelled by `names` (by default a DataFrame's
    columns). With `standardise`, the model, its margin and its origin are in standard deviations
    from the mean. `classes` names the labels +1 and −1, in that order.
    """
    names = getattr(X, "columns", ("x₁", "x₂")) if names is None else names
    data, labels = _checks.examples(X, y)
    _checks.few_enough(data)
    if data.shape[1] != 2:
        raise ValueError(
            f"The playground draws two features, but X has {data.shape[1]}. "
            "Choose two columns, as in X[:, [0, 1]]."
        )
    names, classes = _two(names, "names"), _two(classes, "classes")
    if len(np.unique(labels)) == 1:
        raise ValueError("The playground needs both classes, but y holds only one. Add the other.")
    scaler = Scaler.of(data) if standardise else Scaler(np.zeros(2), np.ones(2))
    scaled, fit = scaler(data), Refit()

    figure, ax = plots.figure()
    plots.plane(ax, data, names, aspect=scaler.scale[0] / scaler.scale[1])
    plots.key(ax, "boundary", "margin", "support", "at C", classes=classes)
    controls = {
        "kernel": _controls.choice("kernel", KERNELS),
        "bias": _controls.checkbox("bias", True),
        "C": _controls.penalty(),
        "k": _controls.degree(),
        "c": _controls.sharpness(),
    }

    def draw(kernel: str, C: float, k: int, c: float, bias: bool) -> tuple[Readout, svm.Model]:
        controls["k"].disabled = kernel != "polynomial"
        controls["c"].disabled = kernel != "rbf"
        plots.points(ax, data, labels)
        if not bias:
            ax.plot(*scaler.mean, "+", color=plots.INK, markersize=14, zorder=5)
        model = fit(scaled, labels, C=C, kernel=named_kernel(kernel, k, c), bias=bias)
        plots.boundary(ax, model, scaler=scaler)
        plots.support_vectors(ax, model, data)
        return Readout(svm_facts(model)), model

    alt = f"An SVM's boundary, margins and support vectors on {names[0]} and {names[1]}"
    return View(figure, controls, draw, alt=alt)


def _two(words: Sequence[str], what: str) -> list[str]:
    if isinstance(words, str) or len(words) != 2:
        raise ValueError(f"{what} must be a list of two strings, not {words!r}.")
    return [str(word) for word in words]
