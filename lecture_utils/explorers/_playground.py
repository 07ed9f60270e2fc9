"""An SVM on any two features, with every setting on a control."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import _checks, plots, svm
from .._checks import Array
from ..datasets import Scaler
from . import _controls
from ._fitting import KERNELS, Refit, named_kernel
from ._planar import two_features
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
    data, labels = two_features(X, y)
    _checks.few_enough(data)
    names, classes = _two(names, "names"), _two(classes, "classes")
    scene, controls = Scene(data, labels, names, classes, standardise), svm_controls()

    def draw(**settings: Any) -> tuple[Readout, svm.Model]:
        model = scene.draw(controls, **settings)
        return Readout(svm_facts(model)), model

    alt = f"An SVM's boundary, margins and support vectors on {names[0]} and {names[1]}"
    return View(scene.figure, controls, draw, alt=alt)


def svm_controls() -> dict[str, Any]:
    """The controls whose values `Scene.draw` takes."""
    return {
        "kernel": _controls.choice("kernel", KERNELS),
        "bias": _controls.checkbox("bias", True),
        "C": _controls.penalty(),
        "k": _controls.degree(),
        "c": _controls.sharpness(),
    }


class Scene:
    """A training set in the plane, with the figure on which its SVMs are drawn.

    The axes hold the rows of `extent`, which by default are those of X.
    """

    def __init__(
        self,
        X: Array,
        y: Array,
        names: Sequence[str],
        classes: Sequence[str],
        standardise: bool = True,
        extent: Array | None = None,
    ) -> None:
        self.X, self.y, self._fit = X, y, Refit()
        self.scaler = Scaler.of(X) if standardise else Scaler(np.zeros(2), np.ones(2))
        self.figure, self.ax = plots.figure()
        across, up = self.scaler.scale
        plots.plane(self.ax, X if extent is None else extent, names, aspect=across / up)
        plots.key(self.ax, "boundary", "margin", "support", "at C", classes=classes)

    def draw(
        self, controls: Mapping[str, Any], kernel: str, C: float, k: int, c: float, bias: bool
    ) -> svm.Model:
        """Fit and draw one SVM, and grey out the slider that its kernel does not use."""
        controls["k"].disabled = kernel != "polynomial"
        controls["c"].disabled = kernel != "rbf"
        ax, scaler = self.ax, self.scaler
        plots.points(ax, self.X, self.y)
        if not bias:
            ax.plot(*scaler.mean, "+", color=plots.INK, markersize=14, zorder=5)
        model = self._fit(scaler(self.X), self.y, C=C, kernel=named_kernel(kernel, k, c), bias=bias)
        plots.boundary(ax, model, scaler=scaler)
        plots.support_vectors(ax, model, self.X)
        return model


def _two(words: Sequence[str], what: str) -> list[str]:
    if isinstance(words, str) or len(words) != 2:
        raise ValueError(f"{what} must be a list of two strings, not {words!r}.")
    return [str(word) for word in words]
