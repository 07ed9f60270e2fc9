"""Small problems with answers known in closed form."""

from math import inf, log, sqrt

import numpy as np
import pytest
from pytest import approx

from lecture_utils import kernels, svm
from lecture_utils.kernels import RBF, Linear, Polynomial

# name: X, y, options, exact values
WORKED = {
    "hard_origin_basic": (
        [[1, 2], [-3, 1], [3, 3], [-2, -2]],
        [1, -1, 1, -1],
        dict(),
        dict(
            w=[3 / 7, 2 / 7],
            alpha=[9 / 49, 4 / 49, 0, 0],
            delta=7 / sqrt(13),
            R=sqrt(18),
            objective=13 / 98,
            yf=[1, 1, 15 / 7, 10 / 7],
        ),
    ),
    "on_margin_but_alpha_zero": (
        [[3, 1], [-1, -2]],
        [1, -1],
        dict(),
        dict(w=[1 / 5, 2 / 5], alpha=[0, 1 / 5], delta=sqrt(5), yf=[1, 1], objective=1 / 10),
    ),
    "alpha_not_unique": (
        [[1, 1], [1, -1], [-1, 0]],
        [1, 1, -1],
        dict(),
        dict(
            w=[1, 0],
            delta=1,
            yf=[1, 1, 1],
            alpha_sum=1,
            alpha_min=[0, 0, 0],
            alpha_max=[1 / 2, 1 / 2, 1],
            objective=1 / 2,
        ),
    ),
    "three_ways_free_bias": (
        [[1, 1], [3, 1], [2, 3], [4, 5]],
        [-1, -1, 1, 1],
        dict(bias=True),
        dict(
            w=[0, 1],
            b=-2,
            alpha=[1 / 4, 1 / 4, 1 / 2, 0],
            delta=1,
            yf=[1, 1, 1, 3],
            objective=1 / 2,
        ),
    ),
    "three_ways_origin": (
        [[1, 1], [3, 1], [2, 3], [4, 5]],
        [-1, -1, 1, 1],
        dict(),
        dict(
            w=[-6, 5], alpha=[50, 0, 0, 11], delta=1 / sqrt(61), yf=[1, 13, 3, 1], objective=61 / 2
        ),
    ),
    "three_ways_constant_feature": (
        [[1, 1, 1], [3, 1, 1], [2, 3, 1], [4, 5, 1]],
        [-1, -1, 1, 1],
        dict(),
        dict(
            w=[-1 / 3, 7 / 6, -11 / 6],
            alpha=[10 / 3, 0, 3 / 2, 0],
            delta=sqrt(6 / 29),
            yf=[1, 5 / 3, 1, 8 / 3],
            objective=29 / 12,
        ),
    ),
    "soft_origin_C_0.1": (
        [[2], [-1], [-0.5]],
        [1, -1, 1],
        dict(C=0.1),
        dict(
            w=[1 / 4], alpha=[1 / 10, 1 / 10, 1 / 10], xi=[1 / 2, 3 / 4, 9 / 8], objective=43 / 160
        ),
    ),
    "soft_origin_C_0.5": (
        [[2], [-1], [-0.5]],
        [1, -1, 1],
        dict(C=0.5),
        dict(w=[1 / 2], alpha=[1 / 8, 1 / 2, 1 / 2], xi=[0, 1 / 2, 5 / 4], objective=1),
    ),
    "soft_origin_C_1.5": (
        [[2], [-1], [-0.5]],
        [1, -1, 1],
        dict(C=1.5),
        dict(w=[3 / 4], alpha=[0, 3 / 2, 3 / 2], xi=[0, 1 / 4, 11 / 8], objective=87 / 32),
    ),
    "soft_origin_C_4": (
        [[2], [-1], [-0.5]],
        [1, -1, 1],
        dict(C=4),
        dict(w=[1], alpha=[0, 3, 4], xi=[0, 0, 3 / 2], objective=13 / 2),
    ),
    "soft_bias_C_0.02": (
        [[0], [1], [3], [5]],
        [-1, -1, 1, 1],
        dict(C=0.02, bias=True),
        dict(
            w=[7 / 50],
            alpha=[1 / 50, 1 / 50, 1 / 50, 1 / 50],
            b_interval=[-1, 3 / 10],
            objective=351 / 5000,
        ),
    ),
    "soft_bias_C_0.1": (
        [[0], [1], [3], [5]],
        [-1, -1, 1, 1],
        dict(C=0.1, bias=True),
        dict(
            w=[2 / 5],
            alpha=[1 / 25, 1 / 10, 1 / 10, 1 / 25],
            b=-1,
            xi=[0, 2 / 5, 4 / 5, 0],
            objective=1 / 5,
        ),
    ),
    "soft_bias_C_0.25": (
        [[0], [1], [3], [5]],
        [-1, -1, 1, 1],
        dict(C=0.25, bias=True),
        dict(w=[1 / 2], alpha=[0, 1 / 4, 1 / 4, 0], b_interval=[-3 / 2, -1], objective=3 / 8),
    ),
    "soft_bias_C_1": (
        [[0], [1], [3], [5]],
        [-1, -1, 1, 1],
        dict(C=1, bias=True),
        dict(w=[1], alpha=[0, 1 / 2, 1 / 2, 0], b=-2, xi=[0, 0, 0, 0], objective=1 / 2),
    ),
    "xor_poly2": (
        [[1, 1], [-1, -1], [1, -1], [-1, 1]],
        [1, 1, -1, -1],
        dict(kernel=Polynomial(2)),
        dict(
            alpha=[1 / 8, 1 / 8, 1 / 8, 1 / 8],
            w=[0, 0, 0, 1 / sqrt(2), 0, 0],
            delta=sqrt(2),
            R=3,
            objective=1 / 4,
            f_test=[6, -1 / 2, 0],
            X_test=[[2, 3], [0.5, -1], [0, 4]],
        ),
    ),
    "xor_homogeneous2": (
        [[1, 1], [-1, -1], [1, -1], [-1, 1]],
        [1, 1, -1, -1],
        dict(kernel=Polynomial(2, offset=0)),
        dict(
            alpha_min=[0, 0, 0, 0],
            alpha_max=[1 / 4, 1 / 4, 1 / 4, 1 / 4],
            alpha_sum=1 / 2,
            delta=sqrt(2),
            R=2,
            f_test=[6, -1 / 2, 0],
            X_test=[[2, 3], [0.5, -1], [0, 4]],
        ),
    ),
    "rbf_two_points": (
        [[0], [1]],
        [1, -1],
        dict(kernel=RBF(log(2))),
        dict(
            alpha=[2, 2],
            delta=1 / 2,
            R=1,
            objective=2,
            f_test=[0, -7 / 8, 7 / 8],
            X_test=[[0.5], [2], [-1]],
        ),
    ),
    "vertical_boundary": (
        [[0, 0], [2, 0], [3, 1]],
        [-1, 1, 1],
        dict(C=inf, bias=True),
        dict(w=[1, 0], b=-1, alpha=[1 / 2, 1 / 2, 0]),
    ),
    "one_class_origin": ([[1], [3]], [1, 1], dict(C=1), dict(w=[1], alpha=[1, 0])),
    "repeated_point": (
        [[0], [0], [2]],
        [-1, -1, 1],
        dict(bias=True),
        dict(w=[1], b=-1, alpha_sum=1, alpha_min=[0, 0, 1 / 2], alpha_max=[1 / 2] * 3),
    ),
    "contradicting_copies": (
        [[-1], [0], [0], [1]],
        [-1, -1, 1, 1],
        dict(C=10, bias=True),
        dict(w=[1], b=0, alpha_min=[0, 10, 10, 0], alpha_max=[10] * 4),
    ),
    "bias_from_free_points_only": (
        [[0], [1], [3], [4], [5]],
        [-1, -1, 1, 1, -1],
        dict(C=10, bias=True),
        dict(w=[2 / 3], b=-5 / 3),
    ),
    "bias_with_no_free_point": (
        [[0], [1], [5]],
        [-1, 1, 1],
        dict(C=0.1, bias=True),
        dict(w=[0.1], b_interval=[0.5, 0.9]),
    ),
    "inner_points_support": (
        [[0], [2], [4], [6]],
        [-1, -1, 1, 1],
        dict(bias=True),
        dict(w=[1], b=-3, alpha=[0, 1 / 2, 1 / 2, 0]),
    ),
    "slanted_margins": (
        [[0, 0], [1, 2]],
        [-1, 1],
        dict(bias=True),
        dict(w=[0.4, 0.8], b=-1, delta=sqrt(5) / 2),
    ),
}


