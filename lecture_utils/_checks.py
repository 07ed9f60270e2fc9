"""Turn what a caller passes into clean float arrays, or say what is wrong with it."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def floats(values: ArrayLike, name: str) -> Array:
    """A float copy, so that integers cannot wrap round and later edits cannot reach a result."""
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is a sparse matrix. Pass {name}.toarray().")
    try:
        array = np.asanyarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length. Give each the same.") from None
    if array.dtype.kind in "cmM":
        raise ValueError(f"{name} holds {array.dtype} values. Convert them to real numbers.")
    try:
        return np.array(np.ma.filled(array.astype(float), np.nan), order="C")
    except (TypeError, ValueError, OverflowError):
        for row, cells in enumerate(np.atleast_1d(array)):
            for cell in np.ravel(cells).tolist():
                try:
                    float(cell)
                except (TypeError, ValueError, OverflowError):
                    raise ValueError(
                        f"{name} must hold real numbers, but row {row} holds {cell!r}. "
                        "Convert that value, or drop its row or column."
                    ) from None
        raise ValueError(f"{name} must be a table of numbers, with one in each cell.") from None


def matrix(values: ArrayLike, name: str = "X", columns: int | None = None) -> Array:
    """A finite matrix with one example in each row."""
    X = floats(values, name)
    if X.ndim and not len(X):
        raise ValueError(f"{name} has no rows. Give at least one example.")
    if X.ndim != 2:
        raise ValueError(
            f"{name} must be 2-D, with one example in each row, but has shape {X.shape}. Use "
            f"np.reshape({name}, (-1, 1)) for one feature, or [{name}] for one example."
        )
    if not X.shape[1]:
        raise ValueError(f"{name} has no columns. Give at least one feature.")
    if columns is not None and X.shape[1] != columns:
        raise ValueError(
            f"{name} has {X.shape[1]} columns where {columns} are expected. "
            "Give the same features, in the same order."
        )
    if not np.isfinite(X).all():
        row, column = np.argwhere(~np.isfinite(X))[0]
        found = "NaN" if np.isnan(X[row, column]) else "infinity"
        raise ValueError(
            f"{name} holds {found} in row {row}, column {column} (counting from 0). "
            "Drop that row or fill in the value."
        )
    return X


def labels(values: ArrayLike, rows: int) -> Array:
    """One label, −1 or +1, for each of `rows` examples."""
    try:
        y = np.asarray(values)
    except ValueError:
        raise ValueError("y must be a flat list, with one label for each row of X.") from None
    if y.ndim != 1:
        raise ValueError(f"y must be 1-D, but has shape {y.shape}. Flatten it with np.ravel(y).")
    if len(y) != rows:
        raise ValueError(f"X has {rows} rows but y has {len(y)} labels. Give one for each row.")
    if word := next((label for label in y.tolist() if isinstance(label, str)), None):
        raise ValueError(
            f"y must hold -1 and +1, but holds text such as {word!r}. "
            f"Convert it with y = np.where(np.asarray(y) == {word!r}, 1, -1)."
        )
    y = matrix(np.asanyarray(values)[:, None], "y")[:, 0]
    found = np.unique(y).tolist()
    if set(found) <= {-1, 1}:
        return y
    listed = " and ".join(f"{label:g}" for label in found[:5]) + " and more" * (len(found) > 5)
    cure = "2 * y - 1" if set(found) <= {0, 1} else f"np.where(y == {found[-1]:g}, 1, -1)"
    raise ValueError(f"y must hold -1 and +1, but holds {listed}. Convert it with y = {cure}.")


def examples(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """A training set."""
    X = matrix(X)
    return X, labels(y, len(X))


def whole(value: Any, name: str, least: int = 1) -> int:
    """A whole number that is at least `least`; 3.0 counts as 3."""
    if isinstance(value, bool) or not isinstance(value, Real) or not float(value).is_integer():
        raise ValueError(f"{name} must be a whole number, such as {least + 1}, not {value!r}.")
    if int(float(value)) < least:
        raise ValueError(f"{name} must be at least {least}, not {value}.")
    return int(float(value))


def positive(value: Any, name: str) -> float:
    """A finite number above 0."""
    if not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise ValueError(f"{name} must be a positive finite number, such as 1, not {value!r}.")
    return float(value)


def svm_problem(X: ArrayLike, y: ArrayLike, C: Any, bias: Any) -> tuple[Array, Array, float]:
    """The arguments that the primal and the dual solver share."""
    X, y = examples(X, y)
    few_enough(X)
    if not isinstance(C, Real) or not float(C) > 0:
        raise ValueError(
            f"C must be a positive number, not {C!r}. Try C=1, or C=math.inf for the hard margin."
        )
    if not isinstance(bias, bool | np.bool_):
        raise ValueError(f"bias must be True or False, not {bias!r}. The fit finds b itself.")
    if bias and len(np.unique(y)) == 1:
        raise ValueError(
            f"Every label is {y[0]:+g}, and a fit with a bias needs both classes. "
            "Add examples of the other class, or use bias=False."
        )
    return X, y, float(C)


def few_enough(X: Array) -> None:
    """Refuse a set whose m × m kernel matrix would not fit in Binder's memory."""
    if len(X) > 5000:
        raise ValueError(
            f"X has {len(X):,} examples, and the limit is 5,000, because the whole kernel matrix "
            "is kept in memory. Take a sample, or use scikit-learn's SVC or LinearSVC."
        )
