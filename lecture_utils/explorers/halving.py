"""The games and explorers of lesson 07, the halving algorithm."""

from ._halving_bounds import step_through, thresholds, worst_case
from ._halving_games import play_adversary, play_learner
from ._halving_weights import against_chance, weights

__all__ = [
    "against_chance",
    "play_adversary",
    "play_learner",
    "step_through",
    "thresholds",
    "weights",
    "worst_case",
]
