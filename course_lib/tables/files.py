"""Open a file by what it holds, whatever its name ends in: text, a workbook, an archive or a data set."""

import bz2
import codecs
import gzip
import io
import json
import re
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

import pandas as pd

from ..text.wording import listed
from . import cells
from .text_file import TextFile, decoded
from .workbook import Sheet, is_workbook

SLOW_TEXT, SLOW_WORKBOOK = 10**7, 10**6  # bytes, from which there is a wait to announce
MOST_LAYERS = 3  # of compression and archives, as in .tar.gz
_DAMAGE: tuple[type[Exception], ...]
_DAMAGE = (OSError, EOFError, zlib.error, zipfile.BadZipFile, tarfile.TarError, RuntimeError)

# Each kind of file is known by how it starts.
_COMPRESSED: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
}
with suppress(ImportError):  # Python in a browser comes without lzma
    import lzma

    _COMPRESSED[rb"\xfd7zXZ"] = lzma.open
    _DAMAGE += (lzma.LZMAError,)
_DATA_SETS: dict[bytes, tuple[str, Callable[..., Any]]] = {
    rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01": ("Stata", pd.read_stata),
    rb"\0{12}\xc2\xea\x81\x60": ("SAS", partial(pd.read_sas, format="sas7bdat", encoding="infer")),
    rb"HEADER RECORD\*{7}LIB": ("SAS transport", partial(pd.read_sas, format="xport", encoding="latin-1")),
    rb"PAR1\x15": ("Parquet", pd.read_parquet),
    rb"ARROW1\0": ("Feather", pd.read_feather),
}
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"[^"]*"\s*:')
_DOWNLOAD = "Go back to the page, and save the file itself with its Download or Raw button."
_NO_TABLES = {
    rb"\$FL[23]@": "an SPSS file. In SPSS, save it as CSV or as a Stata file.",
    rb"RD[XA]\d\n|X\n\0\0\0": "an R data file. In R, save the table with write.csv.",
    rb"\x80[\x02-\x05]": "a Python pickle, which could run any code if it were opened. Ask for a CSV file.",
    rb"\xfd7zXZ": "compressed with xz, which this Python cannot undo. Unpack it first.",
    rb"%PDF": "a PDF document. Look for the same table as a CSV file or a workbook.",
    rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd": "an archive that cannot be opened here. Unpack it first.",
    rb"(?is)(\xef\xbb\xbf)?\s*<(?=[!?a-z]).{0,2000}?\b(html|head|body|table|div)\b": (
        f"a web page, not a table. {_DOWNLOAD} If the page only shows a table, copy it into a spreadsheet."
    ),
    rb"version https://git-lfs": f"only a pointer to a file that Git LFS keeps. {_DOWNLOAD}",
    rb"(?i)40[34]: [a-z ]+\s*$": f"an error message from a web site, not a table. {_DOWNLOAD}",
}
_HIDDEN = re.compile(r"(^|/)(\.[^./]|__MACOSX/|~\$)")
_DESCRIPTION = re.compile(r"^(read_?me|metadata|licen[cs]e|codebook)|\.(pdf|md|html?|docx?|names)$", re.I)


@dataclass(frozen=True)
class Source:
    """A file, and what the user has said about how to open it."""

    file: Path
    member: str | None
    sheet: str | None
    separator: str | None
    encoding: str | None


def opened(source: Source, copy: Path) -> cells.Grid:
    """Return the file's cells. `copy` is where a temporary file may be kept."""
    name = source.file.name
    if not source.file.is_file():
        raise FileNotFoundError(
            f"There is no file at {str(source.file)!r}. Check the name and its ending, and put the file in "
            "the notebook's folder."
        )
    data, remarks = _unpacked(source)
    if data in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16):
        raise ValueError(f"{name} is empty.")
    for start, what in _NO_TABLES.items():
        if re.match(start, data[:4096]):
            raise ValueError(f"{name} is {what}")
    if len(data) > (SLOW_WORKBOOK if is_workbook(data) else SLOW_TEXT):
        print(f"Reading {name} ({len(data) / 10**6:.0f} MB) …", flush=True)

    grid: cells.Grid
    if is_workbook(data):
        grid = Sheet(data, source.sheet)
    elif known := next((known for start, known in _DATA_SETS.items() if re.match(start, data)), None):
        grid = _data_set(name, known[0], partial(known[1], io.BytesIO(data)), copy)
    else:
        text, encoding = decoded(data, source.encoding, name)
        del data
        if _JSON.match(text):
            grid = _data_set(name, "JSON", partial(_from_json, text), copy)
        else:
            grid = TextFile(text, copy, source.separator)
            remarks.insert(0, encoding)
    if not grid.sample:
        raise ValueError(f"{name} is empty.")
    grid.description = ", ".join([grid.description, *remarks])
    return grid


