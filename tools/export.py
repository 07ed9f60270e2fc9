"""Export the course, as saved, to a folder of linked HTML pages."""

import argparse
import re
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup
from nbconvert import HTMLExporter

from lecture_utils._saving import keep_pictures

from . import course

NOTICE = (
    "*This is a still copy of the course. "
    "To move the sliders and check your answers, open the notebook in JupyterLab.*"
)


def page(path: Path) -> str:
    """One lesson as HTML, linking to the other lessons' pages."""
    notebook = course.read(path)
    keep_pictures(notebook)
    notebook.metadata.title = notebook.cells[0].source.splitlines()[0].lstrip("# ")
    notebook.cells.insert(0, nbformat.v4.new_markdown_cell(NOTICE))
    soup = BeautifulSoup(HTMLExporter().from_notebook_node(notebook)[0], "html.parser")
    for link in soup.select("a[href]"):
        link["href"] = re.sub(r"^(\w+)\.ipynb", r"\1.html", link["href"])
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    for image, picture in zip(soup.select(".jp-RenderedImage img"), pictures, strict=True):
        image["alt"] = picture.metadata.get("image/png", {}).get("alt", image["alt"])
    return str(soup)


def export(folder: Path) -> None:
    """Write every lesson, and the first again as index.html."""
    folder.mkdir(parents=True, exist_ok=True)
    pages = {path.stem: page(path) for path in course.LESSONS}
    for name, html in (pages | {"index": pages[course.LESSONS[0].stem]}).items():
        (folder / f"{name}.html").write_text(html, "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("build", "html"))
    export(folder := parser.parse_args().out)
    print(f"Wrote {folder / 'index.html'}")
