"""The words and numbers under an explorer's picture."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

from .. import svm
from .._checks import Array


@dataclass(frozen=True)
class Readout:
    """Named figures, a sentence, and a table whose first row is its header. All are plain text."""

    facts: Mapping[str, object] = field(default_factory=dict)
    note: str = ""
    table: Sequence[Sequence[object]] = ()

    def text(self) -> str:
        lines = [f"{name}: {value}" for name, value in self.facts.items()]
        lines += [self.note, *(" | ".join(map(str, row)) for row in self.table)]
        return "\n".join(filter(None, lines))

    def html(self) -> str:
        facts = "".join(
            f"<span>{escape(name)}: <b>{escape(str(value))}</b></span> "
            for name, value in self.facts.items()
        )
        rows = "".join(
            "<tr>" + "".join(_cell("td" if i else "th", cell) for cell in row) + "</tr>"
            for i, row in enumerate(self.table)
        )
        return (
            f'<div class="margins-facts">{facts}</div>'
            + _cell("p", self.note) * bool(self.note)
            + f"<table>{rows}</table>" * bool(rows)
        )


def svm_facts(model: svm.Model) -> dict[str, str]:
    """What every SVM explorer reports."""
    return {
        "margin": f"{model.margin:.3g}",
        "support vectors": f"{len(model.support)} of {len(model.y)}",
        "training error": f"{error_rate(model, model.X, model.y):.1%}",
        "duality gap": f"{model.duality_gap:.0e}",
    }


def error_rate(model: svm.Model, X: Array, y: Array) -> float:
    """The share of these examples that the model gets wrong."""
    return float((model.predict(X) != y).mean())


def _cell(tag: str, content: object) -> str:
    return f"<{tag}>{escape(str(content))}</{tag}>"
