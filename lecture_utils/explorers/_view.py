"""The one live view: controls, a picture and a readout that follow them."""

import threading
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from threadpoolctl import ThreadpoolController

from .. import _saving, svm
from .._checks import Array
from . import _controls, _lifetime
from ._canvas import Canvas
from ._readout import Readout

# JupyterLab delivers widget events on a thread of their own, and matplotlib is not thread-safe.
_DRAWING = threading.RLock()
# On matrices this small, BLAS's threads only get in each other's way, and a slider stutters.
_BLAS = ThreadpoolController()


@dataclass(frozen=True)
class Drag:
    """A press at `start` that has now reached `at`, in the data coordinates of `ax`."""

    ax: Axes
    start: Array
    at: Array
    first: bool  # true once in each gesture: the moment to pick something up


class _Screen(anywidget.AnyWidget):
    _esm = Path(__file__).with_suffix(".js").with_stem("_screen").read_text("utf-8")
    _css = Path(__file__).with_suffix(".css").with_stem("_screen").read_text("utf-8")
    frame = traitlets.Dict().tag(sync=True)  # the picture and its readout, which change together
    alt = traitlets.Unicode().tag(sync=True)
    size = traitlets.List(traitlets.Int()).tag(sync=True)
    density = traitlets.Float(1).tag(sync=True)
    draggable = traitlets.Bool().tag(sync=True)
    drag = traitlets.Dict().tag(sync=True)


class View:
    """A live picture. Get one from an explorer, such as `playground`; the constructor is internal.

    `controls` maps names to widgets, `png` is the picture, `readout` is the text under it, and
    `model` is what was last fitted, or None if nothing could be.
    """

    def __init__(
        self,
        figure: Figure,
        controls: Mapping[str, widgets.Widget],
        draw: Callable[..., Readout | tuple[Readout, Any]],
        *,
        alt: str,
        on_drag: Callable[[Drag], object] | None = None,
    ) -> None:
        # `draw` gets each control's value by name, adds this frame's artists to the figure's
        # Axes, and returns a Readout, or a Readout and a model.
        self.controls = dict(controls)
        self.readout, self.png = "", b""
        self.model: Any = None
        self._canvas, self._draw, self._on_drag = Canvas(figure), draw, on_drag
        self._busy = self._closed = False
        self._screen = _Screen(
            alt=alt,
            size=[round(100 * inches) for inches in figure.get_size_inches()],
            draggable=on_drag is not None,
        )
        panel = widgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"})
        self._box = widgets.VBox([panel, self._screen]).add_class("margins-view")
        for name, control in controls.items():
            if isinstance(control, _controls.Button):
                control.on_click(lambda _, name=name: self.press(name))
            elif not isinstance(control, widgets.Play):
                control.observe(lambda _: self.set(), "value")
        self._screen.observe(lambda _: self.set(), "density")
        self._screen.observe(self._dragged, "drag")
        self.set()
        _lifetime.register(self)

    def set(self, **values: Any) -> None:
        """Move the named controls together, and return once the picture is drawn."""
        with self._changing():
            for name, value in values.items():
                _controls.assign(name, self._control(name, button=False), value)

    def press(self, name: str) -> None:
        """Press a button, and return once the picture is drawn. A disabled one does nothing."""
        button = self._control(name, button=True)
        with self._changing():
            if not button.disabled:
                button.action()

    def close(self) -> None:
        """Take the view off the page and free its memory."""
        with _DRAWING:
            if not self._closed:
                _lifetime.close(self._box)
                # IPython's history of outputs keeps the view itself, so leave it empty.
                vars(self).clear()
                self.controls, self.readout, self.png, self.model = {}, "", b"", None
                self._closed = True

    def _control(self, name: str, button: bool) -> Any:
        kin = [n for n, c in self.controls.items() if isinstance(c, _controls.Button) == button]
        if name not in kin:
            raise ValueError(f"There is no {'button' if button else 'control'} {name!r} in {kin}.")
        return self.controls[name]

    def _dragged(self, change: Any) -> None:
        last = change.old or {"id": -1, "at": None}
        with self._changing():
            for drag in filter(None, [change.new.get("before"), change.new]):
                first = drag["id"] > last["id"]
                moved = drag["id"] == last["id"] and drag["at"] != last["at"]
                found = self._canvas.locate(*drag["start"])
                if self._on_drag and found and (first or moved):
                    ax, start = found
                    self._on_drag(Drag(ax, start, self._canvas.data_point(ax, *drag["at"]), first))

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Draw one frame after the block, however many controls it or `draw` moves."""
        with _DRAWING:
            if self._closed:
                raise ValueError("This view is closed. Run its cell again to make a new one.")
            if self._busy:
                yield
                return
            self._busy = True
            try:
                try:
                    yield
                finally:
                    self._redraw()
            except Exception as error:
                # Jupyter would hide an error in a callback in its log, and leave a dead slider.
                self._report(Readout(note=f"Error: {type(error).__name__}: {error}"))
                raise
            finally:
                self._busy = False

    def _redraw(self) -> None:
        values = {
            name: control.value
            for name, control in self.controls.items()
            if not isinstance(control, _controls.Button | widgets.Play)
        }
        self.model = None
        with _BLAS.limit(limits=1, user_api="blas"), self._canvas.frame(self._screen.density):
            try:
                result = self._draw(**values)
            except (svm.NotSeparable, svm.IllConditioned) as error:
                result = Readout(note=str(error))
        readout, self.model = result if isinstance(result, tuple) else (result, None)
        self._report(readout)

    def _report(self, readout: Readout) -> None:
        self.readout, self.png = readout.text(), self._canvas.png
        self._screen.frame = {"png": self.png, "html": readout.html()}

    def __repr__(self) -> str:
        return "<A closed view>" if self._closed else f"<{self._screen.alt}>"

    def _ipython_display_(self) -> None:
        if self._closed:
            return print(self)
        width, alt = self._screen.size[0], self._screen.alt
        bundle = {
            "text/plain": repr(self),
            "image/png": b64encode(self.png).decode(),
            _saving.WIDGET: self._box._repr_mimebundle_()[_saving.WIDGET],
        }
        metadata = {"image/png": {"width": width, "alt": alt}, _saving.OURS: "view"}
        display(bundle, metadata=metadata, raw=True)


def show(figure: Figure, alt: str) -> View:
    """A still figure, shown like the explorers: sharp on any screen, and with alt text."""
    return View(figure, {}, Readout, alt=alt)
