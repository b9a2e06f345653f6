"""A live lesson as slides: with a clicker alone, at the keyboard, and with the mouse."""

import tarfile
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from course_lib.lessons import originals
from course_lib.lessons.slides import live
from course_lib.lessons.tags import tagged
from tests.browser.lab import PANEL, command
from tests.browser.slides import SHOWN, STATUS, click_through, press, start, state

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)

LESSON = "05_learning_rate"
RELEASED = Path(__file__).parents[1] / "released" / "format_1.tar.xz"


@pytest.fixture(scope="module")
def lesson(lab):
    lesson = originals.read(originals.find(LESSON))
    live.convert(lesson, LESSON)
    nbformat.write(lesson, lab.folder / "live.ipynb")
    return lesson


def shown(page, selector):
    return page.locator(SHOWN).locator(selector).locator("visible=true")


def start_at(page, cells, kind):
    place = next(place for place, cell in enumerate(cells) if tagged(cell, kind))
    page.evaluate("place => jupyterapp.shell.currentWidget.content.activeCellIndex = place", place)
    command(page, "course:slides")
    state(page)


def test_a_clicker_shows_every_output_and_every_slide_fits(lab, lesson):
    with lab.open("live.ipynb", 1280, 720) as page:
        start(page)
        steps = list(click_through(page))
        assert [(slide.number, slide.faults) for slide in steps if slide.faults] == []
        finished = [slide for slide in steps if slide.finished]
        last = finished[-1].count
        assert [slide.number for slide in finished] == list(range(1, last + 1))
        with_output = {
            cell.id for cell in originals.read(originals.find(LESSON)).cells if cell.get("outputs")
        }
        assert with_output and with_output <= {cell for slide in finished for cell in slide.outputs}
        words = " ".join(slide.words for slide in finished)
        assert words.count("Correct.") >= sum(tagged(cell, "check", "question") for cell in lesson.cells)
        assert "Not attempted" not in words and "Answer the prediction above" not in words

        for key, expected in [("ArrowLeft", -1), ("PageUp", -2), ("ArrowRight", -1), ("b", -1), ("Space", 0)]:
            assert press(page, key).number == last + expected
        assert page.evaluate(f"{PANEL}.content.widgets.length") == len(lesson.cells)

        page.set_viewport_size({"width": 1920, "height": 1080})
        assert state(page).faults == []
        expect(shown(page, "p").first).to_have_css("font-size", "40px")
        page.keyboard.press("Escape")
        expect(page.locator("#jp-MainMenu")).to_be_visible()


def test_a_link_to_another_page_leaves_the_slides(lab):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("[glossary](glossary.md)")])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, lab.folder / "link.ipynb")
    with lab.open("link.ipynb", 1280, 720) as page:
        command(page, "course:slides")
        expect(page.locator("#jp-MainMenu")).to_be_hidden()
        shown(page, "a").click()
        expect(page.locator("#jp-MainMenu")).to_be_visible()
        expect(page.get_by_text("The course's terms").locator("visible=true")).to_be_visible()
        page.get_by_role("tab", name="glossary.md").locator(".lm-TabBar-tabCloseIcon").click()
        page.wait_for_function(f"{PANEL}?.title.label == 'link.ipynb'")


def test_the_keyboard_types_and_the_mouse_answers_and_drags(lab, lesson):
    with lab.open("live.ipynb", 1280, 720) as page:
        start_at(page, lesson.cells, "exercise")
        here = state(page).number
        press(page, "Enter")
        page.keyboard.press("Enter")
        page.keyboard.press("Shift+Home")
        page.keyboard.type("6 * 7")
        for key in ["ArrowLeft", "ArrowDown", "1", "Shift+Enter"]:
            press(page, key)
        expect(shown(page, ".jp-OutputArea-output")).to_have_text("102")
        press(page, "Enter")
        page.keyboard.type("\n%fill")
        press(page, "Shift+Enter")
        press(page, "Shift+Enter")
        expect(shown(page, ".course-verdict")).to_contain_text("Correct.")
        assert state(page).number == here

        while not page.locator(f"{SHOWN}:has-text('Predict.')").count():
            press(page, "Shift+Enter")
        shown(page, ".course-controls button").first.click()
        expect(shown(page, ".course-verdict")).to_contain_text("Not yet.")
        expect(page.locator(STATUS)).to_be_empty()
        press(page, "Space")
        expect(shown(page, ".jp-OutputArea img")).to_be_visible()

        while not page.locator(f"{SHOWN}:has-text('Try this')").count():
            press(page, "ArrowRight")
        here, ring = state(page).number, shown(page, ".ring").first
        ring.hover()
        before = ring.bounding_box()
        page.mouse.down()
        page.mouse.move(before["x"] + before["width"] / 2 + 100, before["y"] + before["height"] / 2, steps=3)
        page.mouse.up()
        under_the_hand = "([ring, x]) => Math.abs(ring.getBoundingClientRect().x - x) < 10"
        page.wait_for_function(under_the_hand, arg=[ring.element_handle(), before["x"] + 100])
        press(page, "ArrowRight")
        assert state(page).number == here + 1


def test_the_first_press_plays_an_explorer_and_no_pop_up_covers_the_footer(lab):
    v4 = nbformat.v4
    sources = ["from course_lib import explore", "explore.descent_steps()", "explore.slider_test()", "1"]
    notebook = v4.new_notebook(cells=[v4.new_code_cell(source) for source in sources])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, lab.folder / "play.ipynb")
    with lab.open("play.ipynb", 1280, 720) as page:
        news = {"message": "Some news", "options": {"autoClose": False}}
        name = page.evaluate("news => jupyterapp.commands.execute('apputils:notify', news)", news)
        expect(page.get_by_text("Some news")).to_be_visible()
        command(page, "course:slides")
        expect(page.get_by_text("Some news")).to_be_hidden()
        page.evaluate("id => jupyterapp.commands.execute('apputils:dismiss-notification', {id})", name)
        state(page)
        press(page, "PageDown")
        for number in 2, 3:  # one explorer has a Play button, and the other has only sliders
            press(page, "PageDown")
            expect(page.locator(STATUS)).to_have_text("→ plays the explorer")
            box = shown(page, ".slider [type=text]").first
            before = box.input_value()
            assert press(page, "PageDown").number == number
            expect(box).not_to_have_value(before)
        assert press(page, "PageDown").number == 4


def test_a_live_export_from_the_first_release_presents(lab):
    with tarfile.open(RELEASED) as archive:
        (name,) = [name for name in archive.getnames() if name.endswith(f"live/{LESSON}.ipynb")]
        (lab.folder / "old.ipynb").write_bytes(archive.extractfile(name).read())
    with lab.open("old.ipynb", 1280, 720) as page:
        start_at(page, nbformat.read(lab.folder / "old.ipynb", 4).cells, "exercise")
        press(page, "PageDown")
        press(page, "PageDown")
        expect(shown(page, ".course-verdict")).to_contain_text("Correct.")
