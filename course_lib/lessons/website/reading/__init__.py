"""The course to read."""

from pathlib import Path


def build(folder: Path) -> None:
    """Write the front page into `folder`."""
    page = (
        '<!DOCTYPE html><html lang="en"><title>Linear regression</title><a href="app/">Open the course</a>\n'
    )
    (folder / "index.html").write_text(page, encoding="utf-8")
