"""Look at a student's function without running it: what it reads, what it calls, and its source."""

import dis
import inspect
import textwrap
from collections.abc import Collection, Iterator
from contextlib import suppress
from numbers import Number
from types import CodeType
from typing import Any

from ..authoring import Function


def notebook_of(function: Function) -> dict[str, Any]:
    """Return the variables of the notebook, or module, in which the function was written."""
    return getattr(inspect.unwrap(function), "__globals__", {})


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _steps(function: Function) -> list[dis.Instruction]:
    plain = inspect.unwrap(function)
    return list(_instructions(plain.__code__)) if inspect.isfunction(plain) else []


def global_names(function: Function) -> list[str]:
    """Return the names that the function looks up outside itself."""
    return list(dict.fromkeys(step.argval for step in _steps(function) if step.opname == "LOAD_GLOBAL"))


def mentions(function: Function, name: str) -> bool:
    """Say whether the function uses a variable, method or function of that name."""
    return any(
        name in (step.argval if isinstance(step.argval, tuple) else [step.argval])
        for step in _steps(function)
    )


def helpers(function: Function) -> dict[str, Function]:
    """Return the functions from its own notebook that the function calls, directly or not, by name."""
    notebook, found, waiting = notebook_of(function), {}, [function]
    while waiting:
        for name in global_names(waiting.pop()):
            helper = notebook.get(name)
            is_new = inspect.isfunction(helper) and helper is not function and name not in found
            if is_new and notebook_of(helper) is notebook:  # type: ignore[arg-type]
                found[name] = notebook[name]
                waiting.append(notebook[name])
    return found


def borrowed_data(answer: Function, inputs: Collection[str]) -> list[str]:
    """Return a note if the function reads data, other than a CONSTANT, from the notebook."""
    notebook = notebook_of(answer)
    names = [
        name
        for name in global_names(answer)
        if (value := notebook.get(name)) is not None
        and not callable(value)
        and not inspect.ismodule(value)
        and (name in inputs or not (name.isupper() and isinstance(value, Number | str)))
    ]
    if not names:
        return []
    return [
        f"Your function reads {', '.join(names)} from the notebook, not from its own arguments. The check "
        "calls it with other data, so everything must come from the arguments."
    ]


def source_of(answer: Function) -> str:
    """Return the code of the function and its helpers, as far as Python still has it."""
    if str(notebook_of(answer).get("__name__")).startswith("course_lib."):
        return ""
    pieces = []
    for function in [*reversed(helpers(answer).values()), answer]:
        with suppress(OSError, TypeError):
            pieces.append(textwrap.dedent(inspect.getsource(function)).rstrip())
    return "\n\n\n".join(dict.fromkeys(pieces))
