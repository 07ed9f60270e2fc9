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
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS = {"sqrt": math.sqrt, "ln": math.log, "log": math.log, "lg": math.log2, "exp": math.exp}
_WORDS = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0, "e": math.e}
_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "^": "**", "√": "sqrt", ";": ","})
_FORMS = "Type a number such as 0.25, 3/7 or 1/sqrt(2), with commas between several."


def read(text: str) -> Any:
    """A float, or nested lists of floats. "yes" is 1 and "no" is 0. Raises ValueError."""
    if len(text) > 300:
        raise ValueError(f"That is too long to be an answer. {_FORMS}")
    source = text.strip().lower().translate(_SIGNS)
    source = re.sub(r"sqrt\s*([\d.]+)", r"sqrt(\1)", source)
    source = re.sub(r"(?<=[\d)])\s*(?=sqrt|ln|log|lg|exp|\()", "*", source)  # 2 sqrt(3)
    try:
        if not re.fullmatch(r"[\w\s.,+\-*/()\[\]]+", source):
            raise SyntaxError
        if re.search(r"/\s*[\d.]+\*(?!\*)", source) and not re.search(r"/\s*[\d.]+\s*\*", text):
            raise ValueError  # 1/2sqrt(2) has two readings
        return _value(ast.parse(source, mode="eval").body)
    except ZeroDivisionError:
        raise ValueError(f"{text!r} divides by zero. {_FORMS}") from None
    except (SyntaxError, ValueError, TypeError, OverflowError, MemoryError, RecursionError):
        raise ValueError(f"I cannot read {text!r} as a number. {_FORMS}") from None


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
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_number(left), _number(right))
        case ast.Call(ast.Name(name), [argument], []) if name in _FUNCTIONS:
            return _FUNCTIONS[name](_number(argument))
    raise ValueError
