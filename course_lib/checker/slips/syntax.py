"""Look at one piece of a function's syntax tree, however the student has chosen to write it."""

import ast
from dataclasses import dataclass
from typing import Any

OPERATORS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.MatMult: "@",
    ast.Pow: "**", ast.BitXor: "^", ast.Mod: "%", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.Eq: "==", ast.NotEq: "!=", ast.BitAnd: "&", ast.BitOr: "|",
}  # fmt: skip


@dataclass
class Place:
    """One piece of a function's syntax tree, and what is round it."""

    node: Any
    parent: Any
    variables: list[str]
    """The function's parameters, and the variables that it assigns."""
    reference: list[Any]
    """Every piece of the right answer, from which an edit may borrow a number or an option."""
    is_returned: bool
    """Whether the function returns this piece, alone or as one of several."""

    @property
    def is_a_result(self) -> bool:
        return self.is_a_value and self.is_returned

    @property
    def is_a_value(self) -> bool:
        is_called = isinstance(self.parent, ast.Call) and self.parent.func is self.node
        is_read = not isinstance(getattr(self.node, "ctx", None), ast.Store)
        is_a_method = isinstance(self.parent, ast.Attribute) and text(self.node) in ("(np)", "(np.linalg)")
        whole = isinstance(
            self.node, ast.Name | ast.BinOp | ast.UnaryOp | ast.Call | ast.Subscript | ast.Attribute
        )
        return whole and is_read and not (is_called or is_a_method)


def text(node: ast.AST) -> str:
    """Return the code in brackets, so that it can stand anywhere."""
    return f"({ast.unparse(node)})"


def function_name(node: Any) -> str:
    """Return the name of the function or method that a piece of code calls, if it is a call."""
    return getattr(node.func, "attr", getattr(node.func, "id", "")) if isinstance(node, ast.Call) else ""


def subject_of(call: ast.Call) -> ast.expr | None:
    """Return the x of np.mean(x), of mean(x) or of x.mean()."""
    if isinstance(call.func, ast.Attribute) and ast.unparse(call.func.value) not in (
        "np",
        "np.linalg",
        "math",
    ):
        return call.func.value
    return call.args[0] if call.args else None


def as_a_step(node: Any) -> tuple[str, ast.expr] | None:
    """If the code does one thing to one value, return how that is written round any value, and the value."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return "-{}", node.operand
    if operator_of(node) == "/" and text(node.left) in ("(1)", "(1.0)"):
        return "1 / {}", node.right
    if isinstance(node, ast.Attribute) and node.attr == "T":
        return "{}.T", node.value
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow) and isinstance(node.right, ast.Constant):
        return "np.sqrt({})" if node.right.value == 0.5 else f"{{}} ** {node.right.value!r}", node.left
    if (
        function_name(node)
        and (subject := subject_of(node))
        and all(argument is subject for argument in node.args)
    ):
        options = "".join(f", {ast.unparse(keyword)}" for keyword in node.keywords)
        forms = {
            "square": "{} ** 2",
            "deg2rad": "np.radians({})",
            "inv": "np.linalg.inv({})",
            "norm": "np.linalg.norm({})",
            "len": "len({})",
        }
        return forms.get(function_name(node), f"np.{function_name(node)}({{}}{options})"), subject
    return None


def operator_of(node: Any) -> str:
    return OPERATORS.get(type(node.op), "") if isinstance(node, ast.BinOp) else ""


def applied(form: str, value: str) -> str:
    """Return a step, such as "np.sqrt({})", round a value."""
    return "(" + form.replace("{}", f"({value})", 1) + ")"


def with_body(block: Any, body: list[ast.stmt]) -> str:
    """Return a function, a loop or an if with other lines in it, indented to stand in the same place."""
    changed = type(block)(**{**vars(block), "body": body})
    return ast.unparse(changed).replace("\n", "\n" + " " * block.col_offset)
