"""Read the numbers and claims in a lesson's Markdown, and hold them to the lesson's code.

docs/contributing.md describes the hidden comments: `<!--= values -->`, `<!--? claim -->` and `<!--given-->`.
"""

import io
import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, replace
from typing import Any
from unittest import mock

from nbformat import NotebookNode

from ...authoring import Item, Question
from ...checker import predictions
from ...exercises.catalogue import ITEMS
from ..tags import name_of, tagged

Variables = dict[str, Any]

COMMENT = re.compile(r"<!--(=|\?|given)(.*?)-->", re.S)
FENCE = re.compile(r"```(\w*)\n(.*?)```", re.S)
BELOW_A_FORMULA = re.compile(r"\$\$\n\n(?=<!--)")  # such a comment binds the formula above it
PRICE = r"<span>\$</span>"
NUMBER = re.compile(
    r"(?<![\w.])(?P<sign>[−-])?(?P<price>¤)?(?P<digits>\d+(?:,\d{3})*(?:\.(?P<decimals>\d+))?)"
    r"(?: × 10(?P<power>⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+))?(?P<scale>%| million| billion)?"
)
NOT_QUANTITIES = re.compile(
    r"`[^`]*`|\]\([^)]*\)|^#.*$|[_^](\{[^}]*\}|\d)"  # code, links, headings, indices
    r"|\[\d\db?\b|[Ll]essons? \d\d(?: (?:to|and) \d\d)?|\((?:19|20)\d\d\)",
    re.M,
)
SCALES = {None: 1, "%": 0.01, " million": 1e6, " billion": 1e9}
ROUNDING = 0.5000001  # of the last digit that is shown
REVEALED = re.compile(r"""reveal\(\s*["'](\w+)["']""")


@dataclass
class Number:
    text: str
    value: float
    last_digit: float
    result_like: bool


