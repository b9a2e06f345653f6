"""Lay a problem out: as Markdown for a notebook or a paper, and as plain text for a terminal."""

import re
from base64 import b64encode
from collections.abc import Sequence

from .problem import InWords, Problem
from .writing import num

FORMULA = re.compile(r"\$\$.+?\$\$|\$.+?\$")
BEFORE_A_LONG_FORMULA = re.compile(r": (?=\$[^$]{36,}\$)")
COMMANDS = {"×": "times", "±": "pm", "≈": "approx", "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta"}
COMMANDS |= {"θ": "theta", "κ": "kappa", "λ": "lambda", "μ": "mu", "σ": "sigma", "ω": "omega"}
COMMANDS |= {"π": "pi", "ℓ": "ell", "∂": "partial", "∇": "nabla", "Δ": "Delta", "Σ": "sum"}
AS_LATEX = str.maketrans({"−": "-", **{sign: rf"\{name} " for sign, name in COMMANDS.items()}})
IN_BRACES = r"\{([^{}]*)\}"
AS_PLAIN = {
    r"\\(?:text|operatorname)" + IN_BRACES: r"\1",
    r"\^\{(\(.\))\}": r"^\1",
    r"([_^])" + IN_BRACES: r"\1\2",
    r"\\sqrt" + IN_BRACES: r"√(\1)",
    r"\\dfrac" + IN_BRACES + IN_BRACES: r"(\1)/(\2)",
    r"\(([\w.]+)\)(?=/)|(?<=[/√])\(([\w.]+)\)": r"\1\2",
    r"\\begin\{pmatrix\} (.*?) \\end\{pmatrix\}": r"[\1]",
    r" \\\\": ";",
    r" &": ",",
    r"\\hat y": "ŷ",
    r"\\bar (.)": "\\1\u0304",
    r"\^\\top ?": "ᵀ",
    r"\^2": "²",
    r"\\cdot": "·",
    r"\\[lr]Vert ?": "‖",
    r"\\,|\\qquad": " ",
}
PLOT_LABEL = "Residual against prediction"


def as_markdown(text: str) -> str:
    """Return the text with its formulas in strict LaTeX, which every renderer sets alike."""

    def strict(formula: re.Match[str]) -> str:
        latex = re.sub(r"(?<=\d),(?=\d)", "{,}", formula[0]).translate(AS_LATEX)
        return re.sub(r" (?=\$)", "", latex)

    return FORMULA.sub(strict, text)


def as_plain(text: str) -> str:
    """Return the text with no LaTeX in it."""
    for pattern, plain in [*AS_PLAIN.items()] * 2:  # twice, for a fraction inside a root
        text = re.sub(pattern, plain, text)
    return re.sub(r"\\(?=[a-z%])|\$|\*\*", "", text)


def describe_plot(points: Sequence[tuple[int, int]]) -> str:
    """Return a residual plot's alternative text, from which the question can be answered."""
    bands = [[y for x, y in points if start <= x < start + 20] for start in range(0, 100, 20)]
    ranges = ", ".join(f"{num(min(band))} to {num(max(band))}" for band in bands if band)
    return f"{PLOT_LABEL}. In five bands from left to right, the residuals run from {ranges}."


def _picture(points: Sequence[tuple[int, int]]) -> str:
    dots = "".join(f'<circle cx="{40 + 3 * x}" cy="{80 - 1.5 * y}" r="2.5"/>' for x, y in points)
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 360 180" font-family="sans-serif" '
        'font-size="12" text-anchor="middle"><rect width="360" height="180" fill="white"/>'
        '<path d="M32 2V160H352" fill="none" stroke="black"/>'
        '<path d="M32 80H352" stroke="grey" stroke-dasharray="4"/><text x="25" y="84">0</text>'
        '<text x="192" y="175">prediction</text>'
        '<text transform="translate(13 80) rotate(-90)">residual</text>'
        f'<g fill="#0072b2">{dots}</g></svg>'
    )
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<img src="{source}" width="360" height="180" alt="{describe_plot(points)}">'


def _picture_in_text(points: Sequence[tuple[int, int]]) -> str:
    marked = {(x // 2, round(y / 8)) for x, y in points}
    rows = [
        "".join("o" if (x, y) in marked else " " if y else "-" for x in range(51)) for y in range(6, -7, -1)
    ]
    return "\n".join([f"{PLOT_LABEL}:", *(f"  |{row}".rstrip() for row in rows)])


def question(problem: Problem, *, plain: bool = False) -> str:
    """Return the question, with its plot and its options if it has them."""
    written, drawn = (as_plain, _picture_in_text) if plain else (as_markdown, _picture)
    options = "\n".join(f"- **{letter}.** {option}" for letter, option in problem.lettered.items())
    parts = [written(problem.question), drawn(problem.points) if problem.points else "", written(options)]
    return "\n\n".join(filter(None, parts))


def question_in_words(asked: InWords, *, plain: bool = False) -> str:
    """Return a question that asks for an explanation, with how much to write and what it is worth."""
    text = f"{asked.question} Write three to five sentences. ({len(asked.marks)} marks)"
    return as_plain(text) if plain else as_markdown(text)


def marking_scheme(asked: InWords, *, plain: bool = False) -> str:
    """Return the model answer, and what earns each mark."""
    marks = ";\n".join(f"- {mark}" for mark in asked.marks)
    text = f"**Model answer.** {asked.model_answer}\n\nOne mark each for:\n\n{marks}."
    return as_plain(text) if plain else as_markdown(text)


def working(problem: Problem, lines: int | None = None, *, plain: bool = False) -> str:
    """Return the working, or its first few lines, as a numbered list."""
    text = "\n\n".join(f"{k}. {step}" for k, step in enumerate(problem.working[:lines], start=1))
    return as_plain(text) if plain else as_markdown(BEFORE_A_LONG_FORMULA.sub(":<br>", text))
