"""Find out whether an editor may hold unsaved changes to a file."""

import sys
from contextlib import suppress
from pathlib import Path


def may_be_open(path: Path) -> bool:
    """Say whether a running Jupyter server can reach the file, or a kernel is running in its folder."""
    if sys.platform == "emscripten":  # in a browser tab, a lesson is updated just before it is opened
        return False
    from jupyter_server.serverapp import list_running_servers

    roots = [Path(server.get("root_dir", path.parent)).resolve() for server in list_running_servers()]
    if any(place.is_relative_to(root) for root in roots for place in (path.absolute(), path.resolve())):
        return True
    return path.parent.resolve() in _kernel_folders()


def _kernel_folders() -> set[Path]:
    """VS Code has no server, but it starts each kernel in its notebook's folder."""
    import psutil

    folders = set()
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError, SystemError):  # macOS can raise the last for a system process
            if {"ipykernel", "ipykernel_launcher"} & set(process.cmdline()):
                folders.add(Path(process.cwd()).resolve())
    return folders
