"""The reference of the public functions, written from their signatures and docstrings."""

import inspect
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import course_lib

from ....checker.page import fenced

INTRODUCTION = """\
# Functions

This page is written from the package's docstrings, so `help(cl.fit)` says the same in Python. Every name on
it is available after `import course_lib as cl`."""
HEADINGS = {  # by the file or folder that holds a function. One that is not here comes last, under its name
    "regression": "Lines, costs and gradients",
    "evaluation": "Scoring a model",
    "probability": "Probability",
    "uncertainty": "Uncertainty in the coefficients",
    "stochastic": "Faster descent",
    "likelihood": "Likelihood and influence",
    "inference": "Tests and intervals",
    "selection": "Choosing a model",
    "causes": "Cause and effect",
    "time_series": "Time series",
    "solvers": "Solvers",
    "tables": "Reading a file",
    "models": "Models",
    "lessons": "Starting a project",
    "projects": "Projects",
    "exercises": "Checks and practice",
    "datasets": "Data sets",
    "plots": "Figures",
    "explore": "Explorers",
}
CREDITS = Path(course_lib.__file__).with_name("datasets") / "CREDITS.md"


def pages() -> dict[str, str]:
    """Return the Markdown of the reference, and of the data's credits."""
    entries: dict[str, list[str]] = {home: [] for home in HEADINGS}
    for home, name, thing in _public():
        entries.setdefault(home, []).extend(_entry(name, f"cl.{name}", thing))
    entries["models"] += _members("model", import_module("course_lib.models.model").Model)
    sections = ["\n\n".join([f"## {HEADINGS.get(home, home)}", *texts]) for home, texts in entries.items()]
    return {"reference": "\n\n".join([INTRODUCTION, *sections]), "CREDITS": CREDITS.read_text("utf-8")}


def _public() -> Iterator[tuple[str, str, Any]]:
    """Yield the file or folder that holds each public function, its name, and the function."""
    for name in vars(course_lib)["__all__"]:
        thing = getattr(course_lib, name)
        if isinstance(thing, ModuleType):
            yield from ((name, f"{name}.{each}", getattr(thing, each)) for each in thing.__all__)
        else:
            yield thing.__module__.split(".")[1], name, thing


def _entry(name: str, called_as: str, thing: Any) -> Iterator[str]:
    yield f"### `{name}`"
    if callable(thing):
        yield fenced(f"{called_as}{_parameters(thing)}")
    yield inspect.getdoc(thing) or ""
    if inspect.isclass(thing):
        yield from _members(thing.__name__.lower(), thing)


def _members(instance: str, kind: type) -> Iterator[str]:
    for name, member in vars(kind).items():
        is_shown = inspect.isfunction(member) or isinstance(member, property | cached_property)
        if is_shown and member.__doc__ and not name.startswith("_"):
            yield from _entry(f"{instance}.{name}", f"{instance}.{name}", member)


def _parameters(function: Any) -> inspect.Signature:
    """Return the parameters and their defaults. Annotations would only hide them from a beginner."""
    parameters = inspect.signature(function).parameters.values()
    return inspect.Signature(
        [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    )
