"""Serve a built site on loopback, under a sub-path, and drive its app in Chromium."""

import os
import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

from course_lib.checker.predictions import HELD_BACK
from course_lib.lessons.answers import answered
from course_lib.lessons.tags import role, tagged
from course_lib.lessons.website.packages import PYODIDE_VERSION
from tests.browser.lab import CHROMIUM, FLAGS, PANEL, command

PYODIDE = Path(os.environ.get("COURSE_PYODIDE") or Path.home() / ".cache" / "pyodide" / PYODIDE_VERSION)
SUB_PATH = "some/where"
NUMBER = re.compile(r"[-−]?\d[\d,]*\.?\d*(?:e[-+]?\d+)?")
ROUNDING_NOISE = 1e-8
PATIENCE_MS = 240_000


@dataclass
class Host:
    address: str = ""
    sent: dict = field(default_factory=dict)  # the size of each file that was fetched


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *arguments, **options):
        self.host = host
        super().__init__(*arguments, **options)

    def translate_path(self, path):
        is_ours = path.startswith(f"/{SUB_PATH}/") and "/." not in path  # as many hosts refuse hidden files
        return super().translate_path(path.removeprefix(f"/{SUB_PATH}") if is_ours else "/nothing")

    def copyfile(self, source, outputfile):
        super().copyfile(source, outputfile)
        self.host.sent[self.path] = self.host.sent.get(self.path, 0) + source.tell()

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    host = Host()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, host, directory=folder)) as server:
        host.address = f"http://127.0.0.1:{server.server_port}/{SUB_PATH}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            server.shutdown()


@contextmanager
def chromium():
    """Yield a browser that can reach no other host."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


def visit(context, host, name):
    """Follow the link to a lesson in a new tab, and return the tab once it shows the lesson."""
    page = context.new_page()
    page.set_default_timeout(PATIENCE_MS)
    page.goto(f"{host.address}app/lab/index.html?path={name}")
    return shown(page, name)


def shown(page, name):
    is_open = f"{PANEL}?.context?.path == name && {PANEL}.sessionContext.session?.kernel"
    page.wait_for_function(f"name => Boolean({is_open})", arg=name, polling=100)
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    return page


def notebook_on(page):
    return nbformat.v4.reads(page.evaluate(f"{PANEL}.model.toString()"))


def type_into(page, sources):
    """Replace the sources of cells, by their places."""
    script = (
        f"all => all.forEach(([place, text]) => {PANEL}.model.cells.get(place).sharedModel.setSource(text))"
    )
    page.evaluate(script, [list(pair) for pair in sources.items()])


def run_cell(page, place, source=None):
    """Run one cell, and return the text of its outputs."""
    if source is not None:
        type_into(page, {place: source})
    page.evaluate(f"({PANEL}).content.activeCellIndex = {place}")
    command(page, "notebook:run-cell")
    return text_of(notebook_on(page).cells[place])


def first_code(notebook):
    return next(place for place, cell in enumerate(notebook.cells) if cell.cell_type == "code")


def place_of(notebook, tag):
    return next(place for place, cell in enumerate(notebook.cells) if role(cell) == tag)


def text_of(cell):
    return "".join(
        output.get("text", "") + output.get("data", {}).get("text/plain", "") + output.get("evalue", "")
        for output in cell.get("outputs", [])
    )


def faults_in_solutions(page, saved):
    """Answer everything and run all. Return each error, warning, failed check and number that differs."""
    type_into(page, {place: answered(cell) for place, cell in enumerate(saved.cells) if role(cell)})
    command(page, "notebook:run-all-cells")
    faults = []
    for before, cell in zip(saved.cells, notebook_on(page).cells, strict=True):
        if cell.cell_type != "code":
            continue
        text = text_of(cell)
        results = [output.get("metadata", {}).get("course_result") for output in cell.outputs]
        if cell.execution_count is None:
            return [*faults, f"{cell.id} did not run"]
        if any(output.output_type == "error" or output.get("name") == "stderr" for output in cell.outputs):
            faults.append(f"{cell.id} complained: {text}")
        elif tagged(cell, "check", "question"):
            if not any(result and result["state"] == "passed" for result in results):
                faults.append(f"{cell.id} did not pass: {text}")
        elif not _depends_on_the_student(before) and _numbers(text) != _numbers(text_of(before)):
            faults.append(f"{cell.id} printed\n{text}\nin place of\n{text_of(before)}")
    return faults


def _depends_on_the_student(cell):
    is_personal = re.search(r"\b(progress|practice|hint|solution|mock_exam)\(", cell.source)
    return is_personal or tagged(cell, "task") or HELD_BACK in text_of(cell)


def _numbers(text):
    values = (float(number.replace(",", "").replace("−", "-")) for number in NUMBER.findall(text))
    return [0 if abs(value) < ROUNDING_NOISE else float(f"{value:.10g}") for value in values]
