"""Refit an SVM quickly as controls move."""

from typing import Any

from numpy.typing import ArrayLike

from .. import kernels, svm

KERNELS = ("linear", "polynomial", "rbf")


def named_kernel(name: str, k: int, c: float) -> kernels.Kernel:
    """The kernel that a `kernel` control and the k and c sliders describe."""
    if name == "polynomial":
        return kernels.Polynomial(k)
    return kernels.RBF(c) if name == "rbf" else kernels.Linear()


class Refit:
    """Call it like `svm.fit`. It starts from its own last answer, which is usually close."""

    def __init__(self) -> None:
        self._last: svm.Model | None = None

    def __call__(self, X: ArrayLike, y: ArrayLike, **options: Any) -> svm.Model:
        self._last = svm.fit(X, y, start=self._last, **options)
        return self._last