def check(found, exact):
    exact = dict(exact)
    if "b_interval" in exact:
        exact["b"] = np.mean(exact["b_interval"])
    for name in found.keys() & exact.keys():
        assert found[name] == approx(exact[name], rel=1e-9, abs=1e-9), name


def shared_values(model):
    return dict(b=model.b, delta=model.margin, xi=model.slack, objective=model.objective)


@pytest.mark.parametrize("name", WORKED)
def test_dual(name):
    X, y, options, exact = WORKED[name]
    model = svm.fit(X, y, **options)
    found = shared_values(model) | dict(
        alpha=model.alpha, alpha_sum=model.alpha.sum(), R=model.radius
    )
    found["yf"] = y * model.decision_function(X)
    found["f_test"] = model.decision_function(exact.get("X_test", X))
    if name == "xor_poly2":  # the exact w has x₁x₂ before x₁²
        found["w"] = ((model.alpha * y) @ kernels.psi(X, 2))[[0, 1, 2, 4, 3, 5]]
    elif "w" in exact:
        found["w"] = model.w
    check(found, exact)
    assert np.all(model.alpha >= np.array(exact.get("alpha_min", 0)) - 1e-12)
    assert np.all(model.alpha <= np.array(exact.get("alpha_max", inf)) + 1e-12)
    if "alpha" in exact:
        assert list(model.support) == list(np.flatnonzero(exact["alpha"]))
    assert 0 <= model.duality_gap < 1e-12


