"""The linear SVM's primal problem, solved with scipy and with no use of the dual's solver.

It is the method of multipliers: round off the hinge's corner, minimise over w and b by Newton's
method, shift each example's corner by the force that it still exerts, and repeat more sharply.
"""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lstsq, qr
from scipy.optimize import brentq

from . import _checks, kernels
from ._checks import Array
from ._separability import IllConditioned, refuse_if_inseparable


@dataclass(frozen=True, eq=False)
class Primal:
    """The best w and b. Made by `fit_primal`."""

    w: Array
    b: float
    margin: float  # 1/|w|
    objective: float  # ½|w|² + C Σξᵢ
    slack: Array = field(repr=False)


def fit_primal(X: ArrayLike, y: ArrayLike, *, C: float = math.inf, bias: bool = False) -> Primal:
    """Minimise ½|w|² + C Σξᵢ over w (and b) directly. It raises the same errors as `fit`."""
    X, y, C = _checks.svm_problem(X, y, C, bias)
    if math.inf == C:
        refuse_if_inseparable(X, y, kernels.Linear(), bias)
    centre = np.median(X, axis=0) if bias else np.zeros(X.shape[1])
    X = X - centre
    unit = float(np.abs(X).max()) or 1.0
    # The best w lies in the span of the examples, which matters when there are more features.
    span = qr(X.T / unit, mode="economic")[0] if X.shape[1] > len(X) else np.eye(X.shape[1])
    with np.errstate(all="ignore"):  # whatever goes wrong fails the test below
        w, error = _solve(X / unit @ span, y, C * unit * unit, bias)
        w = span @ w / unit
        b = _best_bias(X @ w, y) if bias else 0.0
        slack = np.maximum(0, 1 - y * (X @ w + b)) * (math.inf > C)
        length = np.hypot.reduce(w, initial=0)
        objective = length**2 / 2 + (C * slack.sum() if slack.any() else 0)
        if error <= 1e-4 and math.isfinite(objective):
            return Primal(w, b - float(w @ centre), float(1 / length), float(objective), slack)
    raise IllConditioned(
        "Floating point cannot solve this problem reliably. Standardise the features, or lower C."
    )


def _solve(X: Array, y: Array, C: float, bias: bool) -> tuple[Array, float]:
    """The best w, and its worst error in the KKT conditions."""
    n = X.shape[1]
    A = y[:, None] * np.column_stack([X, np.ones((len(X), int(bias)))])  # A(w, b) = y f(x)
    penalised = np.arange(A.shape[1]) < n
    theta, force, sharpness = np.zeros(A.shape[1]), np.zeros(len(A)), min(C, 1.0)
    best, before = (np.zeros(n), math.inf), 0.0
    for _ in range(60):
        if not 1e-150 < sharpness < 1e150:
            break
        theta = _newton(A, penalised, theta, force, sharpness, C)
        short = 1 - A @ theta
        force = np.clip(force + sharpness * short, 0, C)
        # How far complementary slackness fails, and how far the forces are out of balance.
        unmet = np.abs(short - np.clip(short, *_allowed(force, C))).max()
        residual = np.abs(penalised * theta - force @ A)
        size = np.abs(theta) + (force + force.mean() / 100) @ np.abs(A) + 1e-300
        error = np.max([unmet, *(residual / size)])
        if error < best[1]:
            best = theta[:n], error
        if unmet < 1e-13 * (1 + np.abs(theta).max()):
            break
        if unmet > before / 10:  # sharpen only when progress is slow, as it costs accuracy
            sharpness = min(10 * sharpness, 1e10 * force.max())
        before = unmet
    return best


def _allowed(force: Array, C: float) -> tuple[Array, Array]:
    """The range of 1 − y f(x) that complementary slackness allows each example."""
    return np.where(force == 0, -math.inf, 0), np.where(force == C, math.inf, 0)


def _newton(
    A: Array, penalised: Array, theta: Array, force: Array, sharp: float, C: float
) -> Array:
    """Minimise ½|w|² plus the rounded hinges, which is piecewise quadratic in θ = (w, b)."""

    def pull(theta: Array) -> Array:
        return np.clip(force + sharp * (1 - A @ theta), 0, C)

    def slope(t: float, step: Array) -> float:
        there = theta + t * step
        return float((penalised * there - pull(there) @ A) @ step)

    for _ in range(100):
        now = pull(theta)
        bent = A[(now > 0) & (now < C)]
        hessian = np.diag(np.where(penalised, 1, 1e-9 * sharp)) + sharp * bent.T @ bent
        scale = np.sqrt(hessian.diagonal())
        downhill = (now @ A - penalised * theta) / scale
        step = lstsq(hessian / np.outer(scale, scale), downhill, lapack_driver="gelsy")[0] / scale
        if not slope(0, step) < 0:
            break
        t = brentq(slope, 0, 1, (step,), 1e-18, disp=False) if slope(1, step) > 0 else 1
        theta = theta + t * step
        if np.abs(t * step).max() <= 1e-13 * np.abs(theta).max():
            break
    return theta


def _best_bias(scores: Array, y: Array) -> float:
    """The total slack's slope in b starts at −(number of positives) and gains 1 at each corner."""
    corners, positives = np.sort(y - scores), int((y > 0).sum())
    return float(corners[positives - 1] + corners[positives]) / 2
