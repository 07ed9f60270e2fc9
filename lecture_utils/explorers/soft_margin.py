"""The explorers of lesson 02. All but `held_out` keep the line through the origin."""

from ._penalty import alpha_path, held_out, penalty
from ._trespass import certificate, hinge

__all__ = ["alpha_path", "certificate", "held_out", "hinge", "penalty"]