@pytest.mark.parametrize("name", [name for name in WORKED if "kernel" not in WORKED[name][2]])
def test_primal(name):
    X, y, options, exact = WORKED[name]
    model = svm.fit_primal(X, y, **options)
    check(shared_values(model) | dict(w=model.w), exact)


@pytest.mark.parametrize(
    "X, y, kernel, bias, certificate",
    [
        ([[1], [2]], [-1, 1], Linear(), False, [2 / 3, 1 / 3]),
        ([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1], Linear(), True, [1 / 4] * 4),
        ([[1, 2], [-1, -2]], [1, -1], Polynomial(2, offset=0), False, [1 / 2, 1 / 2]),
        ([[0], [1], [2]], [1, -1, 1], Linear(), True, [1 / 4, 1 / 2, 1 / 4]),
        ([[0], [1], [2]], [1, -1, 1], lambda X, Z: X @ Z.T, True, [1 / 4, 1 / 2, 1 / 4]),
        ([[0], [1], [2], [3]], [1, -1, 1, -1], Polynomial(2), False, [1 / 8, 3 / 8, 3 / 8, 1 / 8]),
        ([[-1], [0], [-0.0], [1]], [-1, -1, 1, 1], RBF(1), True, [0, 1 / 2, 1 / 2, 0]),
        ([[0, 0], [1, 1]], [1, 1], Linear(), False, [1, 0]),
    ],
)
def test_certificate_of_inseparability(X, y, kernel, bias, certificate):
    with pytest.raises(svm.NotSeparable, match="finite C") as raised:
        svm.fit(X, y, kernel=kernel, bias=bias)
    assert raised.value.weights == approx(certificate)
    if kernel == Linear():
        with pytest.raises(svm.NotSeparable):
            svm.fit_primal(X, y, bias=bias)


def test_what_is_inseparable_one_way_can_be_separable_another():
    assert svm.fit([[1], [2]], [-1, 1], bias=True).margin == approx(1 / 2)
    assert svm.fit([[1, 2], [-1, -2]], [1, -1]).margin == approx(sqrt(5))


@pytest.mark.parametrize("k", [1, 2, 3, 4])
def test_margin_and_radius_against_degree(k):
    model, q = svm.fit([[0], [1]], [1, -1], kernel=Polynomial(k)), 2**k
    assert (model.margin**2, model.radius**2) == approx(((q - 1) / (q + 3), q))


@pytest.mark.parametrize("k", [1, 3, 5])
def test_margin_and_radius_both_fall_without_the_offset(k):
    model = svm.fit([[0.5], [-0.5]], [1, -1], kernel=Polynomial(k, offset=0))
    assert (model.margin, model.radius) == approx((2.0**-k, 2.0**-k))


def test_orthonormal_points_attain_the_vc_bound():
    for bits in np.ndindex(2, 2, 2, 2):
        model = svm.fit(np.eye(4), 2 * np.array(bits) - 1)
        assert (model.radius / model.margin) ** 2 == approx(4)


def test_a_bias_splits_two_points_although_the_vc_bound_is_one():
    for y in [1, -1], [-1, 1]:
        model = svm.fit([[-1], [1]], y, bias=True)
        assert model.radius / model.margin == approx(1)


def test_the_dual_optimum_that_needs_projection():
    assert list(svm.fit([[1], [-2]], [1, -1]).alpha) == [approx(1), 0]
