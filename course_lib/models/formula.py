"""Read a formula such as "price ~ sqft * building" into its target and its terms.

formulaic does the algebra. It never sees a column's name, only a stand-in such as `_c3_`, so a name can
neither confuse it nor run as code. Where its reading would surprise a student, the formula is refused.
"""

import ast
import difflib
import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..runtime import formulaic
from ..text.wording import listed, quoted
from .dates import CALENDAR
from .expressions import CONSTANTS, STAND_IN, function_name

EXAMPLE = '"price ~ sqft + age"'
NO_BARS = "A formula here has no | or %in%. For rows that come in groups, pass groups=."
NO_LOGIC = (
    "A formula has no and, or or not. Write I((a > 1) & (b < 2)), with | for or, and I(a == 0) for not."
)
MOST_TERMS = 2000
_STRING = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?![\w.])"
_CALL_OR_KEYWORD = r"\s*(?:\(|=(?!=))"
_DATE_PARTS = {name: name for name in CALENDAR} | {"dayofweek": "weekday", "day_name()": "weekday"}
_DATE_PARTS |= {"month_name()": "month"}
_PANDAS_DATE_PART = re.compile(
    rf"(?P<column>[\w.]+|`[^`]*`)\.dt\.(?P<part>{'|'.join(map(re.escape, _DATE_PARTS))})(?!\w)"
)
_PUNCTUATION = re.compile(r"""[-~+*/:^()\[\]{}<>=!&|%,'"`\\]""")


@dataclass(frozen=True)
class Factor:
    """One column, or one expression in some columns."""

    source: str  # with stand-ins for the names
    code: str  # as a formula would have it
    label: str  # as a table shows it: the same, but a plain column keeps its own name
    columns: tuple[Hashable, ...]

    @cached_property
    def tree(self) -> Any:
        return ast.parse(self.source, mode="eval").body

    @property
    def is_plain(self) -> bool:
        return STAND_IN.fullmatch(self.source) is not None

    @cached_property
    def is_declared(self) -> bool:
        """Whether it is declared to be a category, with C(…)."""
        return function_name(self.tree) == "C" and bool(self.tree.args)

    @property
    def is_the_column(self) -> bool:
        """Whether it is a column as it stands, or C(column)."""
        return self.is_plain or (self.is_declared and isinstance(self.tree.args[0], ast.Name))


Term = tuple[Factor, ...]  # their product


@dataclass(frozen=True)
class Formula:
    """What is predicted, and from which terms."""

    target: Factor
    terms: tuple[Term, ...]
    intercept: bool
    names: tuple[Hashable, ...]  # all the table's columns, which the stand-ins count through

    @property
    def factors(self) -> list[Factor]:
        return list(dict.fromkeys(factor for term in self.terms for factor in term))

    @property
    def features(self) -> list[Hashable]:
        """The table's columns that the right side reads."""
        return columns_of(self.factors)

    @property
    def columns(self) -> list[Hashable]:
        return columns_of([self.target, *self.factors])


def as_code(name: Hashable) -> str:
    """Return a column's name as a formula must have it, quoted unless it is one plain word."""
    text = str(name)
    if re.fullmatch(r"[^\W\d][\w.]*", text):
        return text
    return f"`{text}`" if text and text.isprintable() and "`" not in text else f"Q({text!r})"


def columns_of(factors: Iterable[Factor]) -> list[Hashable]:
    """Return the table's columns that some factors read, each once."""
    return list(dict.fromkeys(name for factor in factors for name in factor.columns))


def term_label(term: Term) -> str:
    return ":".join(factor.label for factor in term)


def written(formula: Formula, add: str = "", without: Iterable[Term] = (), target: str = "") -> str:
    """Return a formula as text, with some terms added or taken out, or with another left side."""
    dropped = set(without)
    terms = [":".join(factor.code for factor in term) for term in formula.terms if term not in dropped]
    right = " + ".join(filter(None, ["" if formula.intercept else "0", *terms, add]))
    return f"{target or formula.target.code} ~ {right or 1}"


