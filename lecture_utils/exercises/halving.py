"""The exercises of lesson 07, the halving algorithm."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from ._exercise import Calculation, Coding

__all__ = [
    "by_hand",
    "guarantee",
    "most_mistakes",
    "opponent",
    "predictions",
    "rules",
    "weight_shares",
    "weights_by_hand",
]

by_hand = Calculation(
    nudge="Each day, count the votes of the survivors only. Then cross out every survivor who was "
    "wrong, whatever the learner said.",
    working="""
        - Day 1: the vote is 4 to 2 for up, which is right. E and F leave all the same, so $W = 4$.
        - Day 2: A and B say up, C and D down. The tie goes to up, which is wrong. $W = 2$.
        - Day 3: C and D both say down, which is right. Nobody leaves, so $W = 2$.

        That is one mistake, and the answer is 4, 2, 2, 1.
    """,
    answer=[4, 2, 2, 1],
    mistakes={
        "Wrong experts leave even on a day when the learner is right.": [6, 2, 2, 1],
        "The survivors are right. On day 2 the vote is level, and a tie goes to up.": [4, 2, 2, 0],
        "The survivors are right, but only they may vote. Look again at day 3.": [4, 2, 2, 2],
        "Count the survivors after each day's outcome, not before it.": [6, 4, 2, 1],
    },
)


def halving_predictions(advice: np.ndarray, outcomes: np.ndarray, tie: int) -> list[int]:
    alive = np.ones(advice.shape[1], dtype=bool)
    predictions = []
    for row, y in zip(advice, outcomes, strict=True):
        up, down = np.sum(row[alive] == 1), np.sum(row[alive] == 0)
        predictions.append(tie if up == down else int(up > down))
        alive &= row == y
    return predictions


def _flawed_halving(flaw: str, advice: np.ndarray, outcomes: np.ndarray, tie: int) -> list[int]:
    alive, said = np.ones(advice.shape[1], dtype=bool), []
    for row, y in zip(advice, outcomes, strict=True):
        if flaw == "peeks":
            alive &= row == y
        lead = np.sum(2 * row[alive] - 1)
        said.append(int(lead > 0) if lead else {"ties up": 1, "ties down": 0}.get(flaw, tie))
        if flaw == "forgives":
            alive = row == y
        elif flaw != "keeps all" and (flaw != "lazy" or said[-1] != y):
            alive &= row == y
    return said


def _games() -> Iterator[tuple[Any, ...]]:
    rng = np.random.default_rng(7)
    for T, N in [(1, 2), (2, 3), (2, 4), (3, 5), (4, 8), (5, 12), (6, 20), (8, 40), (9, 64)]:
        advice, outcomes = rng.integers(2, size=(T, N)), rng.integers(2, size=T)
        advice[:, rng.integers(N)] = outcomes
        yield from [(advice, outcomes, 0), (advice, outcomes, 1)]


predictions = Coding(
    nudge="Keep a boolean array `alive`, with an entry for each expert. In each round, predict "
    "from `row[alive]` first, and only then look at the outcome.",
    working="The order inside the loop is the protocol: vote, predict, and then learn the outcome.",
    solve=halving_predictions,
    cases=_games,
    mistakes={
        message: partial(_flawed_halving, flaw)
        for flaw, message in {
            "peeks": "You drop today's wrong experts before the vote, which uses today's outcome.",
            "lazy": "Wrong experts must leave even in a round where the learner is right.",
            "keeps all": "Every expert votes in every round. Only the survivors should.",
            "forgives": "An expert who has left must stay out. Yours return after one good day.",
            "ties up": "Your ties always go to 1. They should go to the argument tie.",
            "ties down": "Your ties always go to 0. They should go to the argument tie.",
        }.items()
    },
)

most_mistakes = Calculation(
    nudge=r"The proof traps $W$ between a floor and the ceiling $N/2^m$. Which of the two changes "
    "when more experts are perfect?",
    working=r"""
        With one perfect expert, $2^m \le 1000$. As $2^9 = 512$ and $2^{10} = 1024$, $m \le 9$.

        With seven, $7 \le W \le 1000/2^m$, so $2^m \le 142.9$ and $m \le 7$.
    """,
    answer=[9, 7],
    mistakes={
        "Round down: 10 mistakes would need 1,024 experts.": [10, 8],
        "The first is right. With seven perfect experts, W never falls below 7.": [9, 9],
        "That used the natural logarithm. lg is the logarithm to base 2.": [6, 4],
        "The first is right. For the second, divide 1,000 by 7 before you round.": [9, 6],
    },
)


def cruellest_outcome(votes: np.ndarray, prediction: int) -> int:
    opposite = 1 - prediction
    return opposite if np.any(votes == opposite) else prediction


def _mornings() -> Iterator[tuple[Any, ...]]:
    for votes in [[0], [1], [0, 1], [1, 1], [0, 0, 0], [1, 0, 1], [0, 0, 1], [1, 0, 0, 0, 0]]:
        yield from [(np.array(votes), 0), (np.array(votes), 1)]


opponent = Coding(
    nudge="You would like to contradict the learner. When would that break your promise?",
    working="Contradict the learner whenever some survivor does too. If none does, the learner has "
    "followed a unanimous vote, and contradicting it would leave no perfect expert.",
    solve=cruellest_outcome,
    cases=_mornings,
    mistakes={
        "Always contradicting the learner can remove the last perfect expert.": (
            lambda votes, prediction: 1 - prediction
        ),
        "A unanimous vote protects only a learner who follows it. This one may not.": (
            lambda votes, prediction: 1 - prediction if np.ptp(votes) else prediction
        ),
    },
)

rules = Calculation(
    nudge="Count the rules first. How many choices does a rule make about each feature?",
    working=r"""
        Each feature is required, forbidden or ignored, so there are $N = 3^{20}$ rules, about 3.5
        billion. Then $\lg N = 20 \lg 3 = 31.7$, so there are at most 31 mistakes. The bound is
        small, but the work is not: halving would have to poll billions of rules.
    """,
    answer=31,
    mistakes={
        "Round lg N down: the number of mistakes is whole, and at most lg N.": 32,
        "Each feature gives a rule three choices, not two.": 20,
        "The choices for different features multiply: there are more than 3 × 20 rules.": 5,
        "That is the number of rules. How many mistakes can halving make with so many?": 3**20,
    },
)

weights_by_hand = Calculation(
    nudge="An expert's weight depends only on how many mistakes it has made so far. For each day's "
    "vote, use the weights from before that day's outcome.",
    working=r"""
        | Day | Weights of A, B, C | For up | For down | Learner | Outcome |
        |--|--|--|--|--|--|
        | 1 | 1, 1, 1 | 2 | 1 | up | down |
        | 2 | 1/3, 1/3, 1 | 2/3 | 1 | down | down |
        | 3 | 1/9, 1/9, 1 | 1/9 | 10/9 | down | up |

        B and C are wrong on day 3, so the final weights are 1/9, 1/27 and 1/3. The learner made 2
        mistakes.
    """,
    answer=[1 / 9, 1 / 27, 1 / 3, 2.0],
    mistakes={
        "Wrong experts lose weight even when the learner is right.": [1 / 3, 1 / 9, 1 / 3, 2.0],
        "The weights are right. On day 2, C outweighs A and B.": [1 / 9, 1 / 27, 1 / 3, 3.0],
        "Multiply a wrong expert's weight by β, not by 1 − β.": [4 / 9, 8 / 27, 2 / 3, 3.0],
        "Those are shares of the total. Give the weights.": [3 / 13, 1 / 13, 9 / 13, 2.0],
    },
)

guarantee = Calculation(
    nudge=r"A ratio of logarithms is the same in any base, and base 2 suits $\beta = 1/2$.",
    working=r"""
        In base 2, $m \le (10 \lg 2 + \lg 64) / \lg(4/3) = 16 / 0.415 = 38.55$. Mistakes are
        whole, so there are at most 38.
    """,
    answer=38,
    mistakes={
        "The bound is 38.55, and the number of mistakes is whole, so round down.": 39,
        "A mistake is only sure to shrink W to 3/4 of its size, not to 1/2.": 16,
        "You have left out the term in N, the price of finding the best expert.": 24,
        "You have left out the best expert's own mistakes.": 14,
    },
)


def shares(mistakes: np.ndarray, beta: float) -> np.ndarray:
    weights = beta ** (mistakes - mistakes.min())
    return weights / weights.sum()


def _records() -> Iterator[tuple[Any, ...]]:
    for mistakes in [[0, 1], [2, 0, 1], [3, 3, 4, 7], [5001, 5000, 5002], [40_000, 9, 9, 11]]:
        yield from [(np.array(mistakes), 0.5), (np.array(mistakes), 0.2)]


weight_shares = Coding(
    nudge="Dividing every weight by the same number changes no share. Choose that number so that "
    "the largest weight becomes 1, and do it before you take any power.",
    working=r"Divide each $\beta^{L_i}$ by $\beta^{L^*}$, to get $\beta^{L_i - L^*}$. The leader "
    "then weighs 1, so the total is at least 1, and whatever underflows had no share to speak of.",
    solve=shares,
    cases=_records,
    mistakes={
        "Right on paper, but 0.5 ** 5000 is 0 in floating point, so you divide 0 by 0.": (
            lambda L, beta: beta**L / np.sum(beta**L)
        ),
        "Those are the raw weights. Shares add up to 1.": lambda L, beta: beta**L,
        "The weights no longer underflow. Now divide by their total.": (
            lambda L, beta: beta ** (L - L.min())
        ),
    },
)
