"""What a graded student reads: verdicts in place of tracebacks, and formulas that need no network."""

import re
from html import escape
from typing import Any

from jinja2 import pass_context
from nbconvert import HTMLExporter
from nbformat import NotebookNode, v4
from nbgrader.preprocessors import NbGraderPreprocessor

from ...checker import verdicts
from ...checker.verdicts import Verdict
from ..originals import CourseError
from ..pages import markdown, outputs
from ..pages.cleaning import cleaned
from ..pages.hand_in import FORMULA_STYLE, NOTHING_RUNS_OR_LOADS
from ..tags import name_of, tagged

REMOTE_SCRIPT = re.compile(r"<script\b.*?</script>", re.DOTALL)
# nbgrader's page has no style for a table, so that 1500 and 3 would read as 15003.
TABLE_STYLE = "th, td { padding: 0.25em 0.6em; border-bottom: 1px solid #ddd; text-align: right; }"
UNNAMED_SCORE = re.compile(r'(<a href="#check-(\w+)">)Test cell')  # in the list at the top of the page


def _is_graded_check(cell: NotebookNode) -> bool:
    return tagged(cell, "check") and bool(cell.metadata.get("nbgrader", {}).get("grade"))


class ShowVerdicts(NbGraderPreprocessor):
    """Let the verdict alone decide the point, and refuse a zero that is no verdict on the student."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        errors = [output for cell in nb.cells for output in cell.get("outputs", []) if "ename" in output]
        for cell in filter(_is_graded_check, nb.cells):
            # nbgrader gives no point to a right answer that sets off a warning.
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
            for error in (output for output in cell.outputs if output.output_type == "error"):
                if error.evalue == "name 'check' is not defined":
                    raise CourseError(
                        f"{resources['nbgrader']['student']} was not graded: `check` was never imported. The "
                        f"first error was {errors[0].ename}: {errors[0].evalue}. If course_lib is missing, "
                        "nbgrader's python3 kernel is not the course's: see jupyter kernelspec list."
                    )
                error.traceback = [_in_words(error, name_of(cell))]
        return nb, resources


def _in_words(error: NotebookNode, name: str) -> str:
    if error.evalue.startswith(("Not yet.", "Not attempted")):
        return error.evalue
    if error.evalue == f"name '{name}' is not defined":
        return f"Not yet. There is no function called {name}. Its cell is missing, or has an error."
    return f"Not yet. The check could not finish: {error.ename}. {error.evalue}"


class FeedbackExporter(HTMLExporter):
    """nbgrader's feedback page, drawn as `course hand-in` draws a notebook."""

    is_a_lesson = False

    @pass_context
    def markdown2html(self, context: Any, source: str) -> str:
        return (
            cleaned(markdown.as_html(source)) if self.is_a_lesson else super().markdown2html(context, source)
        )

    def from_notebook_node(self, nb: NotebookNode, resources: Any = None, **options: Any) -> Any:
        self.is_a_lesson = any(map(_is_graded_check, nb.cells))
        if not self.is_a_lesson:  # an assignment of the instructor's own
            return super().from_notebook_node(nb, resources, **options)
        for cell in nb.cells:
            if cell.cell_type == "code":
                shown = [_shown(output, cell) for output in cell.outputs]
                cell.outputs = [v4.new_output("display_data", {"text/html": html}) for html in shown if html]
            elif cell.cell_type == "raw":
                cell.source = f"<pre>{escape(cell.source)}</pre>"
        page, resources = super().from_notebook_node(nb, resources, **options)
        head = f'<head><meta http-equiv="Content-Security-Policy" content="{NOTHING_RUNS_OR_LOADS}">'
        page = UNNAMED_SCORE.sub(r"\1\2", page)
        page = REMOTE_SCRIPT.sub("", page).replace("<head>", head, 1)
        return page.replace("</head>", f"<style>{FORMULA_STYLE}{TABLE_STYLE}</style></head>", 1), resources


def _shown(output: NotebookNode, cell: NotebookNode) -> str:
    if output.output_type != "error" or not _is_graded_check(cell):
        return outputs.as_html(output)
    if any("course-verdict" in other.get("data", {}).get("text/html", "") for other in cell.outputs):
        return ""
    text = _in_words(output, name_of(cell))
    state, opening = next((state, words) for state, (_, words, _) in verdicts.LOOKS.items() if words in text)
    return verdicts.output(Verdict(state, text.removeprefix(opening).strip().splitlines())).rich["text/html"]
