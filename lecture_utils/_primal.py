"""The linear SVM's primal problem, solved with scipy and with no use of the dual's solver."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.optimize import linprog, lsq_linear, minimize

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
    unit = np.abs(X - centre).max() or 1.0
    # Row i of A, times θ = (w, b), is yᵢ f(xᵢ).
    A = y[:, None] * np.column_stack([(X - centre) / unit, np.ones((len(X), int(bias)))])
    n, price = X.shape[1], C * unit * unit
    theta = _cutting_planes(A, n, price)
    w = theta[:n] / unit
    b = float(theta[n] - w @ centre) if bias else 0.0
    slack = np.maximum(0, 1 - A @ theta)
    length = float(np.hypot.reduce(w, initial=0))
    return Primal(
        w,
        b,
        1 / length if length else math.inf,
        length**2 / 2 + (C * slack.sum() if C < math.inf else 0),
        slack,
    )


def _cutting_planes(A, n, C):
    m, d = A.shape
    P = np.r_[np.ones(n), np.zeros(d - n)]
    if C == math.inf:
        r = minimize(
            lambda t: (P * t @ t / 2, P * t),
            np.zeros(d),
            jac=True,
            method="SLSQP",
            constraints={"type": "ineq", "fun": lambda t: A @ t - 1, "jac": lambda t: A},
            options={"ftol": 1e-15, "maxiter": 1000},
        )
        return r.x
    G = np.hstack([A, np.eye(m)])
    P = np.r_[P, np.zeros(m)]
    q = np.r_[np.zeros(d), np.full(m, C)]
    return minimize(
        lambda t: (P * t @ t / 2 + q @ t, P * t + q),
        np.r_[np.zeros(d), np.ones(m)],
        jac=True,
        method="SLSQP",
        bounds=[(None, None)] * d + [(0, None)] * m,
        constraints={"type": "ineq", "fun": lambda t: G @ t - 1, "jac": lambda t: G},
        options={"ftol": 1e-15, "maxiter": 1000},
    ).x[:d]
