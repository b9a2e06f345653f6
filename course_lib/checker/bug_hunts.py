"""Write a known mistake as a cell that runs by itself, for an instructor to paste as a bug hunt."""

import ast
import inspect
import re
from types import ModuleType
from typing import Any

import numpy as np

from .inspection import global_names, notebook_of
from .kinds import Exercise, Function
from .mistakes import Mistake, made_by
from .source import as_tree

CONTENT = "course_lib.content"  # helpers from here are written out, and all others are imported


def known_mistakes(exercise: Exercise) -> dict[str, Mistake]:
    """Return every mistake that a check of this exercise can record, by name."""
    wrong: list[Function | Mistake] = [*exercise.mistakes, *exercise.factors.values()]
    return {mistake.name: mistake for each in wrong for mistake in made_by(each)}


def bug_hunt(exercise: Exercise, name: str, mistake: Mistake) -> str:
    """Return the imports, the helpers, and then a function called `name` that makes the mistake."""
    forms = [wrong for wrong in exercise.mistakes if made_by(wrong) == (mistake,)]
    function = inspect.unwrap(forms[0] if forms else exercise.reference)
    definition = as_tree(function)
    if not forms:
        _scale(definition, exercise, next(key for key, known in exercise.factors.items() if known == mistake))
    theirs, ours = (inspect.signature(each).parameters for each in (function, exercise.reference))
    renamed = {name: f"right_{name}"} if name in global_names(function) else {}
    _rename(definition, renamed | dict(zip(theirs, ours, strict=False)))
    definition.name = name
    definition.body.insert(0, ast.Expr(ast.Constant(inspect.getdoc(exercise.reference))))
    imports: set[str] = set()
    helpers: dict[str, str] = {}
    _gather(function, name, imports, helpers)
    lines = "\n".join(sorted(imports, key=lambda line: (line.startswith("from"), line)))
    return "\n\n\n".join(filter(None, [lines, *helpers.values(), ast.unparse(definition)]))


def _rename(definition: ast.FunctionDef, names: dict[str, str]) -> None:
    for node in ast.walk(definition):
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = names.get(node.arg, node.arg)


def _gather(function: Function, taken: str, imports: set[str], helpers: dict[str, str]) -> None:
    """Collect an import or a definition for everything that the function uses."""
    known = notebook_of(function)
    for name in filter(known.__contains__, global_names(function)):
        value, alias = known[name], f"right_{name}" if name == taken else name
        if isinstance(value, ModuleType):
            imports.add(_with_alias("import", value.__name__, alias))
        elif not callable(value):
            plain = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
            helpers[alias] = (
                f"{alias} = np.array({plain})" if isinstance(value, np.ndarray) else f"{alias} = {plain!r}"
            )
            imports.update(["import numpy as np"] if isinstance(value, np.ndarray) else [])
        elif not (value.__module__.startswith(CONTENT) and inspect.isfunction(value)):
            imports.add(_with_alias(f"from {value.__module__} import", value.__name__, alias))
        elif alias not in helpers:
            definition = as_tree(value)
            _rename(definition, {taken: f"right_{taken}"})
            definition.name = alias
            helpers[alias] = ast.unparse(definition)
            _gather(value, taken, imports, helpers)


def _with_alias(opening: str, name: str, alias: str) -> str:
    return f"{opening} {name}" if name == alias else f"{opening} {name} as {alias}"


def _scale(definition: ast.FunctionDef, exercise: Exercise, factor: str) -> None:
    """Multiply what the function returns, or how far it moves its arguments, by a factor such as "m/n"."""
    last = definition.body[-1]
    assert isinstance(last, ast.Return) and last.value
    results = [f"new_{name}" for name in exercise.origin] or [
        part if part.isidentifier() else f"result{k or ''}" for k, part in enumerate(exercise.parts)
    ]
    scale = _as_code(factor, exercise)
    values = [
        f"{start} + ({new} - {start}) * ({scale})"
        for start, new in zip(exercise.origin, results, strict=False)
    ]
    if isinstance(exercise.reference(*exercise.arguments(exercise.cases[0]).values()), list):
        values = [f"[each * ({scale}) for each in {results[0]}]"]
    values = values or [f"{result} * ({scale})" for result in results]
    ending = f"{', '.join(results)} = {ast.unparse(last.value)}\nreturn {', '.join(values)}"
    definition.body[-1:] = ast.parse(ending).body


def _as_code(factor: str, exercise: Exercise) -> str:
    """Write a factor such as "2m/n" in Python, in terms of the exercise's arguments."""

    def product(text: str) -> str:
        sizes = "|".join(map(re.escape, sorted(exercise.cases[0].get("sizes", ()), key=len, reverse=True)))
        terms = re.findall(rf"(-?\d+|{sizes})(²?)", text)
        return " * ".join(
            _size(term, exercise) + square.replace("²", " ** 2") for term, square in terms if term
        )

    return " / ".join(f"({product(text)})" for text in factor.split("/"))


def _size(symbol: str, exercise: Exercise) -> str:
    """Return an expression that has the size's value in every case."""
    if symbol.lstrip("-").isdigit():
        return symbol
    wanted = [case["sizes"][symbol] for case in exercise.cases]
    for name in exercise.arguments(exercise.cases[0]):
        values: list[Any] = [case[name] for case in exercise.cases]
        shapes = np.array([np.shape(value) for value in values]).T
        candidates = (
            {name: values} if not len(shapes) else {f"len({name})": shapes[0], f"{name}.shape[1]": shapes[-1]}
        )
        for code, found in candidates.items():
            gaps = set(np.subtract(wanted, found).tolist())
            if gaps == {0}:
                return code
            if len(gaps) == 1 and len(shapes):
                return f"({code} {gaps.pop():+})"
    raise LookupError(f"No argument gives the size {symbol}.")
