import numpy as np
import pytest
from pytest import approx
from sklearn.preprocessing import StandardScaler

from lecture_utils import datasets, svm


def test_sizes_are_the_published_ones():
    X, y = datasets.penguins()
    assert X.shape == (219, 2) and (y > 0).sum() == 68
    X, y, names = datasets.spambase()
    assert X.shape == (4601, 57) and (y > 0).sum() == 1813 and names[51] == "% '!'"
    assert [len(column) for column in datasets.prices()] == [1047, 1047]


def test_standardised_gentoos_separate_only_with_a_bias():
    X, y = datasets.penguins("Gentoo", None, ["bill depth (mm)", "body mass (g)"])
    X = datasets.standardise(X)
    assert np.array_equal(svm.fit(X, y, bias=True).predict(X), y)
    with pytest.raises(svm.NotSeparable):
        svm.fit(X, y)


def test_unknown_penguins_are_refused_with_the_choices():
    with pytest.raises(ValueError, match="Gentoo"):
        datasets.penguins("Emperor")
    with pytest.raises(ValueError, match="body mass"):
        datasets.penguins(features=["height"])


@pytest.mark.parametrize(
    "make", [datasets.blobs, datasets.moons, datasets.disc, datasets.checkerboard]
)
def test_toy_sets_are_seeded(make):
    (X, y), (again, _), (other, _) = make(31, seed=1), make(31, seed=1), make(31, seed=2)
    assert X.shape == (31, 2) and set(y) == {-1, 1}
    assert np.array_equal(X, again) and not np.array_equal(X, other)


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_standardise(scale):
    X, _ = datasets.penguins()
    assert datasets.standardise(X * scale) == approx(StandardScaler().fit_transform(X))


def test_a_constant_column_becomes_zero():
    X = datasets.standardise([[1, 0.1], [3, 0.1]])
    model = svm.fit(X, [-1, 1], bias=True)
    assert [*X.ravel(), *model.w, model.b] == approx([-1, 0, 1, 0, 1, 0, 0])
