"""Turns a file that a person saved into text."""

import re

from charset_normalizer import from_bytes

# What editors and PowerShell save. Among all code pages, a short file's one accent is too little to choose by.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
_DOCUMENTS = (b"%PDF-", b"{\\rtf", b"PK\x03\x04")
_TERMINAL_COLOR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_INVISIBLE = re.compile("[\ufeff\u200b\u00ad]")


class UnreadableError(Exception):
    """Says why a file cannot be used, and what to do about it."""


def decode(data: bytes) -> str:
    """The text, with "\\n" between lines and without what pasting leaves behind. An empty file gives ""."""
    match = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=1, steps=1, chunk_size=32, preemptive_behaviour=False
    ).best()
    text = _TERMINAL_COLOR.sub("", str(match))
    if match is None or data.startswith(_DOCUMENTS) or len(_CONTROL.findall(text)) > 1 + len(text) // 50:
        raise UnreadableError("it is not plain text. Save it as text in UTF-8")
    text = _INVISIBLE.sub("", _CONTROL.sub("", text)).replace("\xa0", " ").replace("\r\r\n", "\n")
    return "\n".join(text.splitlines())
