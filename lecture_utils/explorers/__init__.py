"""Live pictures. Each function returns a `View`; name it last in a cell to show it.

The explorers of one lesson are in that lesson's module, such as `explorers.max_margin`.
"""

from ._playground import playground
from ._view import View, show

__all__ = ["View", "playground", "show"]
