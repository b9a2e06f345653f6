"""A project is started from a file's menu, and a model is explored, in JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

from course_lib import datasets
from tests.browser.explorers import settled, show, workbench
from tests.browser.lab import PANEL, command

pytestmark = pytest.mark.browser


def test_a_files_menu_starts_a_project_beside_it(lab):
    page, folder = lab.page, lab.folder / "my data"
    folder.mkdir()
    datasets.penguins().to_csv(folder / 'it\'s "é".csv', index=False)
    page.evaluate("jupyterapp.commands.execute('filebrowser:go-to-path', {path: 'my data'})")
    try:
        page.locator(".jp-DirListing-item", has_text=".csv").click(button="right")
        page.get_by_role("menuitem", name="Start a Project with This Table").click()
        target = datasets.penguins().filter(like="flipper").columns[0]
        page.locator(".jp-Dialog select").select_option(target)
        page.locator(".jp-Dialog .jp-mod-accept").click()
        page.wait_for_function(f"{PANEL}?.context?.path == 'my data/project_it_s_é.ipynb'")
        sources = [cell.source for cell in nbformat.read(folder / "project_it_s_é.ipynb", 4).cells]
        assert any(f"TARGET = {target!r}" in source for source in sources)
        page.evaluate("jupyterapp.serviceManager.sessions.refreshRunning()")  # the page's list can be stale
        page.wait_for_function(
            "[...jupyterapp.serviceManager.sessions.running()].every(each => each.type != 'console')"
        )
        page.wait_for_function(f"{PANEL}.sessionContext.session?.kernel")
        page.evaluate(f"{PANEL}.sessionContext.shutdown()")
        page.evaluate(f"{PANEL}.dispose()")
    finally:
        command(page, "filebrowser:go-up")
        page.evaluate("jupyterapp.shell.collapseLeft()")


def test_picking_a_category_changes_the_prediction(lab):
    with workbench(lab) as page:
        explorer = show(page, "explore.model()")
        before = explorer.locator(".caption").text_content()
        menu = explorer.get_by_role("combobox", name="neighborhood")
        start = menu.input_value()
        menu.select_option(index=0)
        expect(settled(explorer).locator(".caption")).not_to_have_text(before)
        explorer.get_by_role("button", name="Reset").click()
        expect(menu).to_have_value(start)
        expect(explorer.locator(".caption")).to_have_text(before)
