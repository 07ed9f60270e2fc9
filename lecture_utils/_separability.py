"""The two ways in which a fit can fail, and the search for a proof that no separator exists."""

import numpy as np
from scipy.linalg.lapack import dpstrf
from scipy.optimize import nnls

from . import kernels
from ._checks import Array


class NotSeparable(ValueError):
    """No boundary of the kind asked for separates the classes.

    `weights` is the proof: λ ≥ 0 with Σλᵢ = 1 and Σλᵢyᵢψ(xᵢ) = 0 (and Σλᵢyᵢ = 0 with a bias).
    The λ-weighted mean of yᵢf(xᵢ) is then 0 for every f, so they cannot all be positive.
    """

    def __init__(self, message: str, weights: Array) -> None:
        super().__init__(message)
        self.weights = weights

    def __reduce__(self) -> tuple[type, tuple[str, Array]]:
        return type(self), (str(self), self.weights)


class IllConditioned(ValueError):
    """Floating point cannot solve this problem accurately enough to be trusted."""


def refuse_if_inseparable(X: Array, y: Array, kernel: kernels.Kernel, bias: bool) -> None:
    """Raise NotSeparable if a certificate can be found and verified."""
    first: dict[bytes, int] = {}
    for i, x in enumerate(X + 0.0):  # adding 0 turns −0 into 0
        j = first.setdefault(x.tobytes(), i)
        if y[i] != y[j]:
            raise NotSeparable(
                f"No separator exists, whatever the kernel: rows {j} and {i} are the same point "
                "with opposite labels. Use a finite C, or drop one of them.",
                np.bincount([i, j], minlength=len(X)) / 2,
            )
    features = _features(X, kernel, bias)
    if features is None:
        return
    if bias:
        features = np.column_stack([_spread(features), np.ones(len(X))])
    A = y * (features / _size(features)).T
    target = np.append(np.zeros(len(A)), 1)
    try:
        weights = nnls(np.vstack([A, np.ones(len(X))]), target, maxiter=30 * len(X))[0]
    except RuntimeError:
        return
    weights[weights < 1e-14] = 0
    weights /= weights.sum()
    # Each coordinate must cancel to rounding error. A sum that is merely small proves nothing.
    if np.all(np.abs(A @ weights) <= 1e-14 * (np.abs(A) @ weights) + 1e-15):
        raise NotSeparable(
            f"No separator exists{'' if bias else ' through the origin'} with this kernel. "
            f"Use a finite C, {'' if bias else 'a bias, '}or a more flexible kernel.",
            weights,
        )


def _features(X: Array, kernel: kernels.Kernel, bias: bool) -> Array | None:
    """Columns that span the functions the kernel can make on X, if they can be found reliably."""
    if isinstance(kernel, kernels.Linear):
        return X
    if isinstance(kernel, kernels.RBF):
        return None  # distinct points are always separable
    if isinstance(kernel, kernels.Polynomial) and kernel.offset > 0:
        # Shifting and scaling x leaves the set of polynomials as it is.
        small = kernels.dimension(X.shape[1], kernel.k) <= 1000 and kernel.k <= 100
        if small:
            return kernels.psi(_spread(X), kernel.k)
    K = kernels.gram(kernel, X, X)
    lengths = np.sqrt(np.abs(K.diagonal()))
    lengths[lengths == 0] = 1
    K /= lengths
    K /= lengths[:, None]
    L, order, rank, _ = dpstrf(K.T, tol=1e-13, lower=1, overwrite_a=1)
    if rank == len(X) or (rank and L[rank - 1, rank - 1] < 1e-4):
        return None  # full rank, or fading into rounding error with no clear end
    return kernels.gram(kernel, X, X[order[: max(rank, 1)] - 1])


def _spread(X: Array) -> Array:
    """Each column shifted and scaled into [−1, 1]."""
    X = X - (X.min(axis=0) / 2 + X.max(axis=0) / 2)
    return X / _size(X)


def _size(X: Array) -> Array:
    return np.where(X.any(axis=0), np.abs(X).max(axis=0), 1)
