"""Read a student's code for faults that no numbers would show."""

import ast
import builtins
import inspect
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache

from ...authoring import Exercise, Function, Mistake
from ...authoring.code import PUBLIC_NAMES, code_of
from .. import inspection
from . import kinds

RETURN_NONE = {"append", "extend", "insert", "reverse", "sort", "fill", "shuffle", "update"}
RETURN_A_NEW_ARRAY = {
    "reshape",
    "ravel",
    "flatten",
    "astype",
    "copy",
    "round",
    "clip",
    "append",
    "delete",
    "sort",
}
LOOPS = ast.For | ast.While | ast.comprehension
ABOUT_A_LOOP = re.compile(r"\bloops?\b|\brange\(")
SENTENCE_END = re.compile(r"(?<=[.?]) ")


@cache
def _nodes(answer: Function) -> list[ast.AST]:
    with suppress(TypeError, OSError, SyntaxError):  # Python does not have the source of every function
        return list(ast.walk(ast.parse(code_of(answer).body)))
    return []


def true_of(answer: Function, feedback: str) -> str:
    """Return the feedback without its later sentences about a loop, if the answer has no loop."""
    nodes = [node for function in [answer, *inspection.helpers(answer).values()] for node in _nodes(function)]
    if not nodes or any(isinstance(node, LOOPS) for node in nodes):
        return feedback
    first, *later = SENTENCE_END.split(feedback)
    return " ".join([first, *(sentence for sentence in later if not ABOUT_A_LOOP.search(sentence))])


def hidden_functions(answer: Function) -> dict[str, Mistake]:
    """Return each name that the answer calls although a variable has taken it, with what to say about it."""
    notebook, nodes, found = inspection.notebook_of(answer), _nodes(answer), {}
    called = [
        node.func.id for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    ]
    own = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    for name in called:
        is_pythons = hasattr(builtins, name)
        if name in own and (is_pythons or name in PUBLIC_NAMES or callable(notebook.get(name))):
            feedback = (
                f"`{name}` is the name of both a function and a variable of yours. The variable hides the "
                f"function `{name}` in the whole of your function. Give the variable another name."
            )
        elif is_pythons and name not in own and not callable(notebook.get(name, print)):
            feedback = (
                f"Your variable `{name}`, from another cell, hides Python's own function `{name}`. Run "
                f"`del {name}` in a cell, and give that variable another name."
            )
        else:
            continue
        found[name] = replace(kinds.NAME_HIDDEN, feedback=feedback)
    return found


def _method(node: ast.AST | None) -> tuple[str, str]:
    """Return the text before and after the last dot of a call such as ws.append(w)."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return ast.unparse(node.func.value), node.func.attr
    return "", ""


def results_misused(answer: Function) -> Iterator[Mistake]:
    """Yield each use of a result that is None, and each new array that is thrown away."""
    for node in _nodes(answer):
        owner, method = _method(getattr(node, "value", None))
        if isinstance(node, ast.Assign | ast.Return) and method in RETURN_NONE and owner != "np":
            feedback = (
                f"`{method}` returns None: it changes what it is given, and makes nothing new. So "
                f"`{ast.unparse(node)}` keeps None. Call `{method}` on a line of its own, and do not assign "
                "its result."
            )
            yield replace(kinds.RESULT_IS_NONE, feedback=feedback)
        makes_a_new_array = method in RETURN_A_NEW_ARRAY and (owner == "np" or method not in RETURN_NONE)
        if isinstance(node, ast.Expr) and makes_a_new_array:
            feedback = (
                f"The line `{ast.unparse(node)}` calculates a new value and changes no variable, so the "
                "value is lost. Keep it with =."
            )
            yield replace(kinds.RESULT_DROPPED, feedback=feedback)


def unused_arguments(answer: Function, exercise: Exercise) -> list[Mistake]:
    """Return a finding if the answer ignores an argument that the reference needs."""
    if not inspect.isfunction(answer):
        return []
    theirs = answer.__code__.co_varnames[: answer.__code__.co_argcount]
    unused = [
        name
        for name, ours in zip(theirs, exercise.code.parameters, strict=False)
        if inspection.mentions(exercise.reference, ours) and not inspection.mentions(answer, name)
    ]
    feedback = f"Your function never uses {' or '.join(unused)}."
    return [replace(kinds.UNUSED_ARGUMENT, feedback=feedback)] if unused else []


def single_entries(answer: Function, exercise: Exercise) -> Iterator[str]:
    """Yield a note for each table of which the answer takes one fixed row, as the reference does not."""
    for node in _nodes(answer):
        if isinstance(node, ast.Subscript) and re.fullmatch(r"\w+\[-?\d+\]", piece := ast.unparse(node)):
            table = ast.unparse(node.value)
            uses = sum(getattr(other, "id", None) == table for other in _nodes(answer))
            if (
                getattr(exercise.cases[0].get(table), "ndim", 0) == 2
                and uses == 1
                and piece not in exercise.code.body
            ):
                yield f"`{piece}` is one row of `{table}`, and your function uses no other row."
