import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat import v4

from course_lib.lessons import files, originals
from course_lib.lessons.copies import updating, versions
from course_lib.lessons.originals import CourseError


def update(folder):
    return "\n".join(updating.update(folder))


def names(folder):
    return sorted(path.stem for path in folder.glob("*.ipynb"))


def title(path):
    return nbformat.read(path, 4).cells[0].source


def change(path, how):
    notebook = nbformat.read(path, 4)
    how(notebook)
    nbformat.write(notebook, path)
    return path.read_bytes()


def answer(notebook):
    notebook.cells[1].source = "α = 0.3"


def run(notebook):
    notebook.cells[1].update(execution_count=7, outputs=[v4.new_output("stream", text="ran")])
    notebook.cells[1].metadata.update(trusted=True, scrolled=True)
    notebook.cells.append(v4.new_code_cell(""))
    notebook.metadata.language_info = {"name": "python", "version": "3.99"}


@pytest.fixture
def line(release, folder):
    update(folder)
    return folder / "01_line.ipynb"


def test_the_real_lessons_are_copied_whole_under_the_names_that_links_use(folder):
    update(folder)
    assert names(folder) == [path.stem for path in originals.paths()]
    for original in originals.paths():
        copy = nbformat.read(folder / original.name, 4)
        nbformat.validate(copy)
        assert [(cell.id, cell.source, len(cell.get("outputs", []))) for cell in copy.cells] == [
            (cell.id, cell.source, len(cell.get("outputs", []))) for cell in nbformat.read(original, 4).cells
        ]
        assert not any(cell.get("execution_count") for cell in copy.cells)


def test_without_an_update_nothing_is_written_or_said(line, folder, snapshot):
    change(line, answer)
    before = snapshot(folder)
    assert update(folder) == ""
    assert snapshot(folder) == before


def test_a_new_lesson_is_added_and_a_deleted_one_comes_back(line, release, folder):
    release("02_cost", "# Cost")
    release("02_cost-Copy1", "# A stray duplicate")
    line.unlink()
    assert update(folder).count("Added") == 2
    assert names(folder) == ["00_start", "01_line", "02_cost"]


def test_a_lesson_that_was_only_run_is_refreshed_and_the_old_file_is_kept(line, release, folder, snapshot):
    ran = change(line, run)
    release("01_line", "# Line, mended")
    assert "Refreshed" in update(folder)
    assert title(line) == "# Line, mended"
    assert names(folder) == ["00_start", "01_line"]
    assert list(snapshot(folder / ".course" / "replaced").values()) == [ran]


def sources(path):
    return [cell.source for cell in nbformat.read(path, 4).cells]


def test_an_edited_lesson_is_corrected_under_its_own_name_and_the_note_leads_to_the_old_file(
    line, release, folder
):
    mine = change(line, answer)
    release("01_line", "# Line, mended")
    assert "Updated" in update(folder)
    note, *rest = sources(line)
    assert rest == ["# Line, mended", "α = 0.3"]
    assert (folder / re.search(r"\]\((.*?)\)", note)[1]).read_bytes() == mine
    assert update(folder) == ""
    assert names(folder) == ["00_start", "01_line"]


def test_a_second_update_keeps_the_work_and_replaces_the_note(line, release, folder):
    change(line, answer)
    for text in "# Second", "# Third":
        release("01_line", text)
        update(folder)
    assert sources(line)[1:] == ["# Third", "α = 0.3"]
    assert len(list((folder / "before-update").iterdir())) == 2


@pytest.mark.parametrize("links", [True, False])
def test_a_kill_at_any_step_loses_nothing(line, release, folder, snapshot, monkeypatch, tmp_path, links):
    """A kill leaves the disk as it is at that moment, so look at it before and after each change."""
    mine = change(line, answer)
    release("01_line", "# Line, mended")
    moments = []

    def watched(act):
        def act_and_look(*arguments, **options):
            moments.append(snapshot(folder))
            if act is link and not links:
                raise PermissionError
            act(*arguments, **options)
            moments.append(snapshot(folder))

        return act_and_look

    link = os.link
    with monkeypatch.context() as patch:
        for name in "link", "rename", "replace", "unlink", "fsync":
            patch.setattr(os, name, watched(getattr(os, name)))
        update(folder)
    assert len(moments) > 6
    for number, moment in enumerate(moments):
        after = tmp_path / f"killed_{number}"
        for path, content in moment.items():
            files.create(after / path.relative_to(folder), content)
        assert "α = 0.3" in sources(after / line.name)
        update(after)
        assert sources(after / line.name)[1:] == ["# Line, mended", "α = 0.3"]
        assert mine in snapshot(after / "before-update").values()


def test_a_working_copy_of_a_broken_lesson_takes_the_update(line, release, folder):
    line.write_text("{")
    update(folder)
    change(folder / "01_line_new.ipynb", answer)
    release("01_line", "# Line, mended")
    update(folder)
    assert sources(folder / "01_line_new.ipynb")[1:] == ["# Line, mended", "α = 0.3"]
    assert names(folder) == ["00_start", "01_line", "01_line_new"]


def test_the_glossary_is_replaced_unless_the_student_wrote_in_it(line, folder):
    shipped, copy = originals.FOLDER / "glossary.md", folder / "glossary.md"
    for text in "one", "two":
        shipped.write_text(text)
        update(folder)
        assert copy.read_text() == text
    copy.write_text("two, and my note")
    assert update(folder) == ""
    shipped.write_text("three")
    assert "glossary_new.md" in update(folder)
    assert update(folder) == ""
    assert (copy.read_text(), (folder / "glossary_new.md").read_text()) == ("two, and my note", "three")