def parse(text: Any, names: Sequence[Hashable], aside: Sequence[Hashable] = ()) -> Formula:
    """Read a formula about a table with these columns. A `.` stands for all the rest but those `aside`."""
    if not isinstance(text, str):
        raise ValueError(f"A formula is text, such as {EXAMPLE}, but this is a {type(text).__name__}.")
    try:
        left, tilde, right = _with_stand_ins(text, names).partition("~")
        if not (left.strip() and tilde and right.strip()) or "~" in right:
            raise ValueError(f"A formula is the target, one ~, and then the features, such as {EXAMPLE}.")
        target = _target(left, names)
        rest = [j for j, name in enumerate(names) if name not in [*target.columns, *aside]]
        terms, intercept = _terms(right, names, rest)
    except ValueError as refusal:
        raise ValueError(f"{_advice_on_quotes(text, names)}{refusal}") from None
    formula = Formula(target, terms, intercept, tuple(names))
    if not terms and not intercept:
        raise ValueError("The formula has no features and no intercept, so there is nothing to fit.")
    if len(target.columns) == 1 and target.columns[0] in formula.features:
        raise ValueError(
            f"{quoted(target.columns[0])} is on both sides of the formula. That is leakage, because the "
            "target of a new row is not known when you predict it. Take it off the right side."
        )
    return formula


def parse_terms(text: str, names: Sequence[Hashable]) -> tuple[Term, ...]:
    """Read a part of a formula's right side."""
    return _terms(_with_stand_ins(text, names), names, [])[0]


def _with_stand_ins(text: str, names: Sequence[Hashable]) -> str:
    def as_a_function(match: re.Match[str]) -> str:
        """Write pandas' date.dt.month as month(date)."""
        return match[0] if match[0] in names else f"{_DATE_PARTS[match['part']]}({match['column']})"

    text = _PANDAS_DATE_PART.sub(as_a_function, text)
    places: dict[str, list[int]] = {}
    for j, name in enumerate(names):
        places.setdefault(str(name), []).append(j)
    bare = [name for name in places if name in text and _needs_no_quotes(name)]
    known = "|".join(map(re.escape, sorted(bare, key=len, reverse=True))) or "(?!)"
    pieces = re.compile(
        rf"Q\(\s*(?P<python>{_STRING})\s*\)|`(?P<ticked>[^`]*)`|{_STRING}"
        rf"|(?P<known>{known})(?![\w.]|{_CALL_OR_KEYWORD})|{_NUMBER}"
        rf"|[\w.]+(?={_CALL_OR_KEYWORD})|(?P<word>[\w.]+)|(?P<power>\^)"
    )

    def replacement(match: re.Match[str]) -> str:
        if match["power"]:
            return "**"
        if match.lastgroup is None or match["word"] in (".", *CONSTANTS):
            return match[0]
        name = ast.literal_eval(match["python"]) if match["python"] else match[match.lastgroup]
        if name not in places and match["word"] in ("and", "or", "not", "in"):
            raise ValueError(NO_BARS if name == "in" else NO_LOGIC)
        if name not in places:
            raise ValueError(no_such_column(name, names))
        if len(places[name]) > 1:
            raise ValueError(f"The table has more than one column named {quoted(name)}. Rename the copy.")
        return f" _c{places[name][0]}_ "

    return pieces.sub(replacement, text)


def _needs_no_quotes(name: str) -> bool:
    odd = _PUNCTUATION.search(name) or re.fullmatch(_NUMBER, name)
    return not odd and name == name.strip() and name not in ("", ".")


def no_such_column(name: Hashable, names: Sequence[Hashable]) -> str:
    """Say that a column is missing, and which one may have been meant."""
    folded = {str(each).casefold(): each for each in names}
    close = difflib.get_close_matches(str(name).casefold(), folded, n=1)
    guess = f" Did you mean {as_code(folded[close[0]])}?" if close else ""
    return f"The table has no column {quoted(name)}.{guess} Its columns are {listed(names, most=20)}."


def _advice_on_quotes(text: str, names: Sequence[Hashable]) -> str:
    for name in sorted(map(str, names), key=len, reverse=True):
        unquoted = name.strip() and re.search(rf"(?<![\w.]){re.escape(name)}(?![\w.])", text)
        if unquoted and not _needs_no_quotes(name) and as_code(name) not in text:
            return f"To name the column {quoted(name)}, write {as_code(name)}, including the backticks. "
    return ""


def _restored(source: str, names: Sequence[Hashable]) -> str:
    return STAND_IN.sub(lambda match: as_code(names[int(match[1])]), source)


def _tidied(source: str, names: Sequence[Hashable]) -> str:
    return _restored(re.sub(r" (_c\d+_) ", r"\1", source).strip(), names)


