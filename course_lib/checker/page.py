"""Put things on the notebook's page, or print them where there is no page."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from IPython import get_ipython
from IPython.display import DisplayHandle, display


@dataclass(frozen=True)
class Output:
    """Something to show: always as plain text, and in richer forms by their MIME types."""

    text: str
    rich: dict[str, Any] = field(default_factory=dict)
    metadata: dict[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.text

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return {"text/plain": self.text, **self.rich}, self.metadata


def markdown(text: str) -> Output:
    """Return Markdown, ready to show."""
    return Output(text, {"text/markdown": text})


def fenced(source: str, language: str = "python") -> str:
    """Return code as Markdown, which the page highlights in the colours of its own theme."""
    fence = "```"
    while fence in source:
        fence += "`"
    return f"{fence}{language}\n{source}\n{fence}"


def code(source: str) -> Output:
    """Return Python, ready to show or to copy."""
    return Output(source, {"text/markdown": fenced(source)})


def in_notebook() -> bool:
    """Say whether this is a notebook's kernel, and not a terminal or a script."""
    return hasattr(get_ipython(), "kernel")


def attended() -> bool:
    """Say whether a person ran this cell. nbconvert, nbval and nbgrader declare that nobody can type."""
    request = get_ipython().kernel.get_parent() if in_notebook() else {}
    return bool(request.get("content", {}).get("allow_stdin"))


def notebook_folder() -> Path:
    """Return the folder that the kernel started in, wherever the student has moved to since."""
    return Path(get_ipython().starting_dir) if in_notebook() else Path.cwd()


def show(thing: Any) -> None:
    """Show an Output, a figure or a table."""
    if in_notebook():
        display(thing)
    else:
        print(thing)


class Place:
    """A place on the page whose content can be replaced later, by a click or by another cell."""

    def __init__(self, thing: Any) -> None:
        self._handle = DisplayHandle() if in_notebook() else None
        if self._handle:
            self._handle.display(thing)
        else:
            print(thing)

    def replace(self, thing: Any) -> None:
        if self._handle:
            self._handle.update(thing)
        else:
            print(thing)
