"""Lesson 07's exercises, against answers worked out afresh and attempts written afresh."""

from fractions import Fraction

import numpy as np
from scipy.special import softmax

from lecture_utils import experts
from lecture_utils.exercises import halving as ex


def largest(holds):
    return max(m for m in range(200) if holds(m))


def test_the_tables_by_hand():
    advice = [[1, 1, 1, 1, 0, 0], [1, 1, 0, 0, 1, 1], [1, 1, 0, 0, 1, 1]]
    run = experts.halving(advice, [1, 0, 0])
    assert ex.by_hand.check([*run.total_weight, run.mistakes])
    run = experts.halving(advice, [1, 0, 0], tie=0)
    assert "tie" in ex.by_hand.check([*run.total_weight, run.mistakes]).message

    advice = [[1, 1, 0], [1, 1, 0], [1, 0, 0]]
    for beta, right in [(1 / 3, True), (2 / 3, False)]:
        run = experts.weighted_majority(advice, [0, 0, 1], beta)
        verdict = ex.weights_by_hand.check([*beta**run.expert_mistakes, run.mistakes])
        assert verdict if right else "1 − β" in verdict.message
    assert ex.weights_by_hand.check("1/9, 1/27, 1/3, 2")


def test_the_bounds_in_whole_numbers():
    assert ex.most_mistakes.check([largest(lambda m, k=k: k * 2**m <= 1000) for k in (1, 7)])
    assert ex.rules.check(largest(lambda m: 2**m <= 3**20))
    assert ex.guarantee.check(largest(lambda m: Fraction(1, 2) ** 10 <= 64 * Fraction(3, 4) ** m))
    assert not ex.guarantee.check(38.55)


def test_writing_halving():
    def attempt(advice, outcomes, tie, lazy=False):
        pool, said = set(range(len(advice[0]))), []
        for today, y in zip(advice, outcomes, strict=True):
            share = sum(today[i] for i in pool) / len(pool)
            said.append(tie if share == 0.5 else round(share))
            if said[-1] != y or not lazy:
                pool = {i for i in pool if today[i] == y}
        return said

    check = ex.predictions.check
    assert check(attempt)
    assert "even in a round" in check(lambda *game: attempt(*game, lazy=True)).message
    assert "always go to 0" in check(lambda a, y, tie: attempt(a, y, 0)).message
    assert "today's outcome" in check(lambda a, y, tie: y).message


def test_the_cruellest_outcome():
    assert ex.opponent.check(lambda votes, said: max(set(votes), key=lambda y: y != said))
    assert "last perfect" in ex.opponent.check(lambda votes, said: not said).message
    assert not ex.opponent.check(lambda votes, said: votes.mean() < 0.5)


def test_shares():
    assert ex.weight_shares.check(lambda L, beta: softmax(L * np.log(beta)))
    raw = ex.weight_shares.check(lambda L, beta: [beta**k / sum(beta**L) for k in L])
    assert "0 by 0" in raw.message
    assert not ex.weight_shares.check(lambda L, beta: softmax(-L))
