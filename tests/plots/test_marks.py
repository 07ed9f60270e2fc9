import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg

from lecture_utils import plots
from lecture_utils.plots import marks


def painted(draw):
    """An Axes from 0 to 10 each way, and the (x, y) of each pixel that `draw` changes."""
    figure, ax = plots.figure()
    ax.set(xlim=(0, 10), ylim=(0, 10))
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    figure.set_layout_engine("none")
    before = np.array(canvas.buffer_rgba())
    draw(ax)
    canvas.draw()
    return ax, np.argwhere((before != canvas.buffer_rgba()).any(axis=2)[::-1])[:, ::-1]


def test_a_number_is_just_above_and_to_the_right_of_its_point():
    ax, dots = painted(lambda ax: marks.numbers(ax, np.array([[5.0, 5]])))
    offsets = dots - ax.transData.transform([5, 5])
    assert len(dots) > 15 and offsets.min() > 0 and offsets.max() < 20


def test_a_point_out_of_sight_has_no_number_and_the_next_keeps_its_own():
    alone, hidden, far = (
        painted(lambda ax, X=X: marks.numbers(ax, np.array(X)))[1].tolist()
        for X in ([[5, 5]], [[10.05, 5], [5, 5]], [[99, 99], [5, 5]])
    )
    assert hidden == far != alone


def test_points_and_regions_stop_at_the_edge_of_the_axes():
    def draw(ax):
        plots.regions(ax, lambda X: X[:, 0] - X[:, 1], margins=True)
        plots.points(ax, [[10, 5], [5, 10.3], [-0.3, 5]], [1, -1, 1])

    ax, dots = painted(draw)
    assert np.abs(dots.min(axis=0) - ax.bbox.min).max() <= 1.5
    assert np.abs(dots.max(axis=0) - ax.bbox.max).max() <= 1.5


def test_a_numeral_on_the_left_is_level_with_its_place():
    ax, dots = painted(lambda ax: marks.numerals(ax, [32], np.array([[5, 5]]), left=True))
    across, up = (dots + 0.5 - ax.transData.transform([5, 5])).T
    assert across.min() > -25 and across.max() < -3 and abs(up.min() + up.max()) <= 2
