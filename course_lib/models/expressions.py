"""Work out an expression in a formula, such as log(sqft) or I(age**2), for every row.

It looks like Python, but only arithmetic and the functions listed here are understood. Each of them works
row by row, or remembers what it learnt from the fitted rows, so a row's value never depends on its company.
"""

import ast
import operator
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from ..runtime import formulaic
from .dates import CALENDAR, DAY, ISO_DATE, days_since

STAND_IN = re.compile(r"\b_c(\d+)_\b")  # for the table's column with this number
CONSTANTS = {"True": True, "False": False, "None": None, "pi": np.pi, "np.pi": np.pi}
ARITHMETIC: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.FloorDiv: np.floor_divide,
    ast.Mod: np.mod,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
    ast.BitAnd: np.logical_and,
    ast.BitOr: np.logical_or,
}
COMPARISONS: dict[type, Callable[..., Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
ROW_BY_ROW = {
    name: getattr(np, name)
    for name in (
        *("log", "log2", "log10", "log1p", "exp", "expm1", "sqrt", "cbrt", "square", "power", "abs", "sign"),
        *("sin", "cos", "tan", "tanh", "arcsin", "arcsinh", "arctan", "floor", "ceil", "minimum", "maximum"),
        *("clip", "where"),
    )
}
# formulaic's transforms that learn from the fitted rows, with the options that suit this course.
LEARNING: dict[str, dict[str, Any]] = {
    "center": {},
    "scale": {"ddof": 0},
    "poly": {},
    "bs": {"extrapolation": "extend"},
    "cr": {"constraints": "center"},
}
MOST_PIECES = 100  # the degree of a polynomial, or the columns of a spline


def function_name(node: ast.AST) -> str:
    """Return the function that an expression calls last, without any "np.", or else ""."""
    return re.sub(r"^(np|numpy)\.", "", ast.unparse(node.func)) if isinstance(node, ast.Call) else ""


def evaluate(node: ast.AST, column: Callable[[int], Any], learnt: dict[str, Any]) -> Any:
    """Return an expression's values. `learnt` is filled on the first call, and is used on later ones."""

    def value(part: ast.AST) -> Any:
        return evaluate(part, column, learnt)

    def numbers(part: ast.AST) -> Any:
        return as_numbers(value(part), origins(part))

    def origins(part: ast.AST) -> dict[str, Any]:
        return learnt.setdefault(getattr(part, "id", ""), {})

    match node:
        case ast.Name(id=name) if match := STAND_IN.fullmatch(name):
            return column(int(match[1]))
        case ast.Name() | ast.Attribute() if ast.unparse(node) in CONSTANTS:
            return CONSTANTS[ast.unparse(node)]
        case ast.Constant(value=constant):
            return constant
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return [value(item) for item in items]
        case ast.UnaryOp(op=op, operand=operand) if type(op) in ARITHMETIC:
            return ARITHMETIC[type(op)](numbers(operand))
        case ast.BinOp(left=left, op=op, right=right) if type(op) in ARITHMETIC:
            a, b = value(left), value(right)
            if isinstance(op, ast.Sub) and _is_date(a):
                return (a - _date(b)) / DAY
            return ARITHMETIC[type(op)](as_numbers(a, origins(left)), as_numbers(b, origins(right)))
        case ast.Compare(left=left, ops=[op], comparators=[right]) if type(op) in COMPARISONS:
            return _compared(COMPARISONS[type(op)], value(left), value(right))
        case ast.Call(args=[first, *others], keywords=keywords):
            name = function_name(node)
            if name == "I" and not others and not keywords:
                return value(first)
            if name in CALENDAR and not others and not keywords:
                if not _is_date(dates := value(first)):
                    raise ValueError(
                        f"{name} needs a column of dates. Convert it with `pd.to_datetime` first"
                    )
                return CALENDAR[name](pd.DatetimeIndex(dates))
            if name in ROW_BY_ROW and not keywords:
                if len(others) + 1 != getattr(ROW_BY_ROW[name], "nin", 3):
                    raise ValueError(f"{name} was given the wrong number of arguments")
                return ROW_BY_ROW[name](*map(numbers, node.args))
            if name in LEARNING:
                options = {str(keyword.arg): value(keyword.value) for keyword in keywords}
                state = learnt.setdefault(ast.unparse(node), {})
                return _transformed(name, numbers(first), list(map(value, others)), options, state)
    raise ValueError(
        "a formula understands arithmetic, one comparison at a time, and functions such as log, sqrt, exp, "
        "abs, maximum, poly and C. To subtract a mean, write center(x) or scale(x), which remember it for "
        "new rows. Make anything else a column of the table first"
    )


def _is_date(values: Any) -> bool:
    return isinstance(values, np.ndarray) and values.dtype.kind == "M"


def _date(value: Any) -> Any:
    if _is_date(value):
        return value
    if isinstance(value, str) and ISO_DATE.fullmatch(value):
        return pd.Timestamp(value).to_datetime64()
    raise ValueError('a date can be compared only with another date, written as in "2024-03-29"')


def as_numbers(values: Any, learnt: dict[str, Any]) -> Any:
    """Return floats, since powers of integers overflow silently.

    A date becomes the days since the first fitted date, which is remembered in `learnt`.
    """
    if _is_date(values):
        return days_since(learnt.setdefault("origin", values.min()), values)
    if isinstance(values, pd.Categorical | str):
        raise ValueError("it does arithmetic on text or on a category")
    return np.asarray(values, dtype=float)


def _compared(compare: Callable[..., Any], left: Any, right: Any) -> Any:
    if isinstance(left, pd.Categorical) or isinstance(right, pd.Categorical):
        if compare not in (operator.eq, operator.ne):
            raise ValueError("categories can be compared only with == and !=")
        return compare(np.asarray(left, dtype=object), np.asarray(right, dtype=object))
    if _is_date(left) or _is_date(right):
        return compare(_date(left), _date(right))
    return compare(as_numbers(left, {}), as_numbers(right, {}))


def _transformed(name: str, x: Any, others: list[Any], options: dict[str, Any], state: dict[str, Any]) -> Any:
    sizes = [*others[:1], options.get("degree"), options.get("df")]
    if any(isinstance(size, int) and size > MOST_PIECES for size in sizes):
        raise ValueError(f"the limit is {MOST_PIECES} columns")
    if not np.isfinite(x).all():
        return x  # the caller names the rows at fault
    transform: Any = formulaic.transforms.TRANSFORMS[name]
    result = transform(x, *others, **LEARNING[name] | options, _state=state)
    if isinstance(result, dict):  # a spline's columns
        return np.column_stack(list(result.values()))
    return np.asarray(result)
