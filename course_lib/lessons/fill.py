"""`%fill` in a live notebook: replace the cell with its finished code, and run that."""

from dataclasses import dataclass

from IPython import get_ipython
from IPython.core.error import UsageError

from ..checker import store
from . import originals
from .answers import answered
from .tags import tagged

# Live lessons that were exported earlier have these prompts, which have since been reworded.
REWORDED = {
    "# Compare the overlap in the ten houses and in Ames.": (
        "# Compare the multicollinearity in the ten houses and in Ames."
    ),
    "# Compare a few sets of features on training rows. Fit the best both ways, and compare the weights.": (
        "# Compare a few sets of features on training rows. Fit the best both ways, and compare the "
        "coefficients."
    ),
    "# Plot your model's training errors, and check its features for overlap.": (
        "# Plot your model's training residuals, and check its features for multicollinearity."
    ),
}


def enable(lesson: str) -> None:
    """Make `%fill` work in this kernel, for the cells of one lesson."""
    store.start_afresh()  # or a rehearsed lecture would open with its predictions answered
    cells = originals.read(originals.find(lesson)).cells
    to_fill = [cell for cell in cells if tagged(cell, "live", "exercise", "question", "task")]
    transformers = get_ipython().input_transformers_cleanup
    transformers[:] = [other for other in transformers if not isinstance(other, _Fill)]
    transformers.append(_Fill({_label(cell.source.splitlines()[0]): answered(cell) for cell in to_fill}))


def _label(line: str) -> str:
    """Return what a cell is known by: its prompt, or its `def name(` or `check("name"` without the rest."""
    line = line.strip()
    if line.startswith("#"):
        return REWORDED.get(line, line)
    return line.partition("(" if line.startswith("def ") else ",")[0]


@dataclass(frozen=True)
class _Fill:
    """An input transformer, not a magic, so that it works below half-typed code that Python would refuse."""

    finished: dict[str, str]
    has_side_effects = True  # tells IPython not to call it while the cell is being typed

    def __call__(self, lines: list[str]) -> list[str]:
        if "%fill" not in map(str.strip, lines):
            return lines
        for label in map(_label, lines):
            if label in self.finished:
                get_ipython().set_next_input(self.finished[label], replace=True)
                return (self.finished[label] + "\n").splitlines(keepends=True)
        raise UsageError("%fill knows a cell by its first line. Put the prompt or the def line back.")
