"""Support vector machines: minimise ½|w|² + C Σξᵢ subject to yᵢ f(xᵢ) ≥ 1 − ξᵢ and ξᵢ ≥ 0.

f(x) = w·ψ(x) through the origin, as in the lectures, or w·ψ(x) + b with `bias=True`.
"""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import cdist

from . import _checks, kernels, qp
from ._checks import Array
from ._primal import Primal, fit_primal
from ._separability import IllConditioned, NotSeparable, refuse_if_inseparable

__all__ = ["IllConditioned", "Model", "NotSeparable", "Primal", "fit", "fit_primal"]

_TRUSTED = 1e-4  # the largest duality gap or KKT violation that a returned model may have
_LINEAR = kernels.Linear()


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A fitted SVM, f(x) = Σ αᵢ yᵢ K(xᵢ, x) + b. Made by `fit`."""

    X: Array
    y: Array
    C: float
    kernel: kernels.Kernel
    bias: bool
    alpha: Array
    radius: float  # R = max |ψ(xᵢ)|
    margin: float  # 1/|w|, infinite if w = 0
    slack: Array  # ξᵢ = max(0, 1 − yᵢ f(xᵢ))
    objective: float  # ½|w|² + C Σξᵢ
    duality_gap: float  # (primal − dual) / primal
    # A line with a bias is fitted, and evaluated, about the middle of the data.
    _centre: Array = field(kw_only=True)
    _b: float = field(kw_only=True)

    @property
    def support(self) -> NDArray[np.intp]:
        """The indices i with αᵢ > 0. The other αᵢ are exactly 0."""
        return np.flatnonzero(self.alpha)

    @property
    def w(self) -> Array:
        """Σ αᵢ yᵢ xᵢ, for the linear kernel."""
        if self.kernel != _LINEAR:
            raise AttributeError(
                "w exists only for kernels.Linear(). With another kernel it lies in a feature "
                "space that is never built. Use decision_function, or fit on kernels.psi(X, k)."
            )
        return (self.alpha * self.y) @ (self.X - self._centre)

    @property
    def b(self) -> float:
        """The bias: 0 through the origin, and the midpoint where a whole interval is best."""
        return self._b - float(self.w @ self._centre) if self._centre.any() else self._b

    def decision_function(self, X: ArrayLike) -> Array:
        """f(x) for each row x."""
        X = _checks.matrix(X, columns=self.X.shape[1])
        if self.kernel == _LINEAR:
            return _LINEAR(X - self._centre, [self.w])[:, 0] + self._b
        vectors, weights = self.X[self.support], (self.alpha * self.y)[self.support]
        parts = np.array_split(X, 1 + len(X) // 1000)
        return np.hstack([kernels.gram(self.kernel, x, vectors) @ weights for x in parts]) + self.b

    def predict(self, X: ArrayLike) -> NDArray[np.int_]:
        """The sign of f(x) for each row x, with +1 on the boundary itself."""
        X = _checks.matrix(X)
        f = self.decision_function(X)
        if isinstance(self.kernel, kernels.RBF):
            # Far from the data f underflows, but a positive multiple of it keeps the sign.
            for i in np.flatnonzero(np.abs(f) < 1e-280):
                square = cdist(X[[i]], self.X[self.support], "sqeuclidean")[0]
                closeness = np.exp(self.kernel.c * (square.min() - square))
                f[i] = closeness @ (self.alpha * self.y)[self.support]
        return np.where(f >= 0, 1, -1)

    def __repr__(self) -> str:
        return (
            f"Model(kernel={getattr(self.kernel, '__name__', self.kernel)}, C={self.C:g}, "
            f"bias={self.bias}, margin={self.margin:.4g}, "
            f"support vectors: {len(self.support)} of {len(self.X)})"
        )


def fit(
    X: ArrayLike,
    y: ArrayLike,
    *,
    C: float = math.inf,
    kernel: kernels.Kernel = _LINEAR,
    bias: bool = False,
    start: Model | None = None,
) -> Model:
    """Solve the dual problem. C = ∞ is the hard margin.

    `start`, an earlier fit to the same labels, saves time and leaves the boundary as it would be.
    Raises NotSeparable if the hard margin has no solution, and IllConditioned if floating point
    cannot bring the duality gap and the KKT violation under 1e-4.
    """
    X, y, C = _checks.svm_problem(X, y, C, bias)
    if start is not None and not isinstance(start, Model):
        raise ValueError("start must be a model that svm.fit returned, or None.")
    centre = np.median(X, axis=0) if bias and kernel == _LINEAR else np.zeros(X.shape[1])
    Q = kernels.gram(kernel, X - centre, X - centre)
    if not isinstance(kernel, kernels.Linear | kernels.Polynomial | kernels.RBF):
        kernels._require_mercer(Q)
    Q *= y
    Q *= y[:, None]

    # In units where Q's diagonal is near 1, nothing that the solver computes overflows.
    unit = 2.0 ** (math.frexp(Q.diagonal().max())[1] - 1)
    Q /= unit
    for alpha in _starts(start, y, C, bias):
        with np.errstate(all="ignore"):  # whatever goes wrong fails the test of trust
            alpha, b = qp.solve(Q, C * unit, y if bias else None, alpha * unit)
            Qa = Q @ alpha
            alpha /= unit
            square = float(alpha @ Qa)  # |w|²
            if kernel == _LINEAR:
                margin = 1 / np.hypot.reduce((alpha * y) @ (X - centre), initial=0)
            else:
                margin = 1 / np.sqrt(max(square, 0))
            slack, objective, gap, violation = _judge(alpha, Qa + b * y, square, C)
            drift = abs(y @ alpha) / alpha.sum() if bias else 0
        if gap <= _TRUSTED and violation <= _TRUSTED and drift <= 1e-9:
            lengths = np.hypot.reduce(X, 1) if centre.any() else np.sqrt(Q.diagonal() * unit)
            return Model(
                X, y, C, kernel, bool(bias), alpha, float(np.abs(lengths).max()), float(margin),
                slack, objective, gap, _centre=centre, _b=b,
            )  # fmt: skip

    if math.inf == C:
        del Q
        refuse_if_inseparable(X, y, kernel, bias)
    raise IllConditioned(f"Floating point cannot solve this problem reliably. {_cure(C, kernel)}")


def _starts(start: Model | None, y: Array, C: float, bias: bool) -> list[Array]:
    """Feasible α's to try in turn: the earlier fit's, stretched to this C, and then 0."""
    cold = np.zeros(len(y))
    if start is None or math.inf in (C, start.C) or start.bias != bias:
        return [cold]
    return [start.alpha / start.C * C, cold] if np.array_equal(start.y, y) else [cold]


def _judge(alpha: Array, yf: Array, square: float, C: float) -> tuple[Array, float, float, float]:
    """The slack, the primal value, the relative duality gap and the worst KKT violation."""
    slack, surplus = np.maximum(0, 1 - yf), np.maximum(0, yf - 1)
    violation = np.max(slack * (alpha < C) + surplus * (alpha > 0))
    if math.inf > C:
        primal = square / 2 + C * slack.sum()
        gap = alpha @ surplus + (C - alpha) @ slack  # primal − dual, with nothing left to cancel
    else:  # the primal value is that of w stretched until it meets every constraint
        primal = square / 2 / min(1, yf.min()) ** 2
        gap = abs(primal - (alpha.sum() - square / 2))
        slack = np.zeros(len(yf))
    return slack, float(primal), float(gap / np.abs(primal)), float(violation)


def _cure(C: float, kernel: kernels.Kernel) -> str:
    cures = ["use a finite C" if math.inf == C else "lower C"]
    if isinstance(kernel, kernels.Polynomial):
        cures.append("lower k")
    if isinstance(kernel, kernels.RBF):
        cures.append("raise c")
    return (
        "The features are too large, too small or too unequal in size for so narrow a margin. "
        f"To cure it, {', '.join(cures)}, or standardise the features if you have not."
    )
