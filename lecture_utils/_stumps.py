"""Decision stumps, and the search for the one with the least weighted error."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from . import _checks
from ._checks import Array

TIE = 1e-12  # weighted errors this close are equal, so that rounding does not choose the stump


@dataclass(frozen=True)
class Stump:
    """h(x) = sign if x[feature] > threshold, else −sign. A threshold of −∞ is a constant rule."""

    feature: int
    threshold: float
    sign: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "feature", _checks.whole(self.feature, "feature", least=0))
        if self.sign not in (-1, 1):
            raise ValueError(f"sign must be -1 or +1, not {self.sign!r}.")
        if not isinstance(self.threshold, Real) or math.isnan(self.threshold):
            raise ValueError(f"threshold must be a number, such as 0.5, not {self.threshold!r}.")

    def __call__(self, X: ArrayLike) -> Array:
        """h(x), which is −1 or +1, for each row x."""
        X = _checks.matrix(X)
        if self.feature >= X.shape[1]:
            raise ValueError(
                f"This stump reads column {self.feature} (counting from 0), but X has only "
                f"{X.shape[1]}. Give the same features, in the same order."
            )
        return answers(self, X)

    def describe(self, names: Sequence[str] | None = None) -> str:
        """The rule in words, such as "+1 if age > 30". `names` has one name for each feature."""
        if self.threshold == -math.inf:
            return f"always {self.sign:+g}"
        if names is not None and len(names) <= self.feature:
            raise ValueError(f"names has no entry for column {self.feature}. Name every feature.")
        name = f"column {self.feature}" if names is None else list(names)[self.feature]
        return f"+1 if {name} {'>' if self.sign > 0 else '≤'} {self.threshold:.10g}"


def answers(stump: Stump, X: Array) -> Array:
    """`stump(X)` for an X that has been checked already."""
    return np.where(X[:, stump.feature] > stump.threshold, 1.0, -1.0) * stump.sign


def all_stumps(X: ArrayLike) -> list[Stump]:
    """Every stump that `adaboost` can choose on X, in the order in which it breaks ties.

    The two constant rules come first. Then, for each feature, come both signs of each threshold
    half way between neighbouring values.
    """
    X = _checks.matrix(X)
    if X.size > 500_000:
        raise ValueError(
            f"X has {X.size:,} cells, and the limit for listing stumps is 500,000. Take a sample."
        )
    cuts = [(0, -math.inf)]
    for feature, column in enumerate(X.T):
        cuts += [(feature, _between(*pair)) for pair in pairwise(np.unique(column))]
    return [Stump(feature, threshold, sign) for feature, threshold in cuts for sign in (1, -1)]


class Search:
    """The weak learner. It sorts each feature once; every search after that is a running sum."""

    def __init__(self, X: Array) -> None:
        m, n = X.shape
        order = np.empty((n, m), np.int32)
        fresh = np.ones((n, m), bool)  # whether a value differs from the one before it
        for j, column in enumerate(X.T):
            order[j] = np.argsort(column, kind="stable")
            values = column[order[j]]
            fresh[j, 1:] = values[1:] > values[:-1]
        starts = np.flatnonzero(np.append(fresh, True)).astype(np.int32)
        # One row for each distinct value of each feature, marking the examples that have it.
        self._groups = sparse.csr_array((np.ones(m * n), order.ravel(), starts))
        self._last = np.cumsum(fresh.sum(axis=1)) - 1  # the row of each feature's largest value
        self._X = X

    def best(self, signed: Array) -> Stump:
        """The stump with the least error ε under the distribution D, given signedᵢ = Dᵢ yᵢ.

        1 − 2ε = Σ signedᵢ h(xᵢ), so with the sign +1, ½ − ε is half the total less the part of it
        that lies below the threshold. The sign −1 negates that.
        """
        total = signed.sum()
        sums = self._groups @ signed
        sums[self._last] -= total  # which restarts the running sum for the next feature
        below = np.cumsum(sums, out=sums)
        below[self._last] = 0  # no threshold lies above a feature's largest value
        edges = np.subtract(total / 2, below, out=below)
        good = max(edges.max(), -edges.min()) - TIE
        if abs(total / 2) >= good:
            return Stump(0, -math.inf, 1 if total >= 0 else -1)
        row = int(np.argmax((edges >= good) | (edges <= -good)))
        feature = int(np.searchsorted(self._last, row))
        neighbours = self._groups.indices[self._groups.indptr[row : row + 2]]
        return Stump(feature, _between(*self._X[neighbours, feature]), 1 if edges[row] > 0 else -1)


def _between(low: float, high: float) -> float:
    """The midpoint, or `low` if the two are so close that no float lies between them."""
    middle = low / 2 + high / 2
    return float(middle if low <= middle < high else low)
