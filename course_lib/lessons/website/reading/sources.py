"""Write the pages as files for Sphinx, with links that lead to pages, and with pictures as files."""

import hashlib
import mimetypes
import posixpath
import re
from base64 import b64decode
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote

from ...pages.dollars import PIECES
from . import formulas

CODE_OR_LINK = re.compile(
    r"^ *(`{3,})[\s\S]*?^ *\1|`[^`\n]+`"
    r"|(?<!!)\[(?P<words>[^\[\]]+)\]\((?!\w+:)(?P<file>[^)#\s]*)(?P<heading>#[^)\s]*)?\)",
    re.MULTILINE,
)
PICTURE = re.compile(r'(<img [^>]*?src=")data:(image/[\w+]+);base64,([^"]*)("[^>]*>)')


class Sources:
    """The site's pages by name, such as `lessons/glossary`, in Markdown as Jupyter and GitHub read it."""

    def __init__(self, pages: dict[str, str]) -> None:
        self.pages = pages
        self.formulas: list[str] = []
        self._by_file_name = {PurePosixPath(name).name: name for name in pages} | {"README": "index"}

    def write(self, source: Path, site: Path) -> None:
        """Write the Markdown into `source`, and the pictures straight into the site."""
        for name, text in self.pages.items():
            text = _with_picture_files(text, (site / name).parent)
            text = self._with_links(PIECES.sub(self._set_aside, text), posixpath.dirname(name))
            path = source / f"{name}.md"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", errors="replace")

    def _set_aside(self, piece: re.Match[str]) -> str:
        if piece["formula"]:
            self.formulas.append(piece["formula"])
            return formulas.place(len(self.formulas) - 1)
        return "$" if piece["price"] else piece[0]

    def _with_links(self, text: str, folder: str) -> str:
        """Point each link at a page. One to a file that is not on the site is left as its words."""

        def followed(link: re.Match[str]) -> str:
            if not link["words"]:
                return link[0]
            heading = (link["heading"] or "").lower()  # JupyterLab keeps a heading's capitals
            if not link["file"]:
                return f"[{link['words']}]({heading})"
            file = PurePosixPath(unquote(link["file"]))
            beside = posixpath.normpath(posixpath.join(folder, file.parent, file.stem))
            page = beside if beside in self.pages else self._by_file_name.get(file.stem)
            if not page or file.suffix not in (".md", ".ipynb"):
                return link["words"]
            return f"[{link['words']}](/{quote(page)}.md{'' if page == 'index' else heading})"

        return CODE_OR_LINK.sub(followed, text)


def _with_picture_files(text: str, folder: Path) -> str:
    """A file is a quarter smaller than its base64, and a link to it lets a phone show it at full size."""

    def saved(picture: re.Match[str]) -> str:
        before, kind, data, after = picture.groups()
        content = b64decode(data)
        name = f"figures/{hashlib.sha256(content).hexdigest()[:12]}{mimetypes.guess_extension(kind)}"
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
        return f'<a class="picture" href="{name}">{before}{name}{after}</a>'

    return PICTURE.sub(saved, text)
