"""A Jupyter server extension that makes a saved explorer reopen as its picture.

A widget does not outlive its kernel. Each explorer therefore displays a PNG beside its widget, and
the reference to the widget, which would reopen as "model not found", is left out of the file.
"""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"
OURS = "lecture_utils"  # a key in an output's metadata; other people's widgets are left alone


def keep_pictures(notebook: dict[str, Any]) -> None:
    """Drop the widget from each explorer's output, in place."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if OURS in output.get("metadata", {}):
                output["data"].pop(WIDGET, None)


def _before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_pictures(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
