"""The explorers of lesson 03. Those that take data take up to 200 points in the plane."""

from ._feature_maps import conic, lift, two_routes
from ._kernel_functions import cost, mercer, series

__all__ = ["conic", "cost", "lift", "mercer", "series", "two_routes"]
