"""Exam papers, as Chromium prints them."""

import io
import re
from itertools import groupby

import pytest
from pypdf import PdfReader

from course_lib.command.cli import main

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("name", ["papers/all_versions.html", "key.html"])
def test_every_page_names_its_version_and_each_version_counts_from_one(lab, tmp_path, name):
    main(["export", "exam", str(tmp_path), "--lessons=1-3", "--versions=2", "--seed=1"])
    page = lab.page.context.new_page()
    page.goto((tmp_path / name).as_uri())
    printed = PdfReader(io.BytesIO(page.pdf())).pages
    page.close()
    footers = [re.search(r"Version (\d), paper \d{4}, page (\d+)", each.extract_text()) for each in printed]
    numbers = {
        version: [int(footer[2]) for footer in own] for version, own in groupby(footers, lambda f: f[1])
    }
    assert list(numbers) == ["1", "2"]
    assert all(len(own) > 1 and own == list(range(1, len(own) + 1)) for own in numbers.values())
