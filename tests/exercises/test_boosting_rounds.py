import itertools
import math

import numpy as np

from lecture_utils import boosting
from lecture_utils.exercises import boosting_rounds as ex


def test_weighted_error():
    assert ex.weighted_error.check(lambda D, y, h: (1 - D @ (y * h)) / 2)
    assert "equally" in ex.weighted_error.check(lambda D, y, h: sum(y != h) / len(y)).message


def test_reweight_agrees_with_the_exponential_form():
    D = np.array([0.1, 0.2, 0.3, 0.4]) * np.exp(math.log(7 / 3) / 2 * np.array([1, 1, -1, -1]))
    assert ex.reweight.check(D / D.sum())
    assert not ex.reweight.check(D)


def test_best_threshold():
    def listed(x, y, D, skip=0):
        return min(D @ (g(x[:, None]) != y) for g in boosting.all_stumps(x[:, None])[skip:])

    def splits_equal_values(x, y, D):
        below = np.cumsum((D * y)[np.argsort(x, kind="stable")])
        return 0.5 - np.abs(below[-1] / 2 - below).max()

    assert ex.best_threshold.check(listed)
    assert "constant" in ex.best_threshold.check(lambda *case: listed(*case, skip=2)).message
    assert not ex.best_threshold.check(splits_equal_values)


def test_adaboost_however_ties_are_broken():
    def votes(M, D, rounds, half=0.5):
        for _ in range(rounds):
            column = max(M.T[::-1], key=lambda column: D @ column)
            error = (1 - D @ column) / 2
            assert 0 < error < 0.5
            yield half * math.log(1 / error - 1)
            D = D / np.where(column < 0, 2 * error, 2 - 2 * error)

    assert ex.adaboost.check(lambda *case: list(votes(*case)))
    assert not ex.adaboost.check(lambda *case: list(votes(*case, half=1)))


def test_rounds_needed():
    T = next(T for T in itertools.count() if 1000 * math.exp(-2 * 0.1**2 * T) < 1)
    assert ex.rounds_needed.check(T)
    assert not ex.rounds_needed.check(T + 1)


def test_edge_is_half_the_best_margin():
    X, y = [[1], [2], [3]], np.array([1, -1, 1])
    rho = boosting.max_l1_margin(np.column_stack([y * g(X) for g in boosting.all_stumps(X)])).margin
    assert ex.edge.check(rho / 2)
    assert not ex.edge.check(rho)
