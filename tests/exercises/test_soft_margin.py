"""Lesson 02's exercises, attempted as a student might."""

import math

import numpy as np
import pytest

from lecture_utils import svm
from lecture_utils.exercises import soft_margin as ex


def objective(target=1, floor=0):
    def attempt(w, X, y, C):
        total = sum(w**2) / 2
        for x, label in zip(X, y, strict=True):
            total += C * max(floor, target - label * np.dot(w, x))
        return total

    return attempt


def ascent(floor=0, capped=True):
    def attempt(Q, C, eta, steps):
        alpha, cap = [0] * len(Q), C if capped else math.inf
        for _ in range(steps):
            moved = [a + eta - eta * np.dot(row, alpha) for a, row in zip(alpha, Q, strict=True)]
            alpha = [min(cap, max(floor, a)) for a in moved]
        return alpha

    return attempt


def bias_from_one_point(alpha, X, y, C):
    i = next(i for i, a in enumerate(alpha) if 0 < a < C)
    return y[i] - sum(alpha * y * (X @ X[i]))


def bias_from_every_support_vector(alpha, X, y, C):
    return np.mean([y[i] - sum(alpha * y * (X @ X[i])) for i in np.flatnonzero(alpha)])


def test_right_answers_pass():
    assert ex.certificate.check(
        list(np.linalg.solve([[2, 0, -1], [0, 1, -1], [1, 1, 1]], [0, 0, 1]))
    )
    assert ex.slack.check([1 + (3 - 2), abs(3 - 2 + 1) / math.hypot(3, 4)])
    assert ex.objective.check(objective())
    assert ex.kinds.check([0 if score > 1 else 2 for score in (1.7, 0.4, -0.3)])
    assert ex.box_ascent.check(ascent())
    assert ex.bias.check(bias_from_one_point)


def test_the_threshold_is_where_w_stops_changing():
    w = [svm.fit([[0.5], [-2]], [1, -1], C=C).w[0] for C in (3.99, 4, math.inf)]
    assert w[0] < 1.999 and w[1:] == pytest.approx([2, 2])
    assert ex.threshold.check(4)


@pytest.mark.parametrize(
    ("exercise", "attempt", "words"),
    [
        (ex.certificate, "1, 2, 2", "add up to 1"),
        (
            ex.certificate,
            list(np.linalg.solve([[2, 0, 1], [0, 1, 1], [1, 1, 1]], [0, 0, 1])),
            "label",
        ),
        (ex.slack, [2, 2], "not a distance"),
        (ex.slack, "1, 1/5", "only reaches the boundary"),
        (ex.objective, objective(floor=-math.inf), "never negative"),
        (ex.objective, objective(target=0), "edge of the street"),
        (ex.kinds, [0, 0, 2], "still has slack"),
        (ex.box_ascent, ascent(capped=False), "Cap each"),
        (ex.box_ascent, ascent(floor=-math.inf), "floor"),
        (ex.threshold, 2, "That is w"),
        (ex.bias, bias_from_every_support_vector, "Leave out the points with α = C"),
    ],
)
def test_typical_mistakes_are_named(exercise, attempt, words):
    verdict = exercise.check(attempt)
    assert verdict.status == "wrong" and words in verdict.message
