"""Read a student's traceback and code, and put what they show in plain words."""

import linecache
import re
import traceback
from types import CodeType

import course_lib

from ..authoring import Function
from .inspection import global_names, notebook_of
from .watching import Endless

READINGS = {
    r"bitwise_xor|for \^": "In Python, ^ is not a power. Powers are written with two stars.",
    r"matmul.*enough dimensions|for @": "@ needs an array on both sides. To multiply by one number, use *.",
    r"matmul|not aligned": (
        "A matrix product needs the inner sizes to agree: (m, n) @ (n,) works, and (m, n) @ (m,) does not. "
        "Write down the shape on each side. Is the order right, and is a transpose missing or extra?"
    ),
    r"broadcast": (
        "Two arrays were combined entry by entry, but their shapes do not match. Did you mean the matrix "
        "product @ instead of *, or a different axis? Write down both shapes."
    ),
    r"Cannot cast ufunc": "An in-place operation such as -= cannot put fractions into an array of integers.",
    r"AxisError": "That axis does not exist. A flat array has only axis 0; a table has axes 0 and 1.",
    r"invalid index to scalar|not subscriptable": (
        "Square brackets were used on something that is not an array."
    ),
    r"too many indices": "The array has fewer dimensions than the indexes you gave it.",
    r"IndexError.*(out of bounds|out of range)": (
        "An index went past the end. Counting starts at 0, rows come before columns, and sizes should come "
        "from the arguments, because the check tries tables of several sizes."
    ),
    r"UnboundLocalError": (
        "A variable is used before it has a value. A running total needs a starting value, such as 0."
    ),
    r"name '[mn]' is not": "m and n are not set for you. Take them from the shapes of the arguments.",
    r"name '(wx|Xw|mx)' is not": "Python reads that as one name. A product needs its * or @ written out.",
    r"NameError": "Python does not know that name. Check its spelling, and run the cells above this one.",
    r"(stack|concatenate)\(\) takes": "That function takes one list of arrays, so it needs square brackets.",
    r"positional argument": "A function was called with the wrong number of arguments.",
    r"multiply sequence|for [-+*/]: .*'tuple'": (
        "Arithmetic was done on a pair or a list. A function such as gradient returns two things: "
        "give each its own name first."
    ),
    r"is empty": "Something has no rows or no columns. Does a slice or a mask pick nothing?",
    r"not callable": (
        "Round brackets call a function. Multiplying needs a *, and indexing needs square brackets."
    ),
    r"unpack": "The number of names to the left of = differs from the number of values on its right.",
    r"inhomogeneous": (
        "The items of a list differ in shape. Did you keep a whole (w, b) where you meant only w?"
    ),
    r"with a sequence|converted to Python scalars": (
        "A whole array was put where there is room for one number."
    ),
    r"truth value of an array": (
        "A whole array was used where one True or False is needed. This happens in an if, and when "
        "Python's own max or min is given a table. Use the array's methods, such as .max() or .any()."
    ),
    r"Singular matrix": (
        "That matrix has no inverse. Check its shape, and the order of the product that made it."
    ),
    r"must be square|two-dimensional": (
        "Only a square matrix can be solved or inverted. Write down its shape."
    ),
    r"same number of dimensions|must match exactly": (
        "Arrays that are joined must agree in their other dimension."
    ),
    r"'int' object is not iterable": (
        "A for loop cannot go through a single number. Give it a sequence, such as range(m)."
    ),
    r"NoneType": "Something here is None. Is the return line missing from a function that you call?",
    r"builtin_function_or_method|'method'": "A method such as .mean needs its round brackets to be called.",
    r"ZeroDivisionError": "Something was divided by zero.",
    r"RecursionError": "The function calls itself without end.",
}


def _own_frames(error: BaseException, answer: Function) -> list[tuple[CodeType, int]]:
    home = notebook_of(answer)
    return [
        (frame.f_code, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is home
    ]


def unwritten_helper(error: BaseException, answer: Function) -> str | None:
    """Return the name of another of the student's functions, if that is what raised the error."""
    frames = _own_frames(error, answer)
    return frames[-1][0].co_name if len(frames) > 1 else None


def _message(error: BaseException) -> str:
    noise = r" at 0x[0-9a-fA-F]+|,? with gufunc signature \S+"
    return re.sub(noise, "", f"{type(error).__name__}: {error}")[:400].strip()


def describe(error: BaseException, answer: Function) -> list[str]:
    """Return the student's own line, and Python's message."""
    if not (frames := _own_frames(error, answer)):
        return ["Your function crashed.", _message(error)]
    code, number = frames[-1]
    source = linecache.getline(code.co_filename, number).strip()
    return [f"Your code crashed on line {number}, in {code.co_name}:", f"    {source}", _message(error)]


def reading(error: BaseException, answer: Function, *, guess: bool) -> list[str]:
    """Return what caused the error or, with `guess`, what it usually means."""
    if isinstance(error, TypeError) and "argument" in str(error) and not _own_frames(error, answer):
        return ["The check could not call your function. Keep the def line as it was given."]
    usual = [text for pattern, text in READINGS.items() if re.search(pattern, _message(error))]
    return _about_a_name(error, answer) or (usual[:1] if guess else [])


def _about_a_name(error: BaseException, answer: Function) -> list[str]:
    """Explain a function that was never imported, or whose name has been given to something else."""
    notebook = notebook_of(answer)
    if isinstance(error, NameError) and (quoted := re.search(r"'(\w+)'", str(error))):
        name = quoted[1]
        if not isinstance(error, UnboundLocalError) and name in dir(course_lib):
            return [
                f"This notebook has no {name} yet: a notebook does not know the names from other lessons. "
                "If a cell above imports or defines it, run that cell. If not, run `from course_lib import "
                f"{name}`."
            ]
    if isinstance(error, TypeError) and "not callable" in str(error):
        for name in global_names(answer):
            if name in dir(course_lib) and name in notebook and not callable(notebook[name]):
                return [overwritten(name)]
    return []


def overwritten(name: str) -> str:
    """Explain a function's name that now holds its result."""
    return (
        f"{name} is no longer a function: a line such as {name} = {name}(…) has put a result in its place. "
        f"Give that result another name, then run the cell that defines or imports {name} again."
    )


def endless(stop: Endless) -> list[str]:
    """Say where a loop was stopped, and what usually keeps one going."""
    source = linecache.getline(stop.code.co_filename, stop.line).strip()
    if source.startswith("for "):
        cause = "Does the loop add to the list that it is going through, or is its range far too long?"
    else:
        cause = (
            "A while loop ends only when its condition becomes false. Does each pass through the loop "
            "change what the condition tests, such as a counter? A for loop over a range always ends."
        )
    return [
        "Your code was still running after a few seconds, so the check stopped it. It looks like an "
        f"endless loop, at line {stop.line}, in {stop.code.co_name}:",
        f"    {source}",
        cause,
    ]
