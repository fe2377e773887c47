"""Turns a file that a person saved into text."""

import math
import re

from charset_normalizer import from_bytes

# What editors and PowerShell save.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
# How PDF, RTF and Office files begin, and a file in UTF-16 that was cut short.
_NOT_TEXT = ("%PDF-", "{\\rtf", "PK\x03\x04", "ÿþ", "þÿ")
_LEFT_BY_PASTING = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\0\ufeff\u200b\u00ad]|\Aï»¿")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1f\x7f-\x9f]")


class UnreadableError(Exception):
    """Says why a file cannot be used, and what to do about it."""


def decode(data: bytes) -> str:
    """The text, with "\\n" between lines and without invisible characters. An empty file gives ""."""
    # With no sample to judge, the first encoding that fits wins. Judged, a good password looks like a wrong encoding.
    match = from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    text = _LEFT_BY_PASTING.sub("", str(match))
    if match is None or text.startswith(_NOT_TEXT) or len(_CONTROL.findall(text)) > 1 + len(text) // 50:
        raise UnreadableError("it is not plain text, or its encoding is damaged. Save it as text in UTF-8")
    return "\n".join(_CONTROL.sub("", text).replace("\xa0", " ").replace("\r\r\n", "\n").splitlines())
