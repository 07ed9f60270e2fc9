"""The explorers of lesson 01. All but `three_ways` keep the line through the origin."""

from ._dragging import drag_points
from ._duality import ascent, lagrangian
from ._lines import shatter, stretch, three_ways, turn

__all__ = ["ascent", "drag_points", "lagrangian", "shatter", "stretch", "three_ways", "turn"]
