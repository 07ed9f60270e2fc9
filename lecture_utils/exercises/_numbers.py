"""Read typed arithmetic, such as 3/7 or 1/sqrt(2), as numbers. Nothing is ever run as code."""

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import Any

_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.MatMult: operator.mul,  # @ stands for the sign left out of 2 sqrt(3)
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS = {"sqrt": math.sqrt, "ln": math.log, "log": math.log, "lg": math.log2, "exp": math.exp}
_WORDS = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0, "e": math.e}
_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "^": "**", "√": "sqrt", ";": ","}
    | {"²": "**2 ", "³": "**3 ", "½": " 0.5 "}
)
_FORMS = "Type a number such as 0.25, 3/7 or 1/sqrt(2), with commas between several."


class Unreadable(ValueError):
    """Text that is no number. The message is written for the student who typed it."""


def read(text: str) -> Any:
    """A float, or nested lists of floats. "yes" is 1 and "no" is 0. Raises Unreadable."""
    if len(text) > 300:
        raise Unreadable(f"That is too long to be an answer. {_FORMS}")
    try:
        return _value(ast.parse(_spelt_out(text), mode="eval").body)
    except Unreadable as error:
        raise Unreadable(f"{text!r} {error}") from None
    except ZeroDivisionError:
        raise Unreadable(f"{text!r} divides by zero. {_FORMS}") from None
    except (SyntaxError, ValueError, OverflowError, MemoryError, RecursionError):
        raise Unreadable(f"I cannot read {text!r} as a number. {_FORMS}") from None


def _spelt_out(text: str) -> str:
    """The text with the brackets and multiplication signs that handwriting leaves out."""
    source = " ".join(text.lower().translate(_SIGNS).split()).replace("log2(", "lg(")
    if re.sub("|".join([*_FUNCTIONS, *_WORDS, r"[0-9 .,+\-*/()\[\]]"]), "", source):
        raise SyntaxError
    source = re.sub(r"sqrt ?([\d.]+)", r"sqrt(\1)", source)
    # ln 3 is clear, but ln 3/2, ln 3^2 and log10(3) would be misread.
    source = re.sub(r"(ln|log|lg) ?([\d.]++)(?! ?(?:[(/]|\*\*))", r"\1(\2)", source)
    return re.sub(r"(?<=[\d)]) ?(?=sqrt|ln|log|lg|exp|\()", "@", source)


def _value(node: ast.expr) -> Any:
    if isinstance(node, ast.Tuple | ast.List):
        return [_value(item) for item in node.elts]
    if not math.isfinite(number := _number(node)):
        raise OverflowError
    return number


def _number(node: ast.expr) -> float:
    match node:
        case ast.Constant(int() | float() as number):
            return float(number)
        case ast.Name(word) if word in _WORDS:
            return _WORDS[word]
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_number(operand))
        # A quotient that starts where the whole product starts has no brackets round it.
        case ast.BinOp(ast.BinOp(op=ast.Div(), col_offset=start), ast.MatMult()) if (
            start == node.col_offset
        ):
            raise Unreadable("has two readings. Add brackets, as in (1/2) ln(3) or 1/(2 sqrt(3)).")
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_number(left), _number(right))
        case ast.Call(ast.Name(name), [argument], []) if name in _FUNCTIONS:
            return _FUNCTIONS[name](_number(argument))
    raise ValueError