def _unpacked(source: Source) -> tuple[bytes, list[str]]:
    """Return the bytes inside any compression or archive, and which file of an archive they are."""
    name, remarks = source.file.name, list[str]()
    if source.file.stat().st_size > cells.MOST_BYTES:
        raise _too_large(f"{name} is")
    data = source.file.read_bytes()
    try:
        for _ in range(MOST_LAYERS):
            members = {} if is_workbook(data) else _members(data)
            stream: IO[bytes]
            if members:
                member = _chosen(list(members), None if remarks else source.member, name)
                stream = members[member]()
                remarks.append(f"file {member!r}")
            elif opener := next((each for start, each in _COMPRESSED.items() if re.match(start, data)), None):
                stream = opener(io.BytesIO(data))
            else:
                break
            data = stream.read(cells.MOST_BYTES + 1)
            if len(data) > cells.MOST_BYTES:
                raise _too_large(f"Unpacked, {name} is")
    except _DAMAGE as error:
        raise ValueError(
            f"{name} is a damaged workbook or archive, or has a password. Download or save it again."
        ) from error
    return data, remarks


def _too_large(subject: str) -> ValueError:
    return ValueError(f"{subject} past the limit of {cells.MOST_BYTES // 10**6} MB. Save a part of it.")


def _members(data: bytes) -> dict[str, Callable[[], Any]]:
    """Return a way to open each file in a zip or tar archive. Nothing is written to the disk."""
    if data.startswith(b"PK\3\4"):
        zipped = zipfile.ZipFile(io.BytesIO(data))
        return {each.filename: partial(zipped.open, each) for each in zipped.infolist() if not each.is_dir()}
    if data[257:263] in (b"ustar\0", b"ustar ") and b"\0" in data[:257]:
        tar = tarfile.TarFile(fileobj=io.BytesIO(data))
        return {each.name: partial(tar.extractfile, each) for each in tar if each.isfile()}
    return {}


def _chosen(members: list[str], wanted: str | None, archive: str) -> str:
    """Return the file that was asked for, or else the only one that does not merely describe the data."""
    if any(member.endswith((".iwa", "word/document.xml", "ppt/presentation.xml")) for member in members):
        raise ValueError(f"{archive} is a Numbers file or a document. Save the table as .xlsx or CSV.")
    members = [member for member in members if not _HIDDEN.search(member)] or members
    if wanted is None:
        found = [each for each in members if not _DESCRIPTION.search(PurePosixPath(each).name)] or members
    else:
        found = [each for each in members if wanted == each]
        found = found or [each for each in members if wanted == PurePosixPath(each).name]
    if not found:
        raise ValueError(f"There is no file {wanted!r} in {archive}. It holds {listed(members, most=20)}.")
    if len(found) > 1:
        options = " or ".join(f"member={each!r}" for each in found[:20])
        raise ValueError(f"{archive} holds {len(found):,} files. Choose one: {options}.")
    return found[0]


def _from_json(text: str) -> pd.DataFrame:
    """Return a list of records, one record on each line, or a dict of columns, as a table."""
    try:
        content = json.loads(text)
    except json.JSONDecodeError:
        content = [json.loads(line) for line in text.splitlines() if line.strip()]
    if isinstance(content, dict) and {"columns", "data"} <= content.keys():
        content = pd.DataFrame(content["data"], columns=content["columns"])
    table = pd.json_normalize(content) if isinstance(content, list) else pd.DataFrame(content)
    if table.head(cells.SAMPLE_ROWS).map(lambda cell: isinstance(cell, dict)).any(axis=None):
        raise ValueError("its records are nested inside other entries")
    return table


def _data_set(name: str, kind: str, read: Callable[[], pd.DataFrame], copy: Path) -> TextFile:
    """Let pandas read a format that names its columns. Hand it on as CSV, so that every option applies."""
    try:
        table = read()
    except ImportError:
        raise ValueError(
            f"{name} is a {kind} file, which needs the package pyarrow. Save it as CSV."
        ) from None
    except (ValueError, OSError, LookupError, struct.error, StopIteration) as error:
        raise ValueError(
            f"{name} is a {kind} file that cannot be read as one table ({str(error).strip()[:100]}). "
            "Download it again, or save the table as CSV."
        ) from error
    cells.check_size(*table.shape)
    grid = TextFile(table.to_csv(index=any(table.index.names), lineterminator="\n"), copy, ",")
    grid.description, grid.is_data_set = kind, True
    return grid
