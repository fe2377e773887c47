"""Tells whether a webhook request was signed with our secret."""

import hmac
from collections.abc import Mapping

_ALGORITHMS = {"sha-256": "sha256", "sha-512": "sha512"}


def is_signed(secret: str, body: bytes, headers: Mapping[str, str]) -> bool:
    """Check `X-Webex-Signature`, or the older `X-Spark-Signature` where the newer one is absent."""
    if not secret:
        return False
    lowered = {name.lower(): value for name, value in headers.items()}
    newer = lowered.get("x-webex-signature")
    if newer is None:
        return _matches(secret, body, "sha1", lowered.get("x-spark-signature", ""))
    # A wrong newer signature is final: falling back would let the sender choose the weaker hash.
    claims = [
        (_ALGORITHMS[name], digest)
        for name, _, digest in (part.strip().lower().partition("=") for part in newer.split(","))
        if name in _ALGORITHMS
    ]
    # Each claim costs a pass over the body, so an unauthenticated sender gets no more than one for each hash.
    return 0 < len(claims) <= len(_ALGORITHMS) and all(_matches(secret, body, *claim) for claim in claims)


def _matches(secret: str, body: bytes, algorithm: str, claimed: str) -> bool:
    expected = hmac.digest(secret.encode(errors="replace"), body, algorithm).hex()
    # Compared as bytes, because compare_digest raises on text that is not ASCII.
    return hmac.compare_digest(expected.encode(), claimed.strip().lower().encode(errors="replace"))
