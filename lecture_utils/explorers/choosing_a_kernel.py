"""The explorers of lesson 04. All but `votes` take up to 200 training points in the plane."""

from ._kernel_machines import perceptron, votes
from ._overfitting import bound, degree, sharpness, validation_map

__all__ = ["bound", "degree", "perceptron", "sharpness", "validation_map", "votes"]
