"""How a Calculation and a Coding exercise judge an attempt."""

import math
import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecture_utils.exercises import Verdict
from lecture_utils.exercises._exercise import Calculation, Coding

pytestmark = pytest.mark.filterwarnings("error")


def calculation(answer, **more):
    return Calculation(nudge="Think.", working="\n    One.\n\n    Two.\n", answer=answer, **more)


def hinge(scores):
    return np.maximum(0, 1 - scores)


def coding(solve=hinge, **more):
    def cases():
        return [(np.array([3.0, 0.5, -1.0]),), (np.array([2.0]),), (np.array([0.0, 0.25]),)]

    return Coding(nudge="Think.", working="Clip.", solve=solve, cases=cases, **more)


@pytest.mark.parametrize(
    "attempt",
    ["3/7, 2", "(0.429, 2)", [3 / 7, 2], ("3/7", 2), [Fraction(3, 7), 2], np.array([[3 / 7], [2]])],
)
def test_any_form_of_the_answer_is_right(attempt):
    assert calculation([3 / 7, 2.0]).check(attempt) == Verdict("right")


@given(st.floats(1e-5, 1e5), st.sampled_from([-1, 1]))
def test_three_figures_are_enough_and_one_per_cent_off_is_not(size, sign):
    exercise = calculation(sign * size)
    assert exercise.check(f"{sign * size:.3g}")
    assert "close" in exercise.check(sign * size * 1.01).message


@pytest.mark.parametrize("count", [1001, np.int64(1001), np.uint16(1001)])
def test_a_count_must_be_exact(count):
    assert calculation(count).check("1001.0")
    assert not calculation(count).check(1000)


def test_the_answer_may_be_a_fraction_or_a_truth_value():
    assert calculation(Fraction(1, 3)).check(0.333)
    assert "close" in calculation(Fraction(1, 3)).check(0.33).message
    assert calculation(False).check("no") and not calculation(False).check("yes")


@pytest.mark.parametrize("attempt", [..., None, "", " ... ", [1, ...]])
def test_a_blank_is_not_attempted(attempt):
    verdict = calculation(1.0).check(attempt)
    assert verdict.status == "unattempted" and not verdict


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        ("banana", "cannot read 'banana'"),
        ("1/2sqrt(2)", "two readings"),
        (1, "is 2 numbers, with commas between, and you gave 1"),
        ([1, 5], "1 of the 2 numbers right"),
        ([math.nan, math.inf], "Check your working"),
        ([1, [2, 3]], "flat list"),
        ({1, 2}, "flat list"),
        (np.array([1 + 1j, 2]), "flat list"),
        ([10**400, 2], "flat list"),
        (len, "flat list"),
    ],
)
def test_a_wrong_attempt_is_told_why(attempt, words):
    verdict = calculation([1.0, 2.0]).check(attempt)
    assert verdict.status == "wrong" and words in verdict.message


def test_mistakes_are_named_by_value_or_by_test_but_never_override_the_answer():
    mistakes = {"same": 2.0, "two": [4, 4], "squared": 4.0, "sign": lambda given: given[0] < 0}
    exercise = calculation(2.0, mistakes=mistakes)
    assert exercise.check(2)
    assert exercise.check(4) == Verdict("wrong", "squared")
    assert exercise.check(-7) == Verdict("wrong", "sign")


def test_other_right_answers_are_accepted_and_a_test_that_breaks_says_no():
    exercise = calculation([1.0, 4.0], accepts=lambda v: math.sqrt(v[0] * v[1]) == 2)
    assert exercise.check("2, 2")
    assert exercise.check("1, -4") == Verdict("wrong", "Check your working, or ask for the hint.")


def test_a_verdict_shows_typed_text_as_text():
    html = calculation(1.0).check("<b>$x$</b>")._repr_html_()
    assert "&lt;b&gt;$x$" in html and "mathjax_ignore" in html


def test_hint_and_solution_are_markdown():
    assert calculation(1.0).hint()._repr_markdown_() == "**Hint.** Think."
    assert repr(calculation(1.0).solution()) == "**Solution.** One.\n\nTwo."
    assert "```python\ndef hinge(scores):\n    return np.max" in coding().solution()


def test_a_right_function_passes_though_it_prints_and_overwrites_its_input(capsys):
    def attempt(scores):
        print(scores)
        scores[:] = [max(0, 1 - score) for score in scores]
        return list(scores)

    assert coding().check(attempt) == Verdict("right", "It passes all 3 cases.")
    assert not capsys.readouterr().out


def test_a_wrong_function_is_shown_its_smallest_failing_input():
    assert coding().check(lambda scores: list(1 - scores)).message == (
        "The smallest input that fails is\n  scores = [2.]\n"
        "Your function returned [-1.]\nThe answer is [0.]"
    )


def test_a_mistake_is_named_only_if_it_explains_every_case():
    exercise = coding(mistakes={"no floor": lambda scores: 1 - scores})
    assert exercise.check(lambda scores: -(scores - 1)) == Verdict("wrong", "no floor")
    assert "smallest input" in exercise.check(lambda scores: -scores / 2).message


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda scores: 1 / 0, "raised ZeroDivisionError"),
        (lambda scores: sys.exit(), "raised SystemExit"),
        (lambda: 0, "raised TypeError"),
        (lambda scores: scores / 0, "returned [inf]"),
        (lambda scores: hinge(scores)[:, None], "returned [[0.]]"),
        (lambda scores: hinge(scores) + 1j, "returned [0.+1.j]"),
        (lambda scores: "none", "returned 'none'"),
        (np.zeros(3), "without calling it"),
    ],
)
def test_a_broken_function_gets_a_verdict(attempt, words):
    verdict = coding().check(attempt)
    assert verdict.status == "wrong" and words in verdict.message


def test_a_stub_is_not_attempted():
    def unwritten(scores):
        raise NotImplementedError

    for stub in (..., lambda scores: None, unwritten):
        assert coding().check(stub).status == "unattempted"


def test_a_function_may_return_several_things_or_another_right_answer():
    pair = coding(lambda scores: (scores, len(scores)))
    assert pair.check(lambda scores: [list(scores), scores.size])
    assert not pair.check(lambda scores: (scores, scores.size + 1))
    assert not pair.check(lambda scores: 0)
    bound = coding(np.max, accepts=lambda result, scores: (result >= scores).all())
    assert bound.check(lambda scores: 10)
    assert not bound.check(lambda scores: "high")
