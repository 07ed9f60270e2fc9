"""Exercises that check themselves. Each lesson has a module, such as `exercises.max_margin`.

Every exercise has `check(attempt)`, `hint()` and `solution()`.
"""

from ._exercise import Exercise, Verdict

__all__ = ["Exercise", "Verdict"]
