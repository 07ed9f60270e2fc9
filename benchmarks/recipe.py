"""The baseline: the usual way to put an SVM under sliders, beside our playground."""

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
from sklearn.svm import SVC

from lecture_utils import datasets, explorers
from lecture_utils.live import controls

X, y = datasets.moons(200)
X = datasets.standardise(X)
GRID = np.meshgrid(*np.linspace(X.min(axis=0) - 0.5, X.max(axis=0) + 0.5, 200).T)


def plot(kernel: str, C: float, k: int, c: float) -> None:
    """Fit with SVC, and draw with contourf on the inline backend."""
    gamma = c if kernel == "rbf" else 1
    model = SVC(kernel=kernel.replace("polynomial", "poly"), C=C, degree=k, gamma=gamma, coef0=1)
    f = model.fit(X, y).decision_function(np.reshape(GRID, (2, -1)).T).reshape(200, 200)
    plt.figure(figsize=(6.4, 4.4))
    plt.contourf(*GRID, f > 0, alpha=0.2)
    plt.contour(*GRID, f, levels=[-1, 0, 1], colors="k", linestyles=["--", "-", "--"])
    plt.scatter(*X.T, c=y)
    plt.scatter(*model.support_vectors_.T, s=100, facecolors="none", edgecolors="k")
    plt.show()


def usual() -> widgets.interactive:
    """What `interact` builds, with the playground's own sliders."""
    sliders = {"C": controls.penalty(), "k": controls.degree(), "c": controls.sharpness()}
    return widgets.interactive(plot, kernel=["rbf", "polynomial", "linear"], **sliders)


def ours() -> explorers.View:
    """The playground on the same data, with the same settings."""
    view = explorers.playground(X, y)
    view.set(kernel="rbf")
    return view
