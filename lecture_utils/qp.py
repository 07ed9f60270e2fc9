"""The quadratic program behind the SVM's dual, solved by an active-set method.

    minimise ½ αᵀQα − Σαᵢ   subject to   0 ≤ αᵢ ≤ C   (and y·α = 0 when there is a bias)

An αᵢ strictly between its bounds is *free*; the others are *pinned*. Each round frees the pinned
αᵢ that break the KKT conditions worst, then moves the free ones towards their joint minimum,
pinning each that meets a bound. The objective falls in every round.

This module trusts its input and does not judge its answer: `svm.fit` does both.
"""

import math

import numpy as np
from scipy.linalg.blas import dtrsv
from scipy.linalg.lapack import dpotrf

from ._checks import Array

__all__: list[str] = []

EPS = float(np.finfo(float).eps)
BATCH = 24  # how many αᵢ a round frees, or half as many as are free already if that is more


def solve(Q: Array, C: float, y: Array | None, start: Array) -> tuple[Array, float]:
    """The best α, and the multiplier b of y·α = 0, from a feasible start.

    If there is no minimum (C = ∞ on inseparable data), the α returned is huge.
    """
    alpha = start.copy()
    for sweep in range(3):  # the later sweeps clear the rounding error that the first gathers
        Qa, noise = _product(Q, alpha)
        # Slack of rounding size would be multiplied by C, so aim that far beyond the margin.
        g = Qa - (1 + np.minimum(noise + 100 * EPS, 3e-5) if sweep else 1)
        _sweep(Q, C, y, alpha, g, noise)
        _tidy(Q, C, y, alpha, noise)
    return alpha, _bias(C, y, alpha, g, noise)


