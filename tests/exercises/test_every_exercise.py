"""What holds for each exercise of each lesson."""

import importlib
import math
import pkgutil
import re

import numpy as np
import pytest

from lecture_utils import boosting, exercises, experts, kernels, svm
from lecture_utils.exercises._exercise import Calculation, Coding
from tools import course

MODULES = {
    name: importlib.import_module(f"{exercises.__name__}.{name}")
    for _, name, _ in pkgutil.iter_modules(exercises.__path__)
    if not name.startswith("_") and name != "drills"
}
EXERCISES = {
    f"{lesson}.{name}": value
    for lesson, module in MODULES.items()
    for name, value in vars(module).items()
    if isinstance(value, exercises.Exercise)
}
every_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


@every_exercise
def test_the_solution_as_shown_passes(exercise):
    if isinstance(exercise, Calculation):
        assert exercise.check(exercise.answer)
        return
    names = dict(np=np, math=math, svm=svm, kernels=kernels, boosting=boosting, experts=experts)
    exec(re.findall(r"```python\n(.*?)```", exercise.solution(), re.DOTALL)[-1], names)
    assert exercise.check(names[exercise.solve.__name__])


@every_exercise
def test_each_known_mistake_is_named(exercise):
    assert exercise.mistakes
    for message, attempt in exercise.mistakes.items():
        assert exercise.check(attempt) == exercises.Verdict("wrong", message)


@every_exercise
def test_blank_and_broken_attempts_get_a_verdict(exercise):
    assert exercise.check(...).status == "unattempted"
    assert exercise.check(lambda *_: 1 / 0).status == "wrong"
    if isinstance(exercise, Coding):
        assert exercise.check(lambda *_: ...).status == "unattempted"


@pytest.mark.parametrize("lesson", MODULES)
def test_a_lesson_sets_all_its_exercises_and_at_least_five(lesson):
    names = [name.split(".")[1] for name in EXERCISES if name.startswith(f"{lesson}.")]
    texts = [path.read_text("utf-8") for path in course.LESSONS]
    (text,) = [text for text in texts if f"exercises import {lesson} as ex" in text]
    assert len(names) >= 5
    assert [name for name in names if f"ex.{name}.check(" not in text] == []
