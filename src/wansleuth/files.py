"""Turns a file that a person saved into text."""

import math

from charset_normalizer import from_bytes

# What editors, Excel and PowerShell save. Any bytes are valid in the last.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


class UnreadableError(Exception):
    """Says why a file cannot be used, and what to do about it."""


def decode(data: bytes) -> str:
    # With no sample to judge, the first encoding that fits wins. Judged, a good password looks like a wrong encoding.
    matches = from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    return str(matches.best())
