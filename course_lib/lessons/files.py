"""Writing that never overwrites: a file appears whole under its name, or not at all."""

import os
import secrets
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


def swap(path: Path, expected: bytes, content: bytes, attic: Path) -> bool:
    """Give `path` new content if it still holds `expected`, and return whether it did.

    The old file is moved to `attic` first and compared there, so a save that comes at any moment is kept.
    """
    attic.mkdir(parents=True, exist_ok=True)
    old = attic / f"{path.stem}_{secrets.token_hex(4)}{path.suffix}"
    with _draft(path, content) as draft, suppress(FileExistsError):
        try:
            path.rename(old)
            if old.read_bytes() == expected:
                _publish(draft, path)
                return True
        finally:
            if not os.path.lexists(path):
                _publish(old, path)
                old.unlink(missing_ok=True)
    return False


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
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:  # memory sticks and some network drives have no links: claim the name, then fill it
        path.touch(exist_ok=False)
        try:
            draft.replace(path)
        finally:
            if draft.exists():
                path.unlink()
