"""A function as the text that a student would type, so that it can be shown, edited and run again."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

import course_lib

Function = Callable[..., Any]
Replacement = tuple[str, str]
INDENT = "    "
PUBLIC_NAMES = frozenset(dir(course_lib))


class Names(dict[str, Any]):
    """A function's global variables. An edit may also use `np`, and any of the course's public functions."""

    def __init__(self, home: dict[str, Any]) -> None:
        super().__init__(__name__=home.get("__name__"))
        self.home = home

    def __missing__(self, name: str) -> Any:
        if name in self.home:
            return self.home[name]
        if name == "np":
            return np
        if name in PUBLIC_NAMES:
            return getattr(course_lib, name)
        raise KeyError(name)


@dataclass(frozen=True, eq=False)
class Code:
    """A function with no decorators or annotations. Its body is not indented, and has no docstring."""

    name: str
    parameters: tuple[str, ...]
    docstring: str
    """As it is written, with its quotation marks, or empty."""
    body: str
    names: Names

    def __str__(self) -> str:
        lines = textwrap.indent(f"{self.docstring}\n{self.body}".lstrip("\n"), INDENT)
        return f"def {self.name}({', '.join(self.parameters)}):\n{lines}"

    def edited(self, replacements: Iterable[Replacement]) -> "Code":
        """Replace each text in turn, wherever it stands. Raise LookupError with a text that is not there."""
        body = self.body
        for old, new in replacements:
            if old not in body:
                raise LookupError(old)
            body = body.replace(old, new)
        return replace(self, body=body)

    def function(self) -> Function:
        """Return the function. Raise SyntaxError if the text is not Python."""
        made: dict[str, Function] = {}
        exec(compile(str(self), f"<{self.name}>", "exec"), self.names, made)
        return made[self.name]

    def script(self) -> str:
        """Return the body without its final return, as a cell of a notebook."""
        last = ast.parse(self.body).body[-1]
        lines = self.body.splitlines()
        return "\n".join(lines[: last.lineno - 1] if isinstance(last, ast.Return) else lines).strip()


def _lines_between(source: str, first: int, last: int | None, indent: int) -> str:
    return "\n".join(line.removeprefix(" " * indent) for line in source.splitlines()[first:last]).strip("\n")


@cache
def code_of(function: Function) -> Code:
    """Return the code of a function that was written with `def`."""
    plain = inspect.unwrap(function)
    if not inspect.isfunction(plain) or plain.__name__ == "<lambda>":
        raise TypeError(f"Write {function!r} as a function of your own, with def, so that it can be shown.")
    source = inspect.getsource(plain)
    source = textwrap.dedent(source) if source[0].isspace() else source
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef)
    first = definition.body[0]
    if first.lineno == definition.lineno:
        raise TypeError(f"Start the body of {plain.__name__} on a new line, below its def.")
    start = first.lineno - 1
    body_start = first.end_lineno if ast.get_docstring(definition) else start
    assert body_start is not None
    return Code(
        plain.__name__,
        tuple(inspect.signature(plain).parameters),
        _lines_between(source, start, body_start, first.col_offset),
        _lines_between(source, body_start, None, first.col_offset),
        Names(plain.__globals__),
    )
