"""Tell a formula from a price in Markdown, by the rule that JupyterLab reads from the same file."""

import re
from pathlib import Path

RULE_FILE = Path(__file__).parents[1] / "labextension" / "static" / "dollars.txt"


def _rule() -> str:
    parts: dict[str, list[str]] = {}

    def expanded(name: str) -> str:
        return f"(?:{'|'.join(parts[name])})"

    for line in RULE_FILE.read_text(encoding="utf-8").splitlines():
        if heading := re.fullmatch(r"\[(\w+)\]", line):
            alternatives = parts[heading[1]] = []
        elif line and not line.startswith("#"):
            alternatives.append(re.sub(r"\{\{(\w+)\}\}", lambda part: expanded(part[1]), line))
    return expanded("rule")


def _for_python(pattern: str) -> str:
    """Respell JavaScript's named groups, and its references to them."""
    return re.sub(r"\\k<(\w+)>", r"(?P=\1)", re.sub(r"\(\?<(?=\w)", "(?P<", pattern))


PIECES = re.compile(_for_python(_rule()), re.MULTILINE)
"""Matches code and addresses, then each `formula`, then each dollar sign of a `price`."""
