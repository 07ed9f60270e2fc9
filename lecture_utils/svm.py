"""Support vector machines: minimise ½|w|² + C Σξᵢ subject to yᵢ f(xᵢ) ≥ 1 − ξᵢ and ξᵢ ≥ 0.

f(x) = w·ψ(x) through the origin, as in the lectures, or w·ψ(x) + b with `bias=True`.
"""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import cdist

from . import _checks, kernels
from ._checks import Array
from ._numerics import active_set, certificates, primal
from ._numerics.certificates import IllConditioned, NotSeparable

__all__ = ["IllConditioned", "Model", "NotSeparable", "Primal", "fit", "fit_primal"]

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
    margin: float  # 1/|w|, infinite if w = 0, when f is the constant b
    slack: Array  # ξᵢ = max(0, 1 − yᵢ f(xᵢ))
    objective: float  # ½|w|² + C Σξᵢ
    duality_gap: float  # (primal − dual) / primal
    # A line with a bias is fitted, and evaluated, about the middle of the data.
    _centre: Array = field(kw_only=True)
    _b: float = field(kw_only=True)
    _scores: Array = field(kw_only=True)  # yᵢ f(xᵢ)
    _flat: bool = field(default=False, kw_only=True)  # whether w = 0
    _names: _checks.Names = field(default=(), kw_only=True)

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
        if self._flat:  # the sum below would leave rounding error
            return np.zeros(self.X.shape[1])
        return (self.alpha * self.y) @ (self.X - self._centre)

    @property
    def b(self) -> float:
        """The bias: 0 through the origin, and the midpoint where a whole interval is best."""
        return self._b - float(self.w @ self._centre) if self._centre.any() else self._b

    def decision_function(self, X: ArrayLike) -> Array:
        """f(x) for each example x. A DataFrame's columns are matched to the fit's by name."""
        X = _checks.inputs(X, like=self.X, names=self._names)
        if self._flat:
            return np.full(len(X), self._b)
        if self.kernel == _LINEAR:
            return _LINEAR(X - self._centre, [self.w])[:, 0] + self._b
        vectors, weights = self.X[self.support], (self.alpha * self.y)[self.support]
        parts = np.array_split(X, 1 + len(X) // 1000)
        return np.hstack([kernels.gram(self.kernel, x, vectors) @ weights for x in parts]) + self.b

    def predict(self, X: ArrayLike) -> NDArray[np.int_]:
        """The sign of f(x) for each example x, with +1 on the boundary itself."""
        X = _checks.inputs(X, like=self.X, names=self._names)
        f = self.decision_function(X)
        if isinstance(self.kernel, kernels.RBF) and not self._flat:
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

    With a kernel of your own, X may be a list of strings, or of other objects that it can compare.
    `start`, an earlier fit to the same labels, saves time and leaves the boundary as it would be.
    Raises NotSeparable if the hard margin has no solution, and IllConditioned if floating point
    cannot bring the duality gap and the KKT violation under 1e-4.
    """
    given = X
    X, y, C = _checks.svm_problem(_checks.inputs(given), y, C, bias)
    if start is not None and not isinstance(start, Model):
        raise ValueError("start must be a model that svm.fit returned, or None.")

    # 1. Build the dual: maximise Σαᵢ − ½ αᵀQα, where Qᵢⱼ = yᵢ yⱼ K(xᵢ, xⱼ).
    centred = bias and kernel == _LINEAR and X.ndim == 2
    centre = np.median(X, axis=0) if centred else np.zeros(X.shape[1:])
    Q = kernels._dot_products(kernel, X - centre if centred else X)
    Q *= y
    Q *= y[:, None]

    # 2. Solve it, in the box 0 ≤ αᵢ ≤ C, and with Σ αᵢ yᵢ = 0 if there is a bias.
    balance, first = y if bias else None, _first_alpha(start, y, C, bias)
    alpha, b = active_set.solve(Q, C, balance, first)

    # 3. Certify the answer: the primal and the dual must have the same value.
    proof = certificates.judge(Q, C, balance, alpha, b)
    if proof.holds:
        radius, margin = _lengths(X, y, kernel, centre, Q, alpha)
        return Model(
            X, y, C, kernel, bool(bias), alpha, radius, math.inf if proof.flat else margin,
            proof.slack, proof.primal, proof.gap,
            _centre=centre, _b=proof.b, _scores=proof.scores, _flat=proof.flat,
            _names=_checks.column_names(given),
        )  # fmt: skip
    del Q  # what follows needs the memory
    if first.any():
        return fit(given, y, C=C, kernel=kernel, bias=bias)
    if math.inf == C:
        certificates.refuse_if_inseparable(X, y, kernel, bias)
    raise certificates.ill_conditioned(C, kernel)


def _first_alpha(start: Model | None, y: Array, C: float, bias: bool) -> Array:
    """The earlier fit's α stretched to this C, if that is feasible, or else 0."""
    if start and math.inf not in (C, start.C) and start.bias == bias and np.array_equal(start.y, y):
        return start.alpha / start.C * C
    return np.zeros(len(y))


@np.errstate(all="ignore")
def _lengths(
    X: Array, y: Array, kernel: kernels.Kernel, centre: Array, Q: Array, alpha: Array
) -> tuple[float, float]:
    """R and 1/|w|. Where the vectors can be built, they give more digits than Q does."""
    if kernel == _LINEAR:
        R = np.hypot.reduce(X, axis=1, initial=0).max()
        return float(R), float(1 / np.hypot.reduce((alpha * y) @ (X - centre), initial=0))
    return float(np.sqrt(Q.diagonal().max())), float(1 / np.sqrt((alpha @ Q @ alpha).clip(0)))


@dataclass(frozen=True, eq=False)
class Primal:
    """The best w and b. Made by `fit_primal`."""

    w: Array
    b: float
    margin: float  # 1/|w|
    objective: float  # ½|w|² + C Σξᵢ
    slack: Array = field(repr=False)


@np.errstate(all="ignore")  # whatever goes wrong fails the last test
def fit_primal(X: ArrayLike, y: ArrayLike, *, C: float = math.inf, bias: bool = False) -> Primal:
    """Minimise ½|w|² + C Σξᵢ over w (and b) directly. It raises the same errors as `fit`."""
    X, y, C = _checks.svm_problem(_checks.matrix(X), y, C, bias)
    if math.inf == C:
        certificates.refuse_if_inseparable(X, y, _LINEAR, bias)
    centre = np.median(X, axis=0) if bias else np.zeros(X.shape[1])
    w, b, error = primal.solve(X - centre, y, C, bias)
    slack = np.maximum(0, 1 - y * ((X - centre) @ w + b)) * (math.inf > C)
    length = np.hypot.reduce(w, initial=0)
    objective = length**2 / 2 + (C * slack.sum() if slack.any() else 0)
    if error <= certificates.TRUSTED and math.isfinite(objective):
        return Primal(w, b - float(w @ centre), float(1 / length), float(objective), slack)
    raise IllConditioned(
        "Floating point cannot solve this problem reliably. Standardise the features, or lower C."
    )