def _sweep(Q: Array, C: float, y: Array | None, alpha: Array, g: Array, noise: Array) -> None:
    """Improve α, and its gradient g, in place until the KKT conditions hold within `noise`."""
    sides = np.ones(len(Q)) if y is None else y
    cautious, damping = False, math.inf
    for _ in range(100 + 10 * len(Q)):
        free = (alpha > 0) & (alpha < C)
        inward = np.where(alpha == 0, 1, -1)
        excess = g + _bias(C, y, alpha, g, noise) * sides  # yᵢ f(xᵢ) − 1
        tolerance = np.abs(noise) / 4 + 16 * EPS
        violation = np.where(free, 0, -inward * excess - tolerance)
        wrong = np.flatnonzero(violation > 0)
        settled = not damping or (np.abs(excess) <= 2 * tolerance)[free].all()
        if (settled and not len(wrong)) or alpha @ noise > 1e-2 * alpha.sum():
            return  # solved, or α is so large that rounding swamps f

        # Free some that raise y·α and some that lower it, so that it can stay at 0.
        wrong = wrong[np.argsort(-violation[wrong], kind="stable")]
        raises = (inward * sides)[wrong] > 0
        batch = 1 if cautious else max(BATCH, free.sum() // 2) // 2
        free[wrong[raises][:batch]] = free[wrong[~raises][:batch]] = True
        F = np.flatnonzero(free)
        if not len(F):
            return

        # While the errors are large, the bottom of the bowl lies far outside the box. Extra
        # curvature brings it nearer, so that fewer of the α's just freed are pinned at once.
        H = Q[F[:, None], F]
        damping = 0 if cautious else max(violation.max(), 0) / (2 * C)
        H.flat[:: len(F) + 1] += damping
        change = -alpha
        alpha[F] = _descend(H, excess[F], alpha[F], C, None if y is None else y[F])
        change += alpha
        dg, dnoise = _product(Q, change)
        g += dg
        noise += dnoise
        stalled = bool(-change @ (excess + dg / 2) <= np.abs(change) @ tolerance / 100)
        if stalled and cautious:
            return
        cautious = stalled  # then try the plain method: the worst violators alone, undamped


def _descend(H: Array, g: Array, alpha: Array, C: float, y: Array | None) -> Array:
    """Walk towards the minimum of g·d + ½ dᵀHd, pinning each α that meets a bound on the way.

    With H = LLᵀ and r = Lᵀd the bowl is round. The way to its bottom is r = −L⁻¹g, and to keep
    a constraint a·d = 0 is to remove from r its part along L⁻¹a. So one factor serves all steps.
    """
    n = len(alpha)
    L = _factor(H, y)
    r = -dtrsv(L, g, lower=1)
    walls, count = np.empty((n, n)), 0  # orthonormal directions in which r may not point
    constraint, moving = y, np.ones(n)
    while True:
        if constraint is not None:
            wall = _without(walls[:count], dtrsv(L, constraint, lower=1))
            walls[count] = wall / math.sqrt(wall.dot(wall))
            count += 1
            if count == n:
                return alpha.clip(0, C)
            r = _without(walls[:count], r)
        d = dtrsv(L, r, lower=1, trans=1) * moving
        haste = np.abs(d) / (np.abs(np.where(d > 0, C - alpha, alpha)) + 1e-200)
        j = haste.argmax()  # the first to meet its bound, after 1/haste of the step
        if not haste[j] > 1:
            return (alpha + d).clip(0, C)
        alpha += d / haste[j]
        r *= 1 - 1 / haste[j]
        alpha[j], moving[j] = (C if d[j] > 0 else 0), 0
        constraint = np.zeros(n)
        constraint[j] = 1


def _without(walls: Array, v: Array) -> Array:
    """v less its parts along the rows of `walls`, removed twice, as once leaves rounding error."""
    v -= walls.dot(v).dot(walls)
    return v - walls.dot(v).dot(walls)


def _factor(H: Array, y: Array | None) -> Array:
    """The Cholesky factor of H plus a ridge of rounding size. H is overwritten.

    The ridge turns a flat direction into a very long step, which a bound then stops.
    """
    if y is not None:  # adds no curvature where y·d = 0, and some where H may have none
        sizes = np.sort(H.diagonal())
        H += np.outer((max(sizes[len(H) // 2], sizes[-1] / 1e3) or 1) * y, y)
    diagonal = H.diagonal() + 1e-30
    for ridge in 4 * EPS * 10.0 ** np.arange(9):
        np.fill_diagonal(H, diagonal * (1 + ridge))
        L, failed = dpotrf(H.T, lower=1)
        if not failed:
            return L
    raise np.linalg.LinAlgError("Q is not positive semidefinite")


def _product(Q: Array, v: Array) -> tuple[Array, Array]:
    """Qv and its likely rounding error, reading only the rows where v is not 0."""
    value, size = np.zeros(len(Q)), np.zeros(len(Q))
    used = np.flatnonzero(v)
    for start in range(0, len(used), 64):
        part = used[start : start + 64]
        rows = Q[part]
        value += v[part] @ rows
        size += v[part] @ np.abs(rows, out=rows)
    return value, EPS * size


def _bias(C: float, y: Array | None, alpha: Array, g: Array, noise: Array) -> float:
    """The b that puts the free points on the margin, or else the middle of the b's allowed."""
    if y is None:
        return 0.0
    wanted = -y * g
    free = (alpha > 0) & (alpha < C)
    if free.any():
        trust = (noise[free] + EPS) ** -2
        return float(trust @ wanted[free] / trust.sum())
    floor = (alpha == 0) == (y > 0)
    return float(wanted[floor].max() + wanted[~floor].min()) / 2


def _tidy(Q: Array, C: float, y: Array | None, alpha: Array, noise: Array) -> None:
    """Restore y·α = 0, and pin each α that only rounding error keeps off its bound."""
    room = np.minimum(alpha, C - alpha)
    if y is not None and room.any():
        j = room.argmax()
        alpha[j] = np.clip(alpha[j] - y[j] * math.fsum(y * alpha), 0, C)
    # Dust is tiny beside the other α's, and also has no effect on its own point's f.
    unseen = np.clip(100 * noise, 1e-12, 1e-8) / (Q.diagonal() + 1e-200)
    dust = np.minimum(1e-12 * alpha.max(), unseen)
    alpha[alpha < dust] = 0
    alpha[C - alpha < dust] = C
