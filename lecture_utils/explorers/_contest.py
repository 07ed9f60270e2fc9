"""Cross-validate SVMs and AdaBoost on a training set, in a bounded time."""

import math
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import ParameterGrid, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from .. import boosting
from .._checks import Array

ROUNDS = 100
STEPS = 50_000  # LIBSVM can need millions at a large C or k, so it is stopped here

_PENALTIES = [0.01, 0.1, 1, 10, 100]


@dataclass(frozen=True)
class Entry:
    """The best model of one family, refitted to all of the training rows."""

    name: str
    settings: str
    score: float  # its cross-validated error
    model: Any
    options: dict[str, Any] | None = None  # SVC's arguments


@dataclass(frozen=True)
class Contest:
    """An entry for each family with a setting that could be fitted, simplest first."""

    entries: list[Entry]
    folds: int
    tried: int  # SVM settings
    abandoned: int


@dataclass(frozen=True)
class Majority:
    """Always answers `answer`."""

    answer: int

    @classmethod
    def of(cls, y: Array) -> "Majority":
        return cls(1 if y.sum() >= 0 else -1)

    def predict(self, X: Array) -> Array:
        return np.full(len(X), self.answer)


def error(y: Array, guess: Array, balanced: bool) -> float:
    """The share of mistakes, or if balanced, the mean of each class's own share."""
    wrong = guess != y
    return float((wrong[y > 0].mean() + wrong[y < 0].mean()) / 2 if balanced else wrong.mean())


def contest(X: Array, y: Array, balanced: bool, report: Callable[[float], None]) -> Contest:
    """`report` is told what share of the work is done. Each class needs two rows or more."""
    grid = _grid(X.shape[1], balanced)
    count = int(min(5, (y > 0).sum(), (y < 0).sum()))
    folds = StratifiedKFold(count, shuffle=True, random_state=0).split(X, y)
    # Each row's answer, from the fold that held it out.
    guesses = {i: np.zeros(len(y)) for i in range(len(grid))}
    boosted = np.zeros(len(y))
    for done, (fit, held) in enumerate(folds):
        Z = StandardScaler().fit(X[fit]).transform(X)
        for i, K in _kernel_matrices(Z, fit, grid):
            if i in guesses:
                options = grid[i] | {"kernel": "precomputed"}
                if np.isfinite(K).all() and _converges(svc := SVC(**options), K[fit], y[fit]):
                    guesses[i][held] = svc.predict(K[held])
                else:
                    del guesses[i]
            report((done + i / len(grid)) / (count + 0.5))
        boosted[held] = boosting.adaboost(X[fit], y[fit], ROUNDS).predict(X[held])

    majority, run = Majority.of(y), boosting.adaboost(X, y, ROUNDS)
    entries = [Entry("majority class", "", error(y, majority.predict(X), balanced), majority)]
    scores = {i: error(y, guess, balanced) for i, guess in guesses.items()}
    for kernel, name in {"linear": "linear", "poly": "polynomial", "rbf": "RBF"}.items():
        family = [i for i in scores if grid[i]["kernel"] == kernel]
        if family:
            best = min(family, key=scores.__getitem__)
            model = make_pipeline(StandardScaler(), SVC(**grid[best], max_iter=20 * STEPS))
            entry = _settings(grid[best]), scores[best], model.fit(X, y), grid[best]
            entries.append(Entry(f"{name} SVM", *entry))
    rounds = f"rounds: {len(run.stumps)}"
    entries.append(Entry("AdaBoost", rounds, error(y, boosted, balanced), run))
    return Contest(entries, count, len(grid), len(grid) - len(scores))


def _grid(n: int, balanced: bool) -> list[dict[str, Any]]:
    """SVC's arguments for every candidate. Standardised rows are about √(2n) apart, so c ~ 1/n."""
    kernels = [
        {"kernel": ["linear"]},
        {"kernel": ["poly"], "degree": [2, 3, 4], "gamma": [1], "coef0": [1]},
        {"kernel": ["rbf"], "gamma": [float(f"{c / n:.1g}") for c in (0.1, 0.3, 1, 3, 10)]},
    ]
    weights = {"class_weight": "balanced"} if balanced else {}
    return [kernel | {"C": C} | weights for kernel in ParameterGrid(kernels) for C in _PENALTIES]


def _kernel_matrices(Z: Array, fit: Any, grid: list[dict[str, Any]]) -> Iterator[tuple[int, Array]]:
    """K(every row, the rows to fit) for each candidate.

    All come from one product of matrices, so that LIBSVM's time does not grow with the features.
    """
    with np.errstate(all="ignore"):
        dots, squares = Z @ Z[fit].T, (Z * Z).sum(axis=1)
    for i, options in enumerate(grid):
        if options["C"] == _PENALTIES[0]:
            with np.errstate(all="ignore"):
                if options["kernel"] == "rbf":
                    K = np.exp(-options["gamma"] * (squares[:, None] - 2 * dots + squares[fit]))
                elif options["kernel"] == "poly":
                    K = math.prod([1 + dots] * options["degree"])
                else:
                    K = dots
        yield i, K


def _converges(svc: SVC, K: Array, y: Array) -> bool:
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return bool(svc.set_params(max_iter=STEPS).fit(K, y).fit_status_ == 0)


def _settings(options: dict[str, Any]) -> str:
    own = {"poly": f", k = {options.get('degree')}", "rbf": f", c = {options.get('gamma')}"}
    return f"C = {options['C']}{own.get(options['kernel'], '')}"
