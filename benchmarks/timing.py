"""One timing, and one line of the report."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Any


def seconds(function: Callable[..., object], /, *arguments: Any, **options: Any) -> float:
    """How long one call takes."""
    start = perf_counter()
    function(*arguments, **options)
    return perf_counter() - start


@dataclass(frozen=True)
class Row:
    """Two times in seconds, and the least baseline/ours that meets the target."""

    what: str
    ours: float
    baseline: float
    target: float

    def __str__(self) -> str:
        ratio = self.baseline / self.ours
        return (
            f"{self.what[:57]:58}{1000 * self.ours:7.1f} ms{1000 * self.baseline:8.1f} ms  "
            f"{_words(ratio):15}{_words(self.target)}{'' if ratio >= self.target else '  MISSED'}"
        )


def _words(ratio: float) -> str:
    return f"{ratio:.2f}x faster" if ratio >= 1 else f"{1 / ratio:.2f}x slower"
