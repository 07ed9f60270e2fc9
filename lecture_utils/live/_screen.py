"""The widget through which a view talks to the scripts in `browser/`.

The browser sends `events`: all that the student has done and the kernel has not yet answered, each
with a serial number. ipywidgets holds back a trait while the kernel is busy and then sends only its
latest value, so nothing is lost and no backlog builds up. The kernel answers with `frame`.
"""

from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Any

import anywidget
import traitlets

from . import _labels, controls
from ._ahead import AHEAD
from ._layout import Room
from ._notebook import DRAWING
from ._still import Still

if TYPE_CHECKING:
    from ._view import Frame, View

_BROWSER = Path(__file__).with_name("browser")
# A widget's module cannot import its neighbours, so they are joined into one.
SCRIPT = "\n".join(file.read_text("utf-8") for file in sorted(_BROWSER.glob("*.js")))
STYLE = (_BROWSER / "view.css").read_text("utf-8")


class Screen(anywidget.AnyWidget):
    _esm = f"{SCRIPT}\nexport default {{ render }};"
    _css = STYLE
    page = traitlets.Dict().tag(sync=True)  # what seldom changes: the controls and the question
    frame = traitlets.Dict().tag(sync=True)  # the picture, readout and settings, which move as one
    events = traitlets.List(traitlets.Dict()).tag(sync=True, echo_update=False)

    def __init__(self, view: "View", readout_first: bool) -> None:
        super().__init__()
        self.view, self.still, self._readout_first = view, Still(view, self), readout_first
        self.room: Room | None = None
        self.seconds = 0.0  # how long the last move, or frame drawn ahead, took
        self._done, self._notice, self._gesture = 0, "", None

    def labels(self) -> dict[str, Any]:
        """The present settings, as the browser shows them."""
        return {name: _labels.label(control) for name, control in self.view.controls.items()}

    def show(self, frame: "Frame") -> None:
        """Send the frame for the present settings."""
        view = self.view
        with self.hold_sync():
            self.page = {
                "alt": view.alt,
                "natural": view._canvas.layout.natural,
                "draggable": view._on_drag is not None,
                "readoutFirst": self._readout_first,
                "controls": [self._described(name) for name in view.controls],
                "question": self._question(),
            }
            self.frame = self.message(frame, self.labels()) | {
                "png": frame.png,
                "done": self._done,
                "notice": self._notice,
            }
        self._notice = ""
        self.still.outdate()

    def message(self, frame: "Frame", labels: dict[str, Any]) -> dict[str, Any]:
        """All that the browser needs of a frame, but for its picture."""
        return {
            "html": frame.readout.html(),
            "disabled": sorted(frame.disabled),
            "labels": labels,
            "epoch": self.view._epoch,
            "size": self.view._canvas.layout.size,
        }

    def _described(self, name: str) -> dict[str, Any]:
        view, control = self.view, self.view.controls[name]
        described = {
            "name": name,
            "kind": _labels.kind(control),
            "title": control.description,
            "stops": list(_labels.stops(control)),
            "acts": name in view._on_change,
        }
        if isinstance(control, controls.Player):
            slider = next(n for n, other in view.controls.items() if other is control.slider)
            described |= {"slider": slider, "interval": control.interval}
        if isinstance(control, controls.Upload):
            described["largest"] = control.largest
        return described

    def _question(self) -> dict[str, Any] | None:
        prediction, asking = self.view.prediction, self.view.asking
        if prediction is None:
            return None
        said = prediction.said
        question = {"text": prediction.question, "choices": prediction.choices, "asking": asking}
        if asking:
            return question
        said = f"{said:g}" if isinstance(said, float) else said
        return question | {"said": said, "status": prediction.status, "reply": prediction.reply}

    @traitlets.observe("events")
    def _answer(self, change: Any) -> None:
        with DRAWING:
            events = [event for event in change.new if event["serial"] > self._done]
            if not events or self.view._closed:
                return
            self._done, start = events[-1]["serial"], perf_counter()
            if all("hand" in event for event in events):
                self.frame = self.frame | {"done": self._done}
            else:
                with self.view._changing():
                    for event in events:
                        self._apply(event)
                if all("move" in event for event in events):  # others may render a new backdrop
                    self.seconds = perf_counter() - start
                self.still.update_soon()
            for event in events:
                if name := event.get("hand") or event.get("move") or event.get("press"):
                    AHEAD.follow(self, name)
                elif "drag" in event:
                    AHEAD.follow(self, None)
            AHEAD.go_on()

    def _apply(self, event: dict[str, Any]) -> None:
        view = self.view
        if "room" in event:
            self.room = Room(*event["room"])
            view._epoch += 1
        elif "press" in event:
            view.press(event["press"])
        elif "drag" in event:
            first, self._gesture = event["drag"] != self._gesture, event["drag"]
            if drag := view._canvas.locate(event["start"], event["at"], first):
                view.drag(drag)
        elif "move" in event:
            self._move(event["move"], event["to"])
        elif "skip" in event:
            view.set()
        elif "say" in event and view.prediction:
            try:
                view.commit(event["say"])
            except ValueError as error:
                self._notice = str(error)

    def _move(self, name: str, said: Any) -> None:
        control = self.view.controls[name]
        try:
            value = _labels.value(control, said)
            controls.require_allowed(control.description or name, control, value)
        except ValueError as error:
            self._notice = str(error)
            return
        if _labels.kind(control) == "text" and value == control.value:
            self.view._moved(name)  # Enter on the same text asks for its action again
        self.view.set(**{name: value})
