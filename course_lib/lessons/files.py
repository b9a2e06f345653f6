"""Writing that never overwrites work: a file appears whole under its name, or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path


def create(path: Path, content: bytes) -> None:
    """Write a new file. Raise FileExistsError if the name is taken."""
    with _draft(path, content) as draft:
        _publish(draft, path)


def create_numbered(path: Path, content: bytes) -> Path:
    """Write a new file under the first free name of NAME, NAME_2, NAME_3, … and return that name."""
    with _draft(path, content) as draft:
        for number in count(1):
            free = path if number == 1 else path.with_stem(f"{path.stem}_{number}")
            with suppress(FileExistsError):
                _publish(draft, free)
                break
    return free


def replace(path: Path, content: bytes) -> None:
    """Write a file in place of any that is there. This is only for files that hold nobody's work."""
    with _draft(path, content) as draft:
        draft.replace(path)


def swap(path: Path, expected: bytes, content: bytes, old: Path) -> bool:
    """Give `path` new content if it still holds `expected`, keep what it held as `old`, and say if it did.

    The name holds a whole file at every moment. Where there are links, `old` is the very file that an editor
    may have open, so even a save that is under way is noticed and put back.
    """
    path = path.resolve()
    with _draft(path, content) as draft:
        shutil.copymode(path, draft)
        old.parent.mkdir(parents=True, exist_ok=True)
        if not old.exists():  # it does after an update that was cut short
            try:
                _link(path, old)
            except OSError:
                create(old, expected)
        if old.read_bytes() != expected:
            old = create_numbered(old, expected)
        if path.read_bytes() != expected:
            return False
        draft.replace(path)
    if old.read_bytes() != expected:
        old.replace(path)
        return False
    return True


@contextmanager
def _draft(path: Path, content: bytes) -> Iterator[Path]:
    """Hold the content, complete and on disk, in a hidden file beside `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    except OSError as error:
        error.filename = str(path)  # the draft's name would mean nothing to the user
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def _publish(draft: Path, path: Path) -> None:
    """Give the draft its name. A link, unlike a rename, fails if the name is taken."""
    try:
        _link(draft, path)
    except FileExistsError:
        raise
    except OSError:  # memory sticks and some network drives have no links: claim the name, then fill it
        path.touch(exist_ok=False)
        try:
            draft.replace(path)
        finally:
            if draft.exists():
                path.unlink()


def _link(path: Path, name: Path) -> None:
    if not hasattr(os, "link"):
        raise OSError("Python in a browser has no links.")
    os.link(path, name)
