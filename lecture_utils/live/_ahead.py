"""Draw a slider's other frames before they are asked for, and send them to the browser.

Only one slider in the whole kernel is worked on: the last that the student's hand came to. Each
frame takes three turns of the kernel's own event loop, to be drawn, rendered and sent, so anything
else that arrives waits for one of those at most. The kernel keeps only the frames' sizes, and tells
the browser which to forget.
"""

from collections.abc import Iterator
from time import perf_counter
from typing import TYPE_CHECKING, Any

from . import _labels, _notebook

if TYPE_CHECKING:
    from ._screen import Screen
    from ._view import Frame

MOST_FRAMES, MOST_BYTES = 128, 8_000_000  # what the browser keeps
SLOW = 0.25  # seconds: a move that waited behind a frame this slow would feel stuck
_PAUSE = 0.005  # seconds between turns, in which the loop takes in whatever has arrived
_REST = 0.05  # seconds after an answer, which needs the interpreter and a core to reach the screen


class Ahead:
    def __init__(self) -> None:
        self._screen: Screen | None = None
        self._name: str | None = None
        self._line: object = None  # the state and the other settings, which these frames share
        self._sent: dict[str, int] = {}  # a stop's label → the bytes of its picture
        self._largest = 0  # of those pictures, which is the guess for one not yet drawn
        self._drawn: tuple[str, Iterator[Frame | None]] | None = None  # the stop under way
        self._due, self._resume = False, 0.0

    def follow(self, screen: "Screen", name: str | None) -> None:
        """The hand is on this control, or with no name on the picture."""
        view = screen.view
        if screen is not self._screen:
            self.let_go()
            self._screen = screen
        slides = name and _labels.kind(view.controls[name]) == "slider"
        self._name = name if slides and name not in view._on_change else None

    def go_on(self) -> None:
        """Go on with the slider in hand, once the answer just sent has reached the screen."""
        self._resume = perf_counter() + _REST
        if not self._due:
            self._due = _notebook.later(_PAUSE, self._work)

    def let_go(self) -> None:
        """Stop, and have the browser forget its frames."""
        with _notebook.DRAWING:
            if self._screen and not self._screen.view._closed:
                self._screen.view._canvas.discard()
                if self._sent:
                    self._screen.send({"keep": []})
            self._screen = self._name = self._line = self._drawn = None
            self._sent = {}

    def _work(self) -> None:
        with _notebook.DRAWING:
            self._due = False
            screen, name = self._screen, self._name
            if not screen or not name or _notebook.cell_is_running():
                return
            if (wait := self._resume - perf_counter()) > 0:
                self._due = _notebook.later(wait, self._work)
                return
            view = screen.view
            if view._closed or view.asking or name in screen.frame["disabled"]:
                return
            labels = screen.labels()
            line = view._epoch, name, labels | {name: None}
            if line != self._line:
                self._line, self._sent, self._largest, self._drawn = line, {}, len(view.png), None
            if not self._drawn:
                stops = _labels.stops(view.controls[name])
                if screen.seconds > SLOW or (stop := self._next(list(stops), labels[name])) is None:
                    return
                self._drawn, screen.seconds = (stop, view._stages({name: stops[stop]})), 0
            (stop, stages), start = self._drawn, perf_counter()
            try:
                if frame := next(stages):
                    self._send(screen, name, stop, frame)
            except StopIteration:  # a move needed the figure, so start again
                self._drawn = None
            except Exception:  # the student will be shown the error if they go there
                self._sent[stop], self._drawn = 0, None
            screen.seconds += perf_counter() - start
            self._due = _notebook.later(_PAUSE, self._work)

    def _send(self, screen: "Screen", name: str, stop: str, frame: "Frame") -> None:
        self._drawn = None
        self._sent[stop] = len(frame.png)
        self._largest = max(self._largest, len(frame.png))
        message = screen.message(frame, screen.labels() | {name: stop})
        screen.send({"frame": message, "along": name, "keep": [*self._sent]}, [frame.png])

    def _next(self, stops: list[str], here: Any) -> str | None:
        """The nearest stop that has not been sent. Those too far off to keep are forgotten."""
        middle = stops.index(here)
        nearest = sorted(range(len(stops)), key=lambda i: abs(i - middle - 0.25))[:MOST_FRAMES]
        wanted, total = [], 0
        for i in nearest:
            total += self._sent.get(stops[i], self._largest)
            if total <= MOST_BYTES:
                wanted.append(stops[i])
        self._sent = {stop: self._sent[stop] for stop in wanted if stop in self._sent}
        return next((stop for stop in wanted if stop not in self._sent), None)


AHEAD = Ahead()
# A cell may change what a frame shows, if only through a global of the student's own function.
_notebook.on("pre_run_cell", AHEAD.let_go)
