"""The one exercise mechanism: a check that names the mistake, a hint and a worked solution."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from html import escape
from io import StringIO
from textwrap import dedent
from typing import Any, Literal

import numpy as np

from .._checks import Array
from . import _numbers

_LOOKS = {
    "right": ("✓ Right.", "#009E73"),
    "wrong": ("✗ Not yet.", "#D55E00"),
    "unattempted": ("○ Not attempted.", "#767676"),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a check found. It is true only if the attempt is right."""

    status: Literal["right", "wrong", "unattempted"]
    message: str = ""

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{_LOOKS[self.status][0]} {self.message}".strip()

    def _repr_html_(self) -> str:
        heading, colour = _LOOKS[self.status]
        return (
            f'<div class="mathjax_ignore tex2jax_ignore" style="border-left: 4px solid {colour}; '
            f'padding: 2px 10px; white-space: pre-wrap"><b>{heading}</b> '
            f"{escape(self.message)}</div>"
        )


class Prose(str):
    """Markdown that a notebook shows typeset."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return str(self)


_UNATTEMPTED = Verdict(
    "unattempted", "Replace the ... and run the cell. Stuck? Try .hint(), then .solution()."
)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Exercise(ABC):
    """A question with a check, a hint and a worked solution."""

    nudge: str
    working: str

    @abstractmethod
    def check(self, attempt: Any) -> Verdict:
        """Judge an attempt. This never raises, so Run All carries on."""

    def hint(self) -> Prose:
        """A nudge that does not give the answer away."""
        return Prose(f"**Hint.** {dedent(self.nudge).strip()}")

    def solution(self) -> Prose:
        """The answer, with its steps."""
        return Prose(f"**Solution.** {dedent(self.working).strip()}")

    def __repr__(self) -> str:
        return "<An exercise: call .check(attempt), .hint() or .solution()>"


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Calculation(Exercise):
    """The attempt is a number or a list of numbers, given as such or as text like "3/7, 2/7".

    Three significant figures are enough, except where the answer is of type int or bool.
    """

    answer: Any
    # message → the value that the mistake gives, or a test of the attempt if it gives many
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    accepts: Callable[[Any], bool] | None = None  # for questions with several right answers

    def check(self, attempt: Any) -> Verdict:
        if _blank(attempt):
            return _UNATTEMPTED
        try:
            given = _floats(_read(attempt)).ravel()
        except _numbers.Unreadable as error:
            return Verdict("wrong", str(error))
        except (TypeError, ValueError, OverflowError):
            return Verdict("wrong", "Give a number, or a flat list of numbers.")
        wanted = np.size(self.answer)
        if given.size != wanted:
            needed = "one number" if wanted == 1 else f"{wanted} numbers, with commas between"
            return Verdict("wrong", f"The answer is {needed}, and you gave {given.size}.")
        right = _matches(given, self.answer)
        if right.all() or (self.accepts and _passes(self.accepts, given)):
            return Verdict("right")
        for message, mistake in self.mistakes.items():
            if _is_mistake(given, mistake):
                return Verdict("wrong", message)
        if _inexact(self.answer) and _matches(given, self.answer, within=0.04).all():
            return Verdict("wrong", "That is close. Give it exactly, or to three figures.")
        # Where several answers are right, a count against just one of them would mislead.
        counted = right.any() and not self.accepts
        partly = f"You have {right.sum()} of the {wanted} numbers right. " if counted else ""
        return Verdict("wrong", f"{partly}Check your working, or ask for the hint.")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Coding(Exercise):
    """The attempt is a function, which must agree with `solve` on every case.

    `solve` is shown as the solution, so it may use only names that the notebook has too.
    """

    solve: Callable[..., Any]
    cases: Callable[[], Iterable[tuple[Any, ...]]]  # the arguments of each call
    mistakes: Mapping[str, Callable[..., Any]] = field(default_factory=dict)  # message → function
    accepts: Callable[..., bool] | None = None  # (result, *arguments), if several are right

    def check(self, attempt: Any) -> Verdict:
        if _blank(attempt):
            return _UNATTEMPTED
        if not callable(attempt):
            return Verdict("wrong", "Pass the function itself, without calling it.")
        cases = sorted(self.cases(), key=lambda case: sum(map(np.size, case)))
        results = [_run(attempt, case) for case in cases]
        if all(map(_blank, results)):
            return Verdict("unattempted", f"It returns nothing yet. {_UNATTEMPTED.message}")
        for case, result in zip(cases, results, strict=True):
            wanted = _run(self.solve, case)
            if not (_same(result, wanted) or self.accepts and _passes(self.accepts, result, *case)):
                return Verdict("wrong", self._diagnose(cases, results, case, result, wanted))
        return Verdict("right", f"It passes all {len(cases)} cases.")

    def solution(self) -> Prose:
        return Prose(f"{super().solution()}\n\n```python\n{inspect.getsource(self.solve)}```")

    def _diagnose(
        self, cases: list[Any], results: list[Any], case: Any, got: Any, wanted: Any
    ) -> str:
        for message, mistake in self.mistakes.items():
            if all(_same(r, _run(mistake, c)) for c, r in zip(cases, results, strict=True)):
                return message
        names = inspect.signature(self.solve).parameters
        inputs = "".join(f"\n  {n} = {_shown(v)}" for n, v in zip(names, case, strict=False))
        did = "raised" if isinstance(got, BaseException) else "returned"
        return (
            f"The smallest input that fails is{inputs}\n"
            f"Your function {did} {_shown(got)}\nThe answer is {_shown(wanted)}"
        )


def _blank(attempt: Any) -> bool:
    if isinstance(attempt, list | tuple):
        return any(item is ... for item in attempt)
    if isinstance(attempt, str):
        return attempt.strip() in ("", "...")
    return attempt is ... or attempt is None or isinstance(attempt, NotImplementedError)


def _read(attempt: Any) -> Any:
    if isinstance(attempt, list | tuple):
        return [_read(item) for item in attempt]
    return _numbers.read(attempt) if isinstance(attempt, str) else attempt


def _inexact(value: Any) -> bool:
    return np.asarray(value).dtype.kind not in "biu"


def _floats(value: Any) -> Array:
    if np.iscomplexobj(value):  # numpy would drop the imaginary part
        raise TypeError
    return np.asarray(value, dtype=float)


def _matches(given: Array, value: Any, within: float = 5e-3) -> Any:
    """Which numbers agree. Rounding to three figures moves a number by at most 0.5%."""
    return np.isclose(given, _floats(value).ravel(), within * _inexact(value), 1e-9)


def _is_mistake(given: Array, mistake: Any) -> bool:
    if callable(mistake):
        return _passes(mistake, given)
    return np.size(mistake) == given.size and _matches(given, mistake).all()


def _passes(test: Callable[..., Any], *arguments: Any) -> bool:
    """Whether a test says yes. One that a strange attempt breaks says no."""
    return _same(_run(test, arguments), True)


def _run(function: Callable[..., Any], case: tuple[Any, ...]) -> Any:
    """The result, or the exception, of a call on a copy of the case."""
    try:
        with np.errstate(all="ignore"), redirect_stdout(StringIO()):
            return function(*deepcopy(case))
    except (Exception, SystemExit) as error:
        return error


def _same(got: Any, wanted: Any) -> bool:
    if isinstance(wanted, tuple):
        parts = isinstance(got, tuple | list | np.ndarray) and np.iterable(got)
        return parts and len(got) == len(wanted) and all(map(_same, got, wanted))
    try:
        rtol = 1e-6 * _inexact(wanted)
        a, b = _floats(got), _floats(wanted)
    except (TypeError, ValueError, OverflowError):
        return False
    return got is not None and a.shape == b.shape and np.allclose(a, b, rtol, 1e-9, equal_nan=True)


def _shown(value: Any) -> str:
    if isinstance(value, BaseException):
        return f"{type(value).__name__}: {value}"
    if isinstance(value, tuple):
        return f"({', '.join(map(_shown, value))})"
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value[:60]))}{', ...' * (len(value) > 60)}]"
    if isinstance(value, np.ndarray | np.generic | float):
        text = np.array2string(np.asarray(value), precision=7, separator=", ", threshold=60)
        return " ".join(text.split())
    return str(getattr(value, "__name__", repr(value)))[:500]
