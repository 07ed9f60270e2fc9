"""The explorers of lesson 08: SVMs and AdaBoost on a table of your own."""

import os
from collections.abc import Sequence

import pandas as pd

from ..datasets import PENGUINS_CSV
from ..datasets._columns import rank
from ._comparison import Comparison
from ._opener import Opener
from ._workbench import Workbench

__all__ = ["compare", "workbench"]


def workbench(
    data: str | os.PathLike[str] | pd.DataFrame = PENGUINS_CSV,
    label: str | None = None,
    features: Sequence[str] | None = None,
    positive: object = None,
    *,
    sep: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Workbench:
    """The playground on two columns of a CSV file or a DataFrame, with a test set held back.

    The arguments are those of `datasets.read_csv`, with two `features`, and only set where the
    controls start. Those are upload, path, sep, decimal, encoding, label, positive, across, up,
    test, and the playground's own. The picture shows up to 300 training rows, and the SVM is fitted
    to them once they are standardised. What is wrong with a file is shown under the picture.
    """
    if not isinstance(data, str | os.PathLike | pd.DataFrame):
        raise ValueError(
            f"data must be a file's path or a DataFrame, not a {type(data).__name__}. "
            "For arrays, use pd.DataFrame(X).assign(label=y)."
        )
    if features is not None and (isinstance(features, str) or len(features) != 2):
        raise ValueError(f"features must be a list of the two columns to draw, not {features!r}.")
    opener = Opener(data, label, {"sep": sep, "decimal": decimal, "encoding": encoding})
    bench = Workbench(opener)
    if table := opener.table:
        try:
            with bench._changing():
                if label is not None:
                    bench.set(label=table.column(label).name)
                if positive is not None:
                    classes = {rank(name): name for name in bench.controls["positive"].options}
                    bench.set(positive=classes.get(rank(positive), positive))
                if features is not None:
                    across, up = map(table.column, features)
                    across.numbers(), up.numbers()  # which say what is wrong with a column
                    bench.set(across=across.name, up=up.name)
        except ValueError:
            bench.close()
            raise
    return bench


def compare(
    bench: Workbench, features: Sequence[str] | None = None, *, balanced: bool = False
) -> Comparison:
    """Cross-validated SVMs, AdaBoost and the majority class, on the workbench's present table.

    It uses the workbench's label and test set, and by default every column of numbers. With
    `balanced`, the SVMs give the two classes equal total weight and are chosen by balanced error.
    At most 1,000 training rows and 5,000 test rows are used, and fewer if there are hundreds of
    features. The result's `model` is the SVM with the least cross-validated error, as a
    scikit-learn pipeline, and its `code` is Python that fits the same SVM to all of the rows.
    """
    if not isinstance(bench, Workbench):
        raise ValueError("compare takes a workbench, as in compare(workbench('my.csv')).")
    return Comparison(bench._study(), features, bool(balanced))
