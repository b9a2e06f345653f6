"""The server's half of two entries in JupyterLab's File menu: all the work, and a page to hand in."""

from pathlib import Path
from typing import Any

from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.utils import to_os_path, url_path_join
from tornado import web

from .originals import CourseError


class Download(JupyterHandler):
    """GET course/work?path=FOLDER gives a zip, and course/hand-in?path=NOTEBOOK a page."""

    auth_resource = "contents"

    @web.authenticated
    @authorized
    def get(self, what: str) -> None:
        from .copies import archive  # imported here, so that the server starts no slower
        from .pages import hand_in

        root = Path(self.contents_manager.root_dir)
        parts = self.get_query_argument("path", "", strip=False).replace("\\", "/").split("/")
        path = Path(to_os_path("/".join(parts), str(root)))  # type: ignore[arg-type]
        if any(part.startswith(".") for part in parts) or not path.is_relative_to(root) or not path.exists():
            raise web.HTTPError(404)
        try:
            content = archive.zipped(archive.holding(path, root)) if what == "work" else hand_in.page(path)
        except (CourseError, OSError) as error:
            self.set_status(400)
            self.finish({"message": str(error)})
        else:
            self.set_header("Content-Type", "application/octet-stream")
            self.set_header("Cache-Control", "no-store")
            self.finish(content)


# Installing the package puts extensions.json in Jupyter's configuration, so any server then calls these two.
def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    address = url_path_join(server.base_url, "course", "(work|hand-in)")
    server.web_app.add_handlers(".*$", [(address, Download)])
