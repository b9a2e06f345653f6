"""Unpack the zip of an edition."""

import lzma
import shutil
import zipfile
import zlib
from pathlib import Path, PurePosixPath, PureWindowsPath

from ...content.edition import SETTINGS
from ..originals import CourseError

MOST_MEGABYTES = 1_000
MOST_FILES = 20_000
BAD_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


def unpack(path: Path, scratch: Path) -> Path:
    """Write the zip's files into `scratch` and nowhere else. Return the folder that has course.toml."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = {_name(member, path): member for member in archive.infolist()}
            members = {name: member for name, member in members.items() if _is_wanted(name, member)}
            size = sum(member.file_size for member in members.values())
            if size > MOST_MEGABYTES * 1e6 or len(members) > MOST_FILES:
                raise CourseError(
                    f"{path} holds over {MOST_MEGABYTES:,} MB or {MOST_FILES:,} files. "
                    "Unpack it yourself, and name the folder."
                )
            home = _home([name.parent for name in members if name.name == SETTINGS], path)
            for name, member in members.items():
                (scratch / name).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as packed, (scratch / name).open("wb") as file:
                    shutil.copyfileobj(packed, file)
    except BAD_ZIP as error:
        raise CourseError(f"{path} is not a zip, or is damaged, or has a password.") from error
    return scratch / home


def _name(member: zipfile.ZipInfo, path: Path) -> PurePosixPath:
    name = PurePosixPath(member.filename.replace("\\", "/"))
    if name.is_absolute() or ".." in name.parts or any(PureWindowsPath(part).drive for part in name.parts):
        raise CourseError(
            f"{path} was not used, because its file {member.filename!r} would be outside its folder. "
            "Make the zip again from the edition's folder."
        )
    return name


def _is_wanted(name: PurePosixPath, member: zipfile.ZipInfo) -> bool:
    is_a_folder = member.filename.endswith(("/", "\\"))
    return not is_a_folder and not any(part.startswith((".", "__MACOSX")) for part in name.parts)


def _home(folders: list[PurePosixPath], path: Path) -> PurePosixPath:
    outermost = [folder for folder in folders if not set(folder.parents) & set(folders)]
    if len(outermost) != 1:
        raise CourseError(f"{path} must hold one edition, which is a folder with a {SETTINGS} in it.")
    return outermost[0]
