"""The check of the data given to explorers that draw it in the plane."""

from numpy.typing import ArrayLike

from .. import _checks
from .._checks import Array


def planar(X: ArrayLike, y: ArrayLike, most: int = 200) -> tuple[Array, Array]:
    """At most `most` labelled points in the plane, of both classes."""
    X, y = _checks.examples(X, y)
    if X.shape[1] != 2:
        raise ValueError(
            f"This explorer draws two features, but X has {X.shape[1]}. "
            "Choose two columns, as in X[:, [0, 1]]."
        )
    if len(X) > most:
        raise ValueError(f"This explorer takes up to {most:,} points, not {len(X):,}. Sample them.")
    if (y == y[0]).all():
        raise ValueError("This explorer needs both classes, but y holds only one. Add the other.")
    if not 1e-3 <= abs(X).max() <= 1e3:
        raise ValueError(
            "This explorer's controls suit features of about size 1. "
            "Rescale them with datasets.standardise(X)."
        )
    return X, y
