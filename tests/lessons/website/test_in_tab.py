"""The course in a browser tab, from a site that is served under a sub-path and can reach no other host."""

import os
import shutil
import zipfile

import nbformat
import pytest
from playwright.sync_api import expect

from course_lib import datasets
from course_lib.checker import results
from course_lib.lessons import originals
from course_lib.lessons.answers import answered
from course_lib.lessons.classroom import students
from course_lib.lessons.tags import name_of, tagged
from course_lib.lessons.website import app
from tests.browser import restarts
from tests.browser.lab import CHROMIUM, PANEL, command
from tests.lessons.website import tab
from tests.lessons.website.tab import first_code, notebook_on, run_cell, shown, type_into, visit

pytestmark = [
    pytest.mark.browser,
    pytest.mark.slow,
    pytest.mark.skipif(not (tab.PYODIDE / "pyodide.js").is_file(), reason=f"{tab.PYODIDE} has no Pyodide"),
    pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH."),
]
expect.set_options(timeout=tab.PATIENCE_MS)

CORE, LATER = originals.find("2"), originals.find("8")
EVERY_LESSON = os.environ.get("COURSE_EVERY_LESSON") == "1"
READ_BOTH = """\
import course_lib as cl
for table in cl.read_table("old.csv"), cl.read_table("book.xlsx"):
    print(">", len(table), table.town[0])"""
NOTE_UPLOADS = """() => {
    window.uploads = [];
    jupyterapp.serviceManager.contents.fileChanged.connect((_, news) => uploads.push(news.newValue.path));
}"""
CORRECTION = "This sentence is a correction."


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    app.build(folder / "app", tab.PYODIDE)
    return folder


@pytest.fixture(scope="module")
def host(site):
    with tab.serving(site) as serving:
        yield serving


@pytest.fixture(scope="module")
def browser():
    with tab.chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def shared(browser):
    """One browser profile for the tests that need no new one, because later kernels start sooner in it."""
    return browser.new_context()


@pytest.fixture
def context(shared, host):
    outside = []

    def note(request):
        if request.url.startswith("http") and not request.url.startswith(host.address.partition("/some")[0]):
            outside.append(request.url)

    shared.on("request", note)
    yield shared
    shared.remove_listener("request", note)
    for page in shared.pages:
        page.close()
    assert outside == []


@pytest.fixture
def new_profile(browser):
    with browser.new_context() as profile:
        yield profile


def saved(page):
    """Wait until the notebook has saved itself."""
    page.wait_for_function(f"!{PANEL}.model.dirty", polling=100)


def content_of(page, path):
    return page.evaluate("path => jupyterapp.serviceManager.contents.get(path, {content: true})", path)[
        "content"
    ]


def upload(page, *paths):
    with page.expect_file_chooser() as chooser:
        page.locator("#filebrowser [data-jp-item-name=uploader]").click()
    chooser.value.set_files(paths)


@pytest.mark.parametrize("path", originals.paths() if EVERY_LESSON else [CORE, LATER], ids=lambda p: p.stem)
def test_the_solutions_pass_and_print_the_saved_numbers(context, host, path):
    host.sent.clear()
    page = visit(context, host, path.name)
    assert tab.faults_in_solutions(page, nbformat.read(path, 4)) == []
    if path == CORE:
        assert not [name for name in host.sent if "scipy" in name]
        assert sum(host.sent.values()) < 50e6


def test_work_outlasts_a_reload_a_correction_and_the_browser(
    browser, context, host, site, tmp_path, monkeypatch
):
    path = originals.find("3")
    lesson = nbformat.read(path, 4)
    place = next(place for place, cell in enumerate(lesson.cells) if tagged(cell, "exercise"))
    name, answer = name_of(lesson.cells[place]), f"{answered(lesson.cells[place])}  # mine"
    check = tab.place_of(lesson, f"check:{name}")
    page = visit(context, host, path.name)
    run_cell(page, first_code(lesson))

    signature = lesson.cells[place].source.splitlines()[0]
    run_cell(page, place, f"{signature}\n    while True: pass")
    assert "loop" in run_cell(page, check)
    run_cell(page, place, answer)
    run_cell(page, check)
    expect(page.locator("#course-notice")).to_contain_text("You have new work")
    saved(page)

    page.reload()
    assert notebook_on(shown(page, path.name)).cells[place].source == answer

    corrected = shutil.copytree(originals.FOLDER, tmp_path / "corrected")
    lesson.cells[0].source += f"\n\n{CORRECTION}"
    nbformat.write(lesson, corrected / path.name)
    monkeypatch.setattr(originals, "FOLDER", corrected)
    shutil.rmtree(site / "app")
    app.build(site / "app", tab.PYODIDE)
    page.reload()
    sources = [cell.source for cell in notebook_on(shown(page, path.name)).cells]
    assert answer in sources
    assert lesson.cells[0].source in sources

    with page.expect_download() as download:
        page.locator("#course-notice button").click()
    download.value.save_as(work := tmp_path / download.value.suggested_filename)
    expect(page.locator("#course-notice")).not_to_contain_text("You have new work")
    [student] = students.gather([work]).students
    assert student.latest[name].state == "passed"

    with browser.new_context() as elsewhere:
        page = visit(elsewhere, host, path.name)
        upload(page, work)
        expect(page.locator(".Toastify")).to_contain_text("and your results")
        assert answer in [cell.source for cell in notebook_on(page).cells]
        stored = content_of(page, results.RECORDS.as_posix())
        in_zip = [member for member in zipfile.ZipFile(work).namelist() if member.endswith(".jsonl")]
        assert len(stored) == len(in_zip) > 0


def test_a_second_tab_asks_before_it_overwrites_and_keeps_both(context, host):
    name = originals.find("4").name
    one = visit(context, host, name)
    command(one, "docmanager:save")
    other = visit(context, host, name)
    type_into(one, {0: "From the first tab"})
    saved(one)
    type_into(other, {0: "From the second tab"})
    other.get_by_role("button", name="Overwrite").click()
    saved(other)
    kept = content_of(other, content_of(other, "from-another-tab")[-1]["path"])
    assert "".join(kept["cells"][0]["source"]) == "From the first tab"


def test_uploaded_tables_are_read_and_a_restart_is_explained(new_profile, host, tmp_path):
    table = datasets.penguins().head(60).assign(town="Besançon")
    table.to_csv(tmp_path / "old.csv", index=False, encoding="cp1252")
    table.to_excel(tmp_path / "book.xlsx", index=False)
    nbformat.write(restarts.notebook(), tmp_path / "restarts.ipynb")
    page = new_profile.new_page()  # in the shared one, another test has answered the prediction
    page.set_default_timeout(tab.PATIENCE_MS)
    page.goto(f"{host.address}app/lab/index.html")
    page.locator(".jp-Launcher").wait_for()
    page.evaluate(NOTE_UPLOADS)
    upload(page, *tmp_path.iterdir())
    for path in tmp_path.iterdir():
        page.wait_for_function("name => uploads.includes(name)", arg=path.name)
    page.evaluate(
        "async () => { await jupyterapp.commands.execute('docmanager:open', {path: 'restarts.ipynb'}) }"
    )
    restarts.restart_and_carry_on(shown(page, "restarts.ipynb"))

    assert run_cell(page, 0, READ_BOTH).count("> 60 Besançon") == 2
    target = table.select_dtypes("number").columns[0]
    run_cell(page, 0, f"cl.start_project('book.xlsx', target={target!r})")
    project = content_of(page, "project_book.ipynb")
    assert any(f"TARGET = {target!r}" in "".join(cell["source"]) for cell in project["cells"])
