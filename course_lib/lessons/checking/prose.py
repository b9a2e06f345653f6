"""Read the numbers and claims in a lesson's Markdown, and hold them to the lesson's code.

docs/contributing.md describes the hidden comments: `<!--= values -->`, `<!--? claim -->` and `<!--given-->`.
"""

import contextlib
import io
import math
import re
import sys
from dataclasses import dataclass
from unittest import mock

import nbformat

from course_lib.authoring import Question
from course_lib.checker import predictions
from course_lib.exercises.catalogue import ITEMS
from course_lib.lessons.tags import name_of, tagged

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


@dataclass
class Number:
    text: str
    value: float
    last_digit: float
    result_like: bool


def numbers_in(text):
    text = NOT_QUANTITIES.sub(" ", text.replace("{,}", ",").replace(PRICE, "¤"))
    found = []
    for match in NUMBER.finditer(text):
        power = int((match["power"] or "⁰").translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")))
        scale = SCALES[match["scale"]] * 10.0**power
        value = float(match["digits"].replace(",", "")) * scale * (-1 if match["sign"] else 1)
        result_like = len(match[0].lstrip("−-")) > 1
        found.append(Number(match[0], value, scale / 10 ** len(match["decimals"] or ""), result_like))
    return found


def stretches(markdown):
    """Yield (numbers, kind, code): each run of numbers in a paragraph, and the comment that ends it."""
    for paragraph in re.split(r"\n\s*\n", BELOW_A_FORMULA.sub("$$", FENCE.sub("", markdown))):
        pieces = [*COMMENT.split(paragraph), None, None]
        for text, kind, code in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
            yield numbers_in(text), kind, code


def faults_in(markdown, names, check_values=True):
    """Run a cell's Python blocks, then yield what is unbound, wrong or untrue in its text."""
    for language, code in FENCE.findall(markdown):
        if language == "python":
            exec(code, names)
    for numbers, kind, code in stretches(markdown):
        if kind == "given":
            continue
        if kind == "?" and not eval(code.strip(), names):
            yield f"untrue claim: {code.strip()}"
        values = eval(f"[{code}]", names) if kind == "=" else []
        if len(values) > len(numbers):
            yield f"no number before the binding {code.strip()}"
            continue
        free, bound = numbers[: len(numbers) - len(values)], numbers[len(numbers) - len(values) :]
        yield from (f"unbound number: {number.text}" for number in free if number.result_like)
        for number, value in zip(bound, values, strict=True):
            if (
                check_values
                and value is not ...
                and not abs(value - number.value) <= 0.5000001 * number.last_digit
            ):
                yield f"the text says {number.text}, but {code.strip()} gives {value}"


def untrue_claims(markdown, names):
    """Yield what is untrue in Markdown given to `reveal`. Its numbers are computed, so need no binding."""
    for kind, code in COMMENT.findall(markdown):
        if kind == "?" and not eval(code.strip(), names):
            yield f"untrue claim: {code.strip()}"


def faults_of_a_key(question, names):
    """Yield a fault unless the question's own calculation arrives at its answer."""
    if not question.calculation:
        yield "its key has no calculation"
    elif isinstance(question.answer, str):
        if isinstance(question.calculation, str) or set(question.calculation) != {
            question.answer,
            *question.replies,
        }:
            yield "its calculation must give a condition for each letter"
        elif (true := [letter for letter, code in question.calculation.items() if eval(code, names)]) != [
            question.answer
        ]:
            yield f"its key is {question.answer}, but its calculation gives {true}"
    elif not math.isclose(
        value := eval(question.calculation, names), question.answer, rel_tol=question.tolerance, abs_tol=1e-9
    ):
        yield f"its key is {question.answer}, but its calculation gives {value}"


def faults_of_an_item(item, names, check_values):
    for text in item.texts:
        yield from faults_in(text, names, check_values)
    if isinstance(item, Question):
        yield from faults_of_a_key(item, names)


def items_by_cell(notebook):
    """Say at which cell each item is tested: at its own or, for a prediction, at its last reveal."""
    last_cell = {}
    for cell in notebook.cells:
        if tagged(cell, "exercise", "question", "task"):
            last_cell[name_of(cell)] = cell.id
        elif tagged(cell, "reveal"):
            last_cell[re.search(r'reveal\(\s*"(\w+)"', cell.source)[1]] = cell.id
    return {cell: name for name, cell in last_cell.items()}


def faults(notebook, seed=None):
    """Go through a lesson from the top. With another `seed`, numbers may change but claims may not."""
    names, found, held, items = {}, [], [], items_by_cell(notebook)

    def hold(name, things):
        held.extend(thing for thing in things if isinstance(thing, str))

    with contextlib.redirect_stdout(io.StringIO()), mock.patch.object(predictions, "hold_back", hold):
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                found += [f"cell {cell.id}: {fault}" for fault in faults_in(cell.source, names, seed is None)]
            elif not cell.source.startswith("explore."):
                exec(
                    cell.source if seed is None else cell.source.replace("SEED = 0", f"SEED = {seed}"), names
                )
                while held:
                    found += [f"cell {cell.id}: {fault}" for fault in untrue_claims(held.pop(), names)]
            if name := items.get(cell.id):
                found += [
                    f"{name}: {fault}" for fault in faults_of_an_item(ITEMS[name], dict(names), seed is None)
                ]
    return found


if __name__ == "__main__":  # python -m tests.prose NOTEBOOK ...: try the claims on fifty other seeds
    for path in sys.argv[1:]:
        lesson = nbformat.read(path, 4)
        failed = {seed: found for seed in range(1, 51) if (found := faults(lesson, seed))}
        print(path, failed or "holds for 50 seeds")