def _factor(source: str, names: Sequence[Hashable]) -> Factor:
    columns = tuple(dict.fromkeys(names[int(j)] for j in STAND_IN.findall(source)))
    code = _restored(source, names)
    if not columns:
        raise ValueError(
            f"{code} names no column. Write arithmetic inside I(…), such as I(2 * x), and a column's name "
            "without quotes, or in backticks."
        )
    return Factor(source, code, str(columns[0]) if STAND_IN.fullmatch(source) else code, columns)


def _target(source: str, names: Sequence[Hashable]) -> Factor:
    """Read the left side as plain arithmetic, since it has no terms."""
    try:
        tree = ast.parse(source.strip().replace("{", "(").replace("}", ")"), mode="eval").body
    except SyntaxError:
        raise ValueError(f"The formula's left side, {_tidied(source, names)}, cannot be read.") from None
    if isinstance(tree, ast.Tuple) or (isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Add)):
        raise ValueError("A formula has one target. Fit each in turn, or write I(a + b) for their sum.")
    return _factor(ast.unparse(tree), names)


def _terms(source: str, names: Sequence[Hashable], rest: list[int]) -> tuple[tuple[Term, ...], bool]:
    context = {
        "__formulaic_variables_available__": [f"_c{j}_" for j in rest],
        "__formulaic_variables_used_lhs__": [],
    }
    try:
        tree: Any = formulaic.parser.DefaultFormulaParser().get_ast(source, context=context)
        _refuse_traps(tree, context, names)
        found = sorted(tree.to_terms(context=context), key=lambda term: term.degree)
    except (formulaic.errors.FormulaicError, SyntaxError, KeyError, TypeError, StopIteration):
        if "|" in source:
            raise ValueError(NO_BARS) from None
        raise ValueError(
            f"The formula's right side, {quoted(_tidied(source, names))}, cannot be read. Join its terms "
            "with +, close every bracket, and write arithmetic inside I(…)."
        ) from None
    terms = [term for term in found if str(term) != "1"]
    read = tuple(tuple(_factor(_as_a_term(factor.expr), names) for factor in term.factors) for term in terms)
    return read, len(terms) < len(found)


def _as_a_term(source: str) -> str:
    """Write formulaic's {x + 1} as I(x + 1), so that a factor's code is always a term that means the same."""
    arithmetic = isinstance(ast.parse(source, mode="eval").body, ast.BinOp | ast.UnaryOp | ast.Compare)
    return f"I({source})" if arithmetic else source


def _refuse_traps(tree: Any, context: dict[str, Any], names: Sequence[Hashable]) -> None:
    """Refuse the operators that look like arithmetic, and in a formula quietly mean something else."""
    nodes = [tree]
    for node in nodes:
        nodes += getattr(node, "args", [])
    for node in reversed(nodes):  # the innermost first, so that nothing huge is ever multiplied out
        symbol = node.operator.symbol if hasattr(node, "operator") else "+"
        if symbol in ("|", "in"):
            raise ValueError(NO_BARS)
        if symbol in ("+", ".") or len(node.args) != 2:
            continue
        left, right = (list(side.to_terms(context=context)) for side in node.args)
        a, b = (
            _restored(" + ".join(str(t) for t in side[:3] if str(t) != "1"), names) for side in (left, right)
        )
        if symbol == "/":
            raise ValueError(f"In a formula, / does not divide. Write I({a} / {b or 1}).")
        if symbol == "**" and (len(left) == 1 or not b.isdigit()):
            raise ValueError(f"In a formula, ** and ^ do not raise to a power. Write I({a}**{b or 1}).")
        if symbol in "*:" and len(right) == 1 and _is_a_product_with(left, right[0]):
            raise ValueError(f"In a formula, {b}{symbol}{b} is only {b}. For its square, write I({b}**2).")
        if symbol == "-" and any(term not in left and str(term) != "1" for term in right):
            raise ValueError(
                f"In a formula, - takes a term out, and {b} is not there to take out. To subtract it, "
                f"write I({_restored(str(left[-1]), names) if a else '…'} - {b})."
            )
        products = len(left) ** min(int(b), 99) if symbol == "**" else len(left) * len(right)
        if symbol != "-" and products > MOST_TERMS * 50:
            raise ValueError(f"The formula expands to more than {MOST_TERMS:,} terms. Use fewer.")


def _is_a_product_with(terms: list[Any], term: Any) -> bool:
    """Say whether the terms are one product, such as x, x:z or x * z, that has this term in it already."""
    factors = {factor for each in terms for factor in each.factors}
    return set(term.factors) <= factors and any(set(each.factors) == factors for each in terms)
