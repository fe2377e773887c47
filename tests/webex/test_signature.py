import hmac

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wansleuth.webex.signature import is_signed

# Cisco's published example.
SECRET, BODY = "example-secret", b'{"example":"webhook"}'
SHA256 = "c7eeb9578693c5d55a7cdd25c515eec86a8416b47e68c67147f0dd6ad1398e76"
SHA1 = "50ecaada0980c68d03d79e8f7ba9bff446ae2c99"
SHA512 = hmac.digest(SECRET.encode(), BODY, "sha512").hex()


@pytest.mark.parametrize(
    "headers",
    [
        {"X-Spark-Signature": SHA1},
        {"x-spark-signature": SHA1.upper()},
        {"X-Webex-Signature": f"SHA-256={SHA256}"},
        {"x-webex-signature": f"SHA-256={SHA256}, SHA-512={SHA512}"},
        {"X-Webex-Signature": f"SHA-3=future,SHA-512={SHA512}"},
    ],
)
def test_either_header_signs_this_body_with_this_secret_only(headers):
    assert is_signed(SECRET, BODY, headers)
    assert not is_signed(SECRET, BODY + b" ", headers)
    assert not is_signed("another", BODY, headers)


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"X-Spark-Signature": ""},
        {"X-Spark-Signature": SHA1[:-1]},
        {"X-Spark-Signature": "é" * 40},
        {"X-Webex-Signature": SHA256},
        {"X-Webex-Signature": f"SHA-1={SHA1}"},
        {"X-Webex-Signature": f"SHA-256={SHA256}, SHA-512=00"},
        {"X-Webex-Signature": "SHA-256=00", "X-Spark-Signature": SHA1},
        {"X-Webex-Signature": "", "X-Spark-Signature": SHA1},
    ],
)
def test_a_missing_empty_malformed_or_wrong_signature_is_refused(headers):
    assert not is_signed(SECRET, BODY, headers)


def test_an_empty_secret_signs_nothing():
    assert not is_signed("", BODY, {"X-Spark-Signature": hmac.digest(b"", BODY, "sha1").hex()})


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.sampled_from(["X-Spark-Signature", "X-Webex-Signature"]), st.sampled_from(["", "SHA-256="]), st.text())
def test_any_other_header_value_is_refused(name, prefix, value):
    assert not is_signed(SECRET, BODY, {name: prefix + value})