def test_the_courses_own_notebooks_are_never_treated_as_a_copy(release, snapshot):
    before = snapshot(originals.FOLDER)
    update(originals.FOLDER)
    assert snapshot(originals.FOLDER) == before


def test_a_lesson_waits_while_a_kernel_runs_beside_it(line, release, folder):
    release("01_line", "# Line, mended")
    stand_in = [sys.executable, "-c", "print(flush=True); input()", "ipykernel_launcher"]
    with subprocess.Popen(stand_in, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as kernel:
        kernel.stdout.readline()
        assert "may be open" in update(folder)
        kernel.communicate(b"\n")
    assert "Refreshed" in update(folder)


def test_a_process_that_cannot_be_read_does_not_stop_an_update(line, release, folder, monkeypatch):
    def as_on_macos(process):
        raise SystemError("<built-in function proc_cmdline> returned a result with an exception set")

    monkeypatch.setattr("psutil.Process.cmdline", as_on_macos)
    release("01_line", "# Line, mended")
    assert "Refreshed" in update(folder)


def test_a_lesson_with_a_letter_is_not_taken_for_its_neighbour(line, release, folder):
    release("01b_chance", "# Chance")
    assert "01b_chance" in update(folder)
    made = [updating.fresh(name, folder).stem for name in ("1", "01b", "1B")]
    assert made == ["01_line_fresh", "01b_chance_fresh", "01b_chance_fresh_2"]


@pytest.mark.parametrize(
    "content",
    [b"", b'{"cells": [', b"[]", b"null", b"{}", b"\xff\xfe", b'{"cells": [{"source": 3}], "metadata": {}}'],
)
def test_a_broken_notebook_is_left_alone_with_one_working_copy_beside_it(line, folder, content):
    line.write_bytes(content)
    assert "cannot be read" in update(folder)
    update(folder)
    assert line.read_bytes() == content
    assert names(folder) == ["00_start", "01_line", "01_line_new"]


def test_a_save_between_the_check_and_the_write_is_kept(line, release, folder, monkeypatch):
    swap, saved = files.swap, []

    def save_then_swap(*args):
        saved.append(change(line, answer))
        return swap(*args)

    monkeypatch.setattr(files, "swap", save_then_swap)
    release("01_line", "# Line, mended")
    assert "saved during the update" in update(folder)
    assert [line.read_bytes()] == saved


def test_a_lesson_waits_while_a_running_server_can_reach_it(line, release, folder, tmp_path):
    server = tmp_path / "runtime" / "jpserver-1.json"
    server.parent.mkdir()
    server.write_text(json.dumps({"pid": os.getpid(), "root_dir": str(folder.parent)}))
    release("01_line", "# Line, mended")
    assert "stop JupyterLab" in update(folder)
    assert title(line) == "# Line"

    server.write_text(json.dumps({"pid": os.getpid(), "root_dir": str(tmp_path / "elsewhere")}))
    assert "Refreshed" in update(folder)


def test_a_copy_in_the_first_stored_format_is_still_understood(release, folder):
    """Students have files like this one. If this test fails, mend the code and leave the test."""
    folder.mkdir(parents=True)
    (folder / "01_line.ipynb").write_text(
        """{"nbformat": 4, "nbformat_minor": 5, "cells": [
         {"cell_type": "markdown", "id": "a", "metadata": {}, "source": ["# Old\\n", "\\u03b1"]}],
         "metadata": {"course_fingerprint":
          "52963664b2ead0e03793f59eb927da63ba3e849009094f7eaf7a511d51f9672a"}}"""
    )
    assert "Refreshed" in update(folder)


def test_fresh_copies_overwrite_nothing(line, folder):
    mine = change(line, answer)
    made = [updating.fresh(name, folder) for name in ("1", "01", "01_line.ipynb")]
    assert [path.stem for path in made] == ["01_line_fresh", "01_line_fresh_2", "01_line_fresh_3"]
    assert nbformat.read(made[0], 4).cells[1].source == "α = 0.1"
    assert line.read_bytes() == mine
    with pytest.raises(CourseError, match="Choose one of 00, 01"):
        updating.fresh("7", folder)


def test_inside_a_copy_the_default_folder_is_that_copy(line, folder, monkeypatch):
    assert updating.default_folder() == Path("my-lessons")
    monkeypatch.chdir(folder)
    assert updating.default_folder().resolve() == folder.resolve()
    (folder / "data" / "raw").mkdir(parents=True)
    monkeypatch.chdir(folder / "data" / "raw")
    assert updating.default_folder().resolve() == folder.resolve()


def test_a_copy_beside_a_parent_is_found_and_a_stray_lesson_is_not(release, tmp_path, monkeypatch):
    update(tmp_path / "my-lessons")
    (tmp_path / "docs" / "deep").mkdir(parents=True)
    files.create(
        tmp_path / "docs" / "01_line.ipynb", (tmp_path / "my-lessons" / "01_line.ipynb").read_bytes()
    )
    monkeypatch.chdir(tmp_path / "docs" / "deep")
    assert updating.default_folder().resolve() == (tmp_path / "my-lessons").resolve()


def test_lessons_that_were_never_copied_become_a_copy_as_they_do_on_binder(folder):
    for original in originals.paths():
        files.create(folder / original.name, original.read_bytes())
    assert update(folder).count("Refreshed") == len(originals.paths())
    for original in originals.paths():
        assert (folder / original.name).read_bytes() == originals.encode(versions.stamped(original))
