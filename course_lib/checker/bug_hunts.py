"""Write a mistake as a cell that runs by itself, for an instructor to paste as a bug hunt."""

import inspect
from types import ModuleType

import numpy as np

import course_lib

from ..authoring.code import PUBLIC_NAMES, Code, code_of
from .inspection import global_names


def bug_hunt(code: Code) -> str:
    """Return the imports and the helpers that the code uses, and then the code."""
    imports: set[str] = set()
    helpers: dict[str, str] = {}
    _gather(code, imports, helpers)
    lines = "\n".join(sorted(imports, key=lambda line: (line.startswith("from"), line)))
    return "\n\n\n".join(filter(None, [lines, *helpers.values(), str(code)]))


def _gather(code: Code, imports: set[str], helpers: dict[str, str]) -> None:
    for name in global_names(code.function()):
        if (
            name in helpers
            or name == code.name
            or not (name in code.names.home or name in ("np", *PUBLIC_NAMES))
        ):
            continue
        value = code.names[name]
        if isinstance(value, ModuleType):
            imports.add(_with_alias("import", value.__name__, name))
        elif isinstance(value, np.ndarray):
            imports.add("import numpy as np")
            helpers[name] = f"{name} = np.array({value.tolist()})"
        elif not callable(value):
            helpers[name] = f"{name} = {value.item() if isinstance(value, np.generic) else value!r}"
        elif name in PUBLIC_NAMES and value is getattr(course_lib, name):
            imports.add(f"from course_lib import {name}")
        elif inspect.isfunction(value) and value.__module__ == code.names["__name__"]:
            helpers[name] = str(code_of(value))
            _gather(code_of(value), imports, helpers)
        else:
            imports.add(_with_alias(f"from {value.__module__} import", value.__name__, name))


def _with_alias(opening: str, name: str, alias: str) -> str:
    return f"{opening} {name}" if name == alias else f"{opening} {name} as {alias}"