def numbers_in(text: str) -> list[Number]:
    text = NOT_QUANTITIES.sub(" ", text.replace("{,}", ",").replace(PRICE, "¤"))
    found = []
    for match in NUMBER.finditer(text):
        power = int((match["power"] or "⁰").translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")))
        scale = SCALES[match["scale"]] * 10.0**power
        value = float(match["digits"].replace(",", "")) * scale * (-1 if match["sign"] else 1)
        result_like = len(match[0].lstrip("−-")) > 1
        found.append(Number(match[0], value, scale / 10 ** len(match["decimals"] or ""), result_like))
    return found


def stretches(markdown: str) -> Iterator[tuple[list[Number], str, str]]:
    """Yield (numbers, kind, code): each run of numbers in a paragraph, and the comment that ends it."""
    for paragraph in re.split(r"\n\s*\n", BELOW_A_FORMULA.sub("$$", FENCE.sub("", markdown))):
        pieces = [*COMMENT.split(paragraph), "", ""]
        for text, kind, code in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
            yield numbers_in(text), kind, code


@dataclass(frozen=True)
class Fault:
    """Something untrue in a cell or, with `item`, in the texts of the item that is tested at that cell."""

    words: str
    cell: NotebookNode
    item: str = ""

    def __str__(self) -> str:
        return f"{self.item or f'cell {self.cell.id}'}: {self.words}"


class NotCalculated(Exception):
    """The code in a hidden comment, or a question's calculation, raised an error."""


@dataclass
class Reader:
    """Reads texts, with the lesson's variables as they stand."""

    names: Variables
    check_values: bool = True
    """With another seed, numbers may change but claims may not."""
    is_strict: bool = True
    """Whether every result must be bound, and every key calculated. An instructor need do neither."""

    def in_text(self, markdown: str) -> Iterator[str]:
        """Run a text's Python blocks, then yield what is unbound, wrong or untrue in it."""
        for language, code in FENCE.findall(markdown):
            if language == "python":
                with suppress(*([] if self.is_strict else [Exception])):  # an instructor's may be a sketch
                    exec(code, self.names)
        for numbers, kind, code in stretches(markdown):
            try:
                yield from self._in_stretch(numbers, kind, code.strip())
            except NotCalculated as error:
                yield str(error)

    def _value(self, code: str) -> Any:
        try:
            return eval(code, self.names)
        except Exception as error:
            raise NotCalculated(f"{code} stops with {type(error).__name__}: {error}") from error

    def _in_stretch(self, numbers: list[Number], kind: str, code: str) -> Iterator[str]:
        if kind == "given":
            return
        if kind == "?" and not self._value(f"bool({code})"):
            yield f"untrue claim: {code}"
        values = self._value(f"[{code}]") if kind == "=" else []
        if len(values) > len(numbers):
            yield f"no number before the binding {code}"
            return
        free, bound = numbers[: len(numbers) - len(values)], numbers[len(numbers) - len(values) :]
        if self.is_strict:
            yield from (f"unbound number: {number.text}" for number in free if number.result_like)
        for number, value in zip(bound, values, strict=True):
            if self.check_values and value is not ... and not _rounds_to(value, number):
                yield f"the text says {number.text}, but {code} gives {value}"

    def in_revealed(self, markdown: str) -> Iterator[str]:
        """Yield what is untrue in Markdown given to `reveal`. Its computed numbers need no binding."""
        for kind, code in COMMENT.findall(markdown):
            if kind == "?":
                yield from self.in_text(f"<!--?{code}-->")

    def in_item(self, item: Item) -> Iterator[str]:
        """Yield the faults in an item's hints, replies and explanation, and in a question's key."""
        for text in item.texts:
            yield from self.in_text(text)
        if isinstance(item, Question) and (item.calculation or self.is_strict):
            try:
                yield from self._in_key(item)
            except NotCalculated as error:
                yield str(error)

    def _in_key(self, question: Question) -> Iterator[str]:
        key, calculation = question.answer, question.calculation
        if not calculation:
            yield "its key has no calculation"
        elif not isinstance(key, str):
            value = self._value(f"float({calculation})")
            if not math.isclose(value, key, rel_tol=question.tolerance, abs_tol=1e-9):
                yield f"its key is {key}, but its calculation gives {value}"
        elif isinstance(calculation, str) or set(calculation) != {key, *question.replies}:
            yield "its calculation must give a condition for each letter"
        elif (true := [letter for letter, code in calculation.items() if self._value(f"bool({code})")]) != [
            key
        ]:
            yield f"its key is {key}, but its calculation gives {true}"


def _rounds_to(value: Any, number: Number) -> bool:
    with suppress(TypeError, ValueError):  # it is no single number
        return bool(abs(value - number.value) <= ROUNDING * number.last_digit)
    return False


def items_by_cell(notebook: NotebookNode) -> dict[str, str]:
    """Say at which cell each item is tested: at its own or, for a prediction, at its last reveal."""
    last_cell = {}
    for cell in notebook.cells:
        if tagged(cell, "exercise", "question", "task"):
            last_cell[name_of(cell)] = cell.id
        elif tagged(cell, "reveal") and (revealed := REVEALED.search(cell.source)):
            last_cell[revealed[1]] = cell.id
    return {cell: name for name, cell in last_cell.items() if name in ITEMS}


def read_through(
    notebook: NotebookNode, reader: Reader, run: Callable[[NotebookNode], None], found: list[Fault]
) -> None:
    """Go through a lesson from the top, and add its faults to `found`. `run` is given each cell of code."""
    held: list[str] = []
    items = items_by_cell(notebook)

    def hold(name: str, things: Sequence[Any]) -> None:
        held.extend(thing for thing in things if isinstance(thing, str))

    with redirect_stdout(io.StringIO()), mock.patch.object(predictions, "hold_back", hold):
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                found += [Fault(words, cell) for words in reader.in_text(cell.source)]
            elif cell.cell_type == "code":
                run(cell)
                while held:
                    found += [Fault(words, cell) for words in reader.in_revealed(held.pop())]
            if name := items.get(cell.id):
                apart = replace(reader, names=dict(reader.names))
                found += [Fault(words, cell, name) for words in apart.in_item(ITEMS[name])]


def faults(notebook: NotebookNode, seed: int | None = None) -> list[str]:
    """Return the faults in one of our own lessons, as it is or with another seed."""
    reader, found = Reader({}, check_values=seed is None), list[Fault]()

    def run(cell: NotebookNode) -> None:
        if not cell.source.startswith("explore."):
            exec(cell.source.replace("SEED = 0", f"SEED = {seed or 0}"), reader.names)

    read_through(notebook, reader, run, found)
    return list(map(str, found))
