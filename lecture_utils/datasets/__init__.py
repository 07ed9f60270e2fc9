"""Data for the lessons: seeded toy sets, bundled real sets, and scaling."""

from ._real import penguins, prices, spambase
from ._scaling import Scaler, standardise
from ._toy import blobs, checkerboard, disc, moons

__all__ = [
    "Scaler",
    "blobs",
    "checkerboard",
    "disc",
    "moons",
    "penguins",
    "prices",
    "spambase",
    "standardise",
]
