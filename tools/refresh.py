"""Run the lessons and save their outputs, with a picture in place of each widget."""

import argparse
from pathlib import Path

import nbformat

from lecture_utils._saving import keep_pictures

from . import course

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    """Replace one notebook's outputs. If a cell fails, the file is left as it was."""
    notebook = course.read(path)
    course.run(notebook)
    keep_pictures(notebook)
    notebook.metadata = nbformat.from_dict(METADATA)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, default=course.LESSONS)
    for path in parser.parse_args().notebooks:
        refresh(path)
        print(f"Refreshed {path.name}")
