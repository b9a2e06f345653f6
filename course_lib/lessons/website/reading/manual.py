"""Find the manual's pages, and put them in the order of the README's table of them."""

import re
from importlib.metadata import metadata
from pathlib import Path

_IN_A_WHEEL = Path(__file__).with_name("docs")
FOLDER = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else Path(__file__).parents[4] / "docs"
ROW = re.compile(r"^\| *(?P<readers>[\w ]*?) *\| *\[[^\]]+\]\(docs/(?P<page>[\w-]+)\.md\)", re.MULTILINE)
OTHER_PAGES = "Manual"


def groups() -> dict[str, dict[str, str]]:
    """Return each page's Markdown by its name, under a caption that says whom it is for."""
    captions, caption = {}, OTHER_PAGES
    for readers, page in ROW.findall(_readme()):
        captions[page] = caption = f"For {readers}" if readers else caption
    paths = {path.stem: path for path in sorted(FOLDER.glob("*.md"))}
    found: dict[str, dict[str, str]] = {}
    for page in captions | paths:
        if page in paths:
            group = found.setdefault(captions.get(page, OTHER_PAGES), {})
            group[f"manual/{page}"] = paths[page].read_text(encoding="utf-8")
    return found


def _readme() -> str:
    if FOLDER == _IN_A_WHEEL:  # a wheel has the README as its description
        return str(metadata("linear-regression-course").json["description"])
    return FOLDER.with_name("README.md").read_text(encoding="utf-8")
