"""Finds a team's runbook files and decodes them, however they were saved."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from wansleuth.files import UnreadableError, decode

SUFFIXES = frozenset({".md", ".markdown", ".mdown", ".txt", ".text"})
# People expect these to be searched, so skipping one silently would mislead.
# How PDF, RTF and Office files begin, and a file in UTF-16 that was cut short.
_NOT_TEXT = ("%PDF-", "{\\rtf", "PK\x03\x04", "ÿþ", "þÿ")
_LEFT_BY_PASTING = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\0\ufeff\u200b\u00ad]")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1f\x7f-\x9f]")
_OFFICE_SUFFIXES = frozenset({".doc", ".docx", ".odt", ".pdf", ".rtf"})
MAX_FILE_BYTES = 1_000_000
MAX_TOTAL_BYTES = 10_000_000


def read_folder(folder: Path) -> tuple[dict[str, str], list[str]]:
    """The text of each runbook by its relative name, and a warning for each one that was left out."""
    texts: dict[str, str] = {}
    warnings: list[str] = []
    room = MAX_TOTAL_BYTES
    for path in _walk(folder, warnings):
        name = _relative(path, folder)
        try:
            data = _read(path, room)
            if not (text := _cleaned(decode(data))).strip():
                raise UnreadableError("it is empty. Fill it in or remove it")
            texts[name] = text
            room -= len(data)
        except UnreadableError as error:
            warnings.append(f"Runbook {name} was skipped: {error}.")
        except OSError as error:
            warnings.append(f"Runbook {name} was skipped: {error.strerror}. Check the file and its permissions.")
    return texts, warnings


def _cleaned(text: str) -> str:
    """Runbooks are pasted together from terminals and wikis, which leave marks that would hide a word from a search."""
    text = _LEFT_BY_PASTING.sub("", text)
    if text.startswith(_NOT_TEXT) or len(_CONTROL.findall(text)) > 1 + len(text) // 50:
        raise UnreadableError("it is not plain text, or its encoding is damaged. Save it as text in UTF-8")
    return "\n".join(_CONTROL.sub("", text).replace("\xa0", " ").splitlines())


def _relative(path: Path, folder: Path) -> str:
    return os.fsencode(path.relative_to(folder).as_posix()).decode(errors="replace")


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
