"""What nbval cannot see: live controls, memory, and the pictures saved in each lesson."""

import json
import re

import nbformat
import pytest

from lecture_utils import _saving
from tools import course

every_lesson = pytest.mark.parametrize("path", course.LESSONS, ids=lambda path: path.stem)

SWEEP = f"""
import pathlib, re, runpy
print(runpy.run_path({str(course.ROOT / "tests" / "sweep.py")!r})["sweep_all"]())
status = pathlib.Path("/proc/self/status")
print(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1] if status.exists() else 0)
"""


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def views(notebook):
    return [output for output in outputs(notebook) if _saving.OURS in output.get("metadata", {})]


@every_lesson
def test_every_control_works_within_the_memory_limit(path):
    notebook = course.read(path)
    notebook.cells.append(nbformat.v4.new_code_cell(SWEEP))
    course.run(notebook)
    assert not [out.text for out in outputs(notebook) if out.get("name") == "stderr"]
    swept, kilobytes = map(int, notebook.cells[-1].outputs[-1].text.split()[-2:])
    assert swept >= len(views(notebook)) > 0
    assert kilobytes < 600_000


@every_lesson
def test_saved_lesson_has_a_picture_for_every_view(path):
    notebook = course.read(path)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    assert views(notebook)
    for view in views(notebook):
        assert view.data["image/png"] and len(view.metadata["image/png"]["alt"]) > 20
        del view.data["image/png"]
    text = json.dumps(notebook)
    assert _saving.WIDGET not in text and "widgets" not in notebook.metadata
    assert not re.search(r"/(home|root|tmp|work|Users)/", text)
