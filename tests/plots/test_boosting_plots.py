import numpy as np
import pytest
from matplotlib.patches import PathPatch

from lecture_utils import boosting, datasets, plots
from lecture_utils.plots import _boosting_rounds, _boosting_vs_svm


def test_a_vote_is_shaded_as_it_would_be_point_by_point():
    X, y = datasets.disc(60)
    run, (_, axes) = boosting.adaboost(X, y, 25), plots.figure(2)
    for ax in axes:
        plots.plane(ax, X)
    _boosting_rounds.stump_regions(axes[0], run.decision_function)
    plots.regions(axes[1], run.predict)
    fast, slow = (
        [p.get_path().vertices for p in ax.patches if type(p) is PathPatch] for ax in axes
    )
    assert fast and np.allclose(fast, slow)


@pytest.mark.parametrize("u, inside", [((0.9, 0.2), True), ((0.4, 0), False), ((0.9, 0.5), False)])
def test_the_shaded_weights_are_those_with_enough_margin(u, inside):
    _, ax = plots.figure()
    ax.set(xlim=(-1, 1), ylim=(-1, 1))
    _boosting_vs_svm.at_least(ax, np.array([[1, 0], [1, -1]]), 0.5, plots.GREEN)
    assert ax.patches[0].get_path().contains_point(u) == inside


def test_the_cumulative_curve_steps_up_at_each_margin():
    _, ax = plots.figure()
    _boosting_vs_svm.cumulative(ax, np.array([0.5, -0.25]))
    assert ax.lines[0].get_xydata().tolist() == [[-1, 0], [-0.25, 0.5], [0.5, 1], [1, 1]]
    assert ax.lines[0].get_drawstyle() == "steps-post"
