"""Drawing with matplotlib. Each function takes an Axes and a result, and fits no model."""

from ._boundary import boundary, support_vectors
from ._plane import key, plane, points, regions
from ._style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, figure

__all__ = [
    "BLUE",
    "GREEN",
    "GREY",
    "INK",
    "ORANGE",
    "PURPLE",
    "RED",
    "boundary",
    "figure",
    "key",
    "plane",
    "points",
    "regions",
    "support_vectors",
]
