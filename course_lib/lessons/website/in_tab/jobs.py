"""What the page asks of Python, outside any lesson: to correct a lesson, to zip the work, and to restore it.

Each job gets one folder, which workers/jobs.js has filled. In it, `work` holds the student's saved files,
and `site` holds the site's own. The page stores whatever a job adds to `work` or changes there.
"""

import json
import shutil
import zipfile
import zlib
from datetime import datetime
from os.path import commonpath
from pathlib import Path, PurePosixPath

from nbformat import NotebookNode

from ....checker import results
from ....text.wording import counted
from ... import files, originals
from ...copies import archive, updating, versions
from ...copies.merging import Merge
from ...originals import CourseError

ZIP = "work.zip"
BEFORE_RESTORE = Path("before-restore")
NOTHING_RESTORED = "Nothing was restored."


def run(job: str, folder: str) -> str:
    """Do one job, and return JSON with either a message or an error."""
    try:
        return json.dumps({"message": JOBS[job](Path(folder))})
    except CourseError as error:
        return json.dumps({"error": str(error)})


def correct(folder: Path) -> str:
    """Carry the student's work into the site's version of each lesson."""
    lines = [
        line
        for lesson in sorted((folder / "site").glob("*.ipynb"))
        for line in updating.update_lesson(folder / "work" / lesson.name, originals.read(lesson))
    ]
    return " ".join(lines).replace(f"{folder}/work/", "")


def download(folder: Path) -> str:
    """Write the zip that an installed course would give for the same files."""
    whole = folder / updating.DEFAULT
    for part in "site", "work":
        shutil.copytree(folder / part, whole, dirs_exist_ok=True)
    (folder / ZIP).write_bytes(archive.zipped(whole))
    return ""


def restore(folder: Path) -> str:
    """Add the work in the zip to the work that is here. Nothing from either is lost."""
    restored = [
        name
        for name, content in _unzipped(folder / ZIP).items()
        if _restore_file(folder / "work", name, content, folder / "site" / name)
    ]
    visible = [name for name in restored if not name.is_relative_to(updating.RECORDS)]
    if not restored:
        return "All the work in that zip is here already."
    parts = [counted(len(visible), "file")] * bool(visible) + ["your results"] * (restored != visible)
    return f"Restored {' and '.join(parts)}."


def _unzipped(path: Path) -> dict[Path, bytes]:
    """Return the work in a zip, by each file's name within the copy."""
    try:
        with zipfile.ZipFile(path) as zipped:
            members = {_name(member): member for member in zipped.infolist() if not member.is_dir()}
            members = {name: member for name, member in members.items() if _is_work(name)}
            size = sum(member.file_size for member in members.values())
            if size > archive.MOST_MEGABYTES * 1e6 or len(members) > archive.MOST_FILES:
                limits = f"{archive.MOST_MEGABYTES} MB or {archive.MOST_FILES:,} files"
                raise CourseError(f"That zip holds over {limits}. {NOTHING_RESTORED}")
            homes = [name.parent for name in members if name.suffix == ".ipynb"]
            if not homes:
                raise CourseError(f"That zip holds no notebook. {NOTHING_RESTORED}")
            top = commonpath(homes)
            return {
                Path(name.relative_to(top) if name.is_relative_to(top) else name): zipped.read(member)
                for name, member in members.items()
            }
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise CourseError(f"That zip is damaged, or has a password. {NOTHING_RESTORED}") from error


def _name(member: zipfile.ZipInfo) -> PurePosixPath:
    return PurePosixPath(member.filename.replace("\\", "/").lstrip("/"))


def _is_work(name: PurePosixPath) -> bool:
    """Of the hidden files, take only results. The rest are the site's to give, and some may be code."""
    is_result = name.parent.match(results.RECORDS.as_posix())
    parts = (*name.parts[:-3], name.name) if is_result else name.parts
    return not any(part.startswith((".", "__MACOSX")) for part in parts)


def _restore_file(work: Path, name: Path, content: bytes, sites: Path) -> bool:
    """Put one file from the zip in its place, and say whether it brought anything new."""
    path = work / name
    if any(known.is_file() and known.read_bytes() == content for known in (path, sites)):
        return False
    if sites.suffix == ".ipynb" and sites.is_file():
        try:
            return _restore_lesson(path, content, originals.read(sites))
        except CourseError:  # one of the two is damaged, so keep both
            pass
    if name.is_relative_to(results.RECORDS) and path.is_file():  # these files only ever grow
        if path.read_bytes().startswith(content):
            return False
        if content.startswith(path.read_bytes()):
            path.unlink()
    if sites.is_file():
        path = path.with_stem(f"{path.stem}_restored")
    if any(other.read_bytes() == content for other in path.parent.glob("*") if _is_numbered(other, path)):
        return False
    files.create_numbered(path, content)
    return True


def _is_numbered(other: Path, path: Path) -> bool:
    return other.is_file() and other.suffix == path.suffix and other.stem.startswith(path.stem)


def _restore_lesson(path: Path, content: bytes, lesson: NotebookNode) -> bool:
    """The zip's answers take their places. Any different ones that were here are shown below them."""
    theirs = originals.decode(content, path)
    if not _merged(lesson, path.name, {"": theirs}).has_work:
        return False
    here = originals.read(path) if path.exists() else lesson
    if versions.fingerprint(here.cells) == versions.fingerprint(theirs.cells):
        return False
    if _merged(lesson, path.name, {"": here}).has_work:
        dated = path.with_stem(f"{path.stem}_{datetime.now():%Y-%m-%d}").name
        old = files.create_numbered(path.parent / BEFORE_RESTORE / dated, path.read_bytes())
        old_name = old.relative_to(path.parent).as_posix()
        merge = _merged(lesson, path.name, {"": theirs, old_name: here})
        if merge.also_from:
            content = originals.encode(merge.notebook(theirs.metadata, old_name))
    path.write_bytes(content)
    return True


def _merged(lesson: NotebookNode, name: str, copies: dict[str, NotebookNode]) -> Merge:
    merge = Merge(lesson)
    for file, copy in copies.items():
        merge.take_copy(copy, name, file)
    return merge


JOBS = {"correct": correct, "download": download, "restore": restore}
