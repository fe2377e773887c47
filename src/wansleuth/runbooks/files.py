"""Finds a team's runbook files and decodes them, however they were saved."""

import codecs
import os
import re
from collections.abc import Iterator
from pathlib import Path

SUFFIXES = frozenset({".md", ".markdown", ".mdown", ".txt", ".text"})
# People expect these to be searched, so skipping one silently would mislead.
_OFFICE_SUFFIXES = frozenset({".doc", ".docx", ".odt", ".pdf", ".rtf"})
MAX_FILE_BYTES = 1_000_000
MAX_TOTAL_BYTES = 10_000_000

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")
_TERMINAL_COLOR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_INVISIBLE = re.compile("[\ufeff\u200b\u00ad]")


class UnreadableError(Exception):
    """Says why a file cannot be used, and what to do about it."""


def read_folder(folder: Path) -> tuple[dict[str, str], list[str]]:
    """The text of each runbook by its relative name, and a warning for each one that was left out."""
    texts: dict[str, str] = {}
    warnings: list[str] = []
    room = MAX_TOTAL_BYTES
    for path in _walk(folder, warnings):
        name = _relative(path, folder)
        try:
            data = _read(path, room)
            texts[name] = decode(data)
            room -= len(data)
        except UnreadableError as error:
            warnings.append(f"Runbook {name} was skipped: {error}.")
        except OSError as error:
            warnings.append(f"Runbook {name} was skipped: {error.strerror}. Check the file and its permissions.")
    return texts, warnings


def decode(data: bytes) -> str:
    if data.startswith((b"%PDF-", b"{\\rtf", b"PK\x03\x04")):
        raise UnreadableError("it is not plain text. Save it as Markdown or text")
    try:
        text = _TERMINAL_COLOR.sub("", _characters(data))
    except UnicodeDecodeError:
        raise UnreadableError("its encoding is damaged. Save it as UTF-8") from None
    if len(_CONTROL.findall(text)) > 1 + len(text) // 50:
        raise UnreadableError("it is not plain text. Save it as Markdown or text")
    text = _INVISIBLE.sub("", _CONTROL.sub("", text)).replace("\xa0", " ").replace("\r\r\n", "\n")
    if not text.strip():
        raise UnreadableError("it is empty. Fill it in or remove it")
    return "\n".join(text.splitlines())


def _characters(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    # Without a mark, UTF-16 shows as a zero in every other byte.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) // 4:
        return data.decode("utf-16-le" if odd > even else "utf-16-be")
    return _with_legacy_bytes(data.decode("utf-8", errors="surrogateescape"))


def _with_legacy_bytes(text: str) -> str:
    """Reads bytes that were not UTF-8 as Windows-1252, which covers Latin-1 and files edited in both."""
    return _ESCAPED_BYTE.sub(lambda byte: bytes([ord(byte[0]) - 0xDC00]).decode("cp1252", errors="replace"), text)


def _relative(path: Path, folder: Path) -> str:
    return _with_legacy_bytes(path.relative_to(folder).as_posix())


def _read(path: Path, room: int) -> bytes:
    if path.suffix.lower() in _OFFICE_SUFFIXES:
        raise UnreadableError("only Markdown and text are read. Export it as one of those")
    if not path.is_file():
        raise UnreadableError("it is a broken link or not a regular file. Replace it with the file itself")
    size = path.stat().st_size
    if size > MAX_FILE_BYTES:
        raise UnreadableError(f"it is larger than {MAX_FILE_BYTES // 10**6} MB. Split it")
    if size > room:
        raise UnreadableError(f"the folder holds more than {MAX_TOTAL_BYTES // 10**6} MB of runbooks. Remove some")
    return path.read_bytes()


def _walk(folder: Path, warnings: list[str]) -> Iterator[Path]:
    def warn(error: OSError) -> None:
        path = Path(error.filename)
        name = folder.name if path == folder else _relative(path, folder)
        warnings.append(f"Runbook folder {name} was skipped: {error.strerror}. Check its path and permissions.")

    seen = {folder.resolve()}
    # Links are followed, because Kubernetes mounts a ConfigMap's files and folders as links.
    for parent, folders, names in os.walk(folder, onerror=warn, followlinks=True):
        found, folders[:] = sorted(folders), []
        for name in found:
            target = Path(parent, name).resolve()
            if not name.startswith(".") and target not in seen:
                seen.add(target)
                folders.append(name)
        for name in sorted(names):
            # "~$" starts the lock file that Word keeps beside an open document.
            if not name.startswith((".", "~$")) and Path(name).suffix.lower() in SUFFIXES | _OFFICE_SUFFIXES:
                yield Path(parent, name)
