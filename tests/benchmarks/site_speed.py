"""Measure the course in a browser tab against the installed course, in Chromium.

From the project's root:  python -m tests.benchmarks.site_speed [SITE]
SITE was exported with --pyodide. Without it, the app is built first. Exits 1 if a target is missed.
"""

import inspect
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import nbformat
import psutil

from course_lib.lessons import originals
from course_lib.lessons.answers import answered
from course_lib.lessons.tags import name_of, tagged
from course_lib.lessons.website import app
from tests.benchmarks import explorer_speed
from tests.browser.explorers import show
from tests.browser.lab import PANEL, command, running_lab
from tests.lessons.website import tab

ROUNDS = 3
ROW = "installed {:.1f} s, first visit {:.1f} s, reload {:.1f} s, {:.1f} MB fetched, {:.0f} MB in memory"
PATH = originals.find("1")
LESSON = nbformat.read(PATH, 4)
EXPLORERS = ["fit_the_line", "polynomial_degree", "slider_test"]
RIVAL = f"""\
import io
import ipywidgets as widgets
from IPython.display import Image, display
from course_lib.plots.style import styled
from course_lib.widgets.controls import Slider, counter
{inspect.getsource(explorer_speed.with_interact)}
"""


def first_verdict(page):
    """Run the lesson's first cell, then answer its first exercise and check it."""
    place = next(place for place, cell in enumerate(LESSON.cells) if tagged(cell, "exercise"))
    tab.run_cell(page, tab.first_code(LESSON))
    tab.run_cell(page, place, answered(LESSON.cells[place]))
    check = tab.place_of(LESSON, f"check:{name_of(LESSON.cells[place])}")
    tab.run_cell(page, check)
    assert tab.notebook_on(page).cells[check].outputs[0].metadata.course_result.state == "passed"


def installed():
    """Return the seconds from typing `course` to the first verdict."""
    with tempfile.TemporaryDirectory() as home:
        start = time.perf_counter()
        with running_lab(Path(home)) as lab, lab.open(PATH.name) as page:
            first_verdict(page)
            return time.perf_counter() - start


def megabytes_in_tab():
    """Return the resident size of Chromium's largest renderer, which holds both the page and its kernel."""
    renderers = [
        each
        for each in psutil.Process().children(recursive=True)
        if "--type=renderer" in " ".join(each.cmdline())
    ]
    return max(each.memory_info().rss for each in renderers) / 1e6


def in_tab(host):
    """Return the seconds to the first verdict on a first visit and after a reload, and two sizes in MB."""
    with tab.chromium() as browser:
        host.sent.clear()
        start = time.perf_counter()
        page = tab.visit(browser.new_context(), host, PATH.name)
        first_verdict(page)
        first = time.perf_counter() - start
        command(page, "notebook:run-all-cells")
        page.wait_for_function(f"!{PANEL}.model.dirty")
        fetched, memory = sum(host.sent.values()) / 1e6, megabytes_in_tab()
        start = time.perf_counter()
        page.reload()
        first_verdict(tab.shown(page, PATH.name))
        return first, time.perf_counter() - start, fetched, memory


def explorer_ratios(host):
    with tab.chromium() as browser:
        page = tab.visit(browser.new_context(viewport={"width": 1100, "height": 1500}), host, PATH.name)
        page.evaluate(f"({PANEL}).model.sharedModel.deleteCellRange(0, {tab.first_code(LESSON)})")
        for name in EXPLORERS:
            ours = show(page, f"{RIVAL}display(explore.{name}()); with_interact({name!r})")
            theirs = page.locator(".widget-interact")
            theirs.locator("img").wait_for()
            key, rival = explorer_speed.time_keys(ours, theirs)
            print(f"{name}: {key:.0f} ms, and {rival:.0f} ms through interact", flush=True)
            yield rival / key


def main(site):
    rounds = []
    with tab.serving(site) as host:
        for _ in range(ROUNDS):
            rounds.append((installed(), *in_tab(host)))
            print(ROW.format(*rounds[-1]), flush=True)
        has_scipy = any("scipy" in name for name in host.sent)
        slowest = min(explorer_ratios(host))
    start = median(first / at_home for at_home, first, *_ in rounds)
    fetched = max(each[3] for each in rounds)
    targets = {
        f"a first visit fetches {fetched:.1f} MB of at most 50, without scipy": fetched <= 50
        and not has_scipy,
        f"the first verdict takes {start:.1f} times as long, of at most 3": start <= 3,
        f"every explorer is {slowest:.1f} times as fast as interact, of at least 5": slowest >= 5,
    }
    print(f"load average at the end: {psutil.getloadavg()[0]:.1f}")
    for target, met in targets.items():
        print("met:   " if met else "MISSED:", target)
    return int(not all(targets.values()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if not sys.argv[1:]:
            app.build(Path(scratch, "app"), tab.PYODIDE)
        sys.exit(main(sys.argv[1] if sys.argv[1:] else scratch))
