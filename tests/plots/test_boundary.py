import numpy as np
import pytest
from matplotlib.lines import Line2D
from pytest import approx

from lecture_utils import datasets, plots, svm
from lecture_utils.kernels import RBF, Linear, Polynomial


def drawn(X, model, **options):
    """The vertices of the boundary and of the two margins, and the negative region."""
    _, ax = plots.figure()
    plots.plane(ax, X)
    plots.boundary(ax, model, **options)
    boundary, margins = (xy[np.isfinite(xy[:, 0])] for xy in map(Line2D.get_xydata, ax.lines))
    above = model.decision_function(options.get("scaler", np.asarray)(margins)) > 0
    assert above.any() and not above.all()
    return [boundary, margins[~above], margins[above]], ax.patches[-1].get_path()


def test_a_vertical_boundary():
    X = [[0, 0], [2, 0], [3, 1]]
    lines, negative = drawn(X, svm.fit(X, [-1, 1, 1], bias=True))
    for line, x in zip(lines, [1, 0, 2], strict=True):
        assert line[:, 0] == approx(x, abs=1e-9)
    assert list(negative.contains_points(X)) == [True, False, False]


def test_slanted_margins_pass_through_the_support_vectors():
    X = [[0, 0], [1, 2]]
    lines, _ = drawn(X, svm.fit(X, [-1, 1], bias=True))
    for line, value in zip(lines, [2.5, 0, 5], strict=True):
        assert line @ [1, 2] == approx(value, abs=1e-9)


@pytest.mark.parametrize("bias", [False, True])
@pytest.mark.parametrize(
    "kernel", [Linear(), Polynomial(3), Polynomial(3, 0.5), RBF(1), lambda X, Z: RBF(1)(X, Z)]
)
def test_lines_are_level_sets_in_the_datas_own_units(kernel, bias):
    X, y = datasets.penguins()
    scaler = datasets.Scaler.of(X)
    model = svm.fit(scaler(X), y, C=1, kernel=kernel, bias=bias)
    for line, level in zip(drawn(X, model, scaler=scaler)[0], [0, -1, 1], strict=True):
        assert model.decision_function(scaler(line)) == approx(level, abs=0.05)


def test_a_sharp_rbf_has_its_true_boundary_where_f_underflows():
    X = [[0, 0], [8, 4]]
    _, ax = plots.figure()
    plots.plane(ax, X)
    plots.boundary(ax, svm.fit(X, [-1, 1], kernel=RBF(1000)))
    boundary = ax.lines[0].get_xydata()
    assert boundary @ [2, 1] == approx(10, abs=1e-3)  # the perpendicular bisector


def test_rings_and_boxes():
    _, ax = plots.figure()
    X = [[2, 0], [-1, 0], [-0.5, 0]]  # α = (0, 3, 4) at C = 4
    plots.support_vectors(ax, svm.fit(X, [1, -1, 1], C=4))
    assert [line.get_xydata().tolist() for line in ax.lines] == [[X[1]], [X[2]]]
