"""Blanks secrets in a text, where it enters: a message, a reply or a webhook of the Manager, a line of the log."""

import html
import ipaddress
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import quote

BLANK = "***"
# A shorter secret, such as the password "lab", would blank ordinary words.
_SHORTEST = 6

_KINDS_OF_KEY = ("api", "access", "auth", "private", "shared", "encryption")
# The end of a name that holds a secret, as in `db_password`, `accessToken` or `SECRET_KEY`.
_NAME = rf"""(?:passw(?:or)?d | pass[ _-]?phrase | pwd | _pass | contrase[ñn]a | secret | token | cookie | psk
    | (?:{"|".join(_KINDS_OF_KEY)})[ _-]?key | community[ _-]?(?:string|name) | snmp[ _-]?community
    | jsessionid)(?:[_-]?(?:key|hash|value) | \d)?"""
# IOS ends a banner with ^C, and a configuration that loses it cannot be read.
_WORD = r"(?:(?!\^C)[^\s\x03])+"
_QUOTED = r"""\\"[^\n]{0,500}?\\" | "(?:[^"\\\n]|\\.){0,500}" | '[^'\n]{0,500}' | “[^“”\n]{0,500}” | ‘[^‘’\n]{0,500}’
    | `[^`\n]{0,500}` | &quot;[^\n]{0,500}?&quot;"""
_QUOTE = r"""(?:\\?["'”’`]|&quot;)"""
_BOLD = r"(?:\*\*?|__?)(?!\*)"
_CLOSING = rf"(?:{_QUOTE}|{_BOLD})"
_VALUE = rf"(?P<secret>(?:{_QUOTED})(?!\w) | {_WORD})"
# A router's command names how its secret is encoded before it gives the secret.
_ENCODING = r"(?:(?:local|remote|ascii|hex|encrypted|clear|unencrypted|\d)[ \t]+){0,3}"

_FORMS = [
    # `password=x`, `"password": "x"`, `client_secret: x`
    rf"(?:{_NAME} | \b(?:clave|community|pw)) {_CLOSING}? [ \t]* (?:=>|[:=]) (?:{_BOLD}(?=\s))? [ \t]* {_VALUE}",
    rf"\b(?:pass|key) = {_VALUE}",
    rf"{_NAME} > (?P<secret>[^<\n]{{1,500}}) </",
    rf"(?<![\w-])--[\w-]{{0,30}}{_NAME} [ \t]+ {_VALUE}",
    r"://[^\s/:@]{0,200}: (?P<secret>(?!\d{1,5}/)[^\s]{1,300}) @",
    r"(?<!\S)(?:-u|--user) [ \t]+ [^\s:]{1,200}: (?P<secret>\S+)",
    rf"authorization {_QUOTE}? [ \t]*[:=][ \t]* {_QUOTE}? (?:bearer|basic|token) [ \t]+ (?P<secret>[\w.~+/=-]+)",
    rf"\b(?:sshpass[ ]-p | snmp(?:walk|get|set|bulk)\w*[^\n]{{0,80}}?[ ]-[cAX]) [ \t]+ {_VALUE}",
    r"\b(?:creds|credentials|credenciales) [ \t]* (?::|are|son)? [ \t]* [\w.@-]{1,64}[/:] (?P<secret>[^\s/]\S*)",
    r"-----BEGIN[A-Z ]{1,20}PRIVATE[ ]KEY----- (?P<secret>(?:(?!-----END)[\s\S])+)",
    # `secret 9 x`, `key 7 x`
    rf"(?<![\w-])(?:password|secret|key) [ \t]+ [05-9] [ \t]+ {_VALUE}",
    rf"""(?: pre-shared-(?:key|secret) | key-string | wpa-psk | (?:enable|chap|pap|ftp)[ ](?:secret|password)
        | (?:tacacs|radius)-server[^\n]{{0,80}}?[ ]key | server-private[^\n]{{0,80}}?[ ]key | isakmp[ ]key
        | (?:authentication|message-digest)-key(?:[ ]\d+[ ](?:md5|sha\w*|hmac-[\w-]+))? | secret-key
        | (?:username|neighbor)[ ]\S{{1,64}}[ ](?:(?:privilege|algorithm-type)[ ]\w+[ ]){{0,2}}(?:secret|password)
        | snmp(?:-server)?[ ]community(?:[ ]string)? | snmp-server[ ]host[^\n]{{0,80}}?[ ]version[ ](?:1|2c)
        | (?:(?:standby|vrrp|glbp)(?:[ ]\d+)?|nhrp)[ ]authentication(?:[ ]text)?(?![ ](?:md5|text)\b)
        | \bauth[ ](?:md5|sha(?:-2[ ]\d+)?) | \bpriv[ ](?:3?des|aes[ ]\d+)
        ) [ \t]+ (?:is[ \t]+)? {_ENCODING} {_VALUE}""",
    rf"{_NAME} [^\n]{{0,80}}? changed[ ]from[ ] (?P<secret>\S+[ ]to[ ]{_WORD})",
    rf"\bcommunity [ \t]+ (?P<secret>{_WORD}) [ \t]+ (?:ro|rw)\b",
    # A line of a configuration that holds nothing else. A key chain numbers its keys.
    rf"^[ \t]+ (?:password|secret|community|key(?![ \t]+\d+[ \t\r]*$)) [ \t]+ (?P<secret>{_WORD}) [ \t\r]*$",
]
# "The password is Tr0ub4dor", but also "the password is wrong": here the value must look like a secret.
_IN_A_SENTENCE = re.compile(
    rf"""(?<![\w-]) (?<!set[ ]) (?<!match[ ])
    (?: [Pp]assw(?:or)?d | [Pp]assphrase | pwd? | PSK | psk | [Cc]ontrase[ñn]a | [Cc]lave | [Ss]ecret | [Tt]oken
        | [Bb]earer | (?:API|api)[ ]?key | [Cc]ommunity(?:[ ]string)?
        | [Ll]og(?:ged|ging|s)?[ -]?(?:in|on)[ ](?:with|as|using)(?=[ \t]+[\w.@-]{{1,64}}[/:]\S) )
    (?: [ \t]*:\s+ | [ \t]+ (?:(?:for|of|on|de|del)[ \t]+(?:\S{{1,64}}[ \t]+){{1,4}}?(?=(?:is|was|es|changed|set)\b))?
        (?:(?:is|was|es|now|changed|set|reset|to):?[ \t]+){{0,3}} )
    {_VALUE}""",
    re.VERBOSE,
)
_ORDINARY = re.compile(
    r"""[(¿¡]? (?: [^\W\d_][a-zà-ÿ'’/-]* | [A-Z]+ | [a-z][a-z0-9-]*(?:\.[a-z][a-z0-9-]*)+
    | (?:tcp|udp)/\d+ | \d{1,3}(?:ms|s|min|h|d)? | \d+:\d+ | \W+ )""",
    re.VERBOSE,
)
# What people and logs say about a secret, where a router's command would have the secret itself.
_ABOUT_A_SECRET = re.compile(
    r"(?:mismatch|rotation|expired|changed|missing|failed|failure|error|wrong|incorrect|invalid|and|for|on|was)[.,;:]?"
)
_SECRET_FIELD = re.compile(rf"{_NAME}$", re.IGNORECASE | re.VERBOSE)
_AROUND = re.compile(rf"({_QUOTE}|[“‘]).*({_QUOTE})", re.DOTALL)
# Each form holds one of these, and looking for them is far quicker than trying the forms.
_HINTS = (
    *(
        "pw",
        "cred",
        "authentication",
        "contrase",
        "clave",
        "secret",
        "token",
        "cookie",
        "psk",
        "community",
        "jsessionid",
        "bearer",
    ),
    *(f"{place} {how}" for place in ("in", "on") for how in ("with", "as", "using")),
    *("authorization", "snmp", ":/", ":\\/", "-u ", "--user"),
)
# Many of the Manager's fields end in "key", and are none.
_KEY_ENDS = "|".join(f"(?<={kind}{joint}key)" for kind in _KINDS_OF_KEY for joint in ("", " ", "_", "-"))
_PATTERN_HINTS = re.compile(rf"key(?:[\s=:\\-]|{_KEY_ENDS})"), re.compile("pass(?!ed)")


class Redactor:
    """Blanks the configured `secrets` wherever they stand, and any value that its surroundings call a secret."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        secrets = [secret for secret in secrets if len(secret) >= _SHORTEST]
        spellings = {spelling for secret in secrets for spelling in _spellings(secret)}
        patterns = map(_pattern_of, sorted(spellings, key=len, reverse=True))
        self._configured = re.compile("|".join(patterns)) if spellings else None
        # Letters and digits are the same however a text is escaped.
        stems = (max(re.split(r"[^a-z0-9]+", secret.lower()), key=len) for secret in secrets)
        self._hints = (*_HINTS, *stems)

    def __call__(self, text: str) -> str:
        if not self.may_hold_a_secret(text):
            return text
        if self._configured:
            text = self._configured.sub(BLANK, text)
        for form in _FORMS:
            text = re.sub(form, _blanked, text, flags=re.IGNORECASE | re.VERBOSE | re.MULTILINE)
        return _IN_A_SENTENCE.sub(lambda found: found[0] if _is_ordinary(found["secret"]) else _blanked(found), text)

    def may_hold_a_secret(self, text: str) -> bool:
        """It is quick, and also true of JSON that holds such a text."""
        lowered = text.lower()
        return any(hint in lowered for hint in self._hints) or any(hint.search(lowered) for hint in _PATTERN_HINTS)

    def in_json(self, value: Any) -> Any:
        """String by string, because a secret in JSON text is escaped, and a blank there could swallow a quote."""
        # Most replies hold nothing like a secret, and their rows repeat few strings.
        if not self.may_hold_a_secret('"'.join(_strings_in(value))):
            return value
        in_string, is_secret = cache(self._in_string), cache(_SECRET_FIELD.search)

        def blanked(value: Any) -> Any:
            if isinstance(value, str):
                return in_string(value)
            if isinstance(value, list):
                return list(map(blanked, value))
            if isinstance(value, dict):
                return {
                    in_string(key): BLANK if inner and is_secret(key) else blanked(inner)
                    for key, inner in value.items()
                }
            return value

        return blanked(value)

    def _in_string(self, text: str) -> str:
        """The Manager sends some lists and objects as JSON inside a string, which must stay JSON."""
        if text.lstrip()[:1] in ("[", "{") and self.may_hold_a_secret(text):
            with suppress(ValueError, RecursionError):
                inner = json.loads(text)
                blanked = self.in_json(inner)
                return text if blanked == inner else json.dumps(blanked, ensure_ascii=False)
        return self(text)


def _strings_in(value: Any) -> list[str]:
    """Each distinct key and text."""
    found: set[Any] = set()
    containers: list[Any] = [[value]]
    while containers:
        members = containers.pop()
        if isinstance(members, dict):
            found.update(members)
            members = members.values()
        try:
            found.update(members)
        except TypeError:
            containers += [one for one in members if isinstance(one, list | dict)]
            found.update(one for one in members if isinstance(one, str))
    return [one for one in found if isinstance(one, str)]


def _spellings(secret: str) -> set[str]:
    return {
        secret,
        html.escape(secret),
        html.escape(secret, quote=False),
        quote(secret, safe=""),
        json.dumps(secret)[1:-1],
    }


def _pattern_of(secret: str) -> str:
    """A password that is a plain word, such as "wansleuth", must not change the names that contain that word."""
    return rf"(?<![\w-]){secret}(?![\w-])" if secret.isalpha() else re.escape(secret)


def _blanked(found: re.Match[str]) -> str:
    """Quotes around the secret stay."""
    if _ABOUT_A_SECRET.fullmatch(found["secret"]):
        return found[0]
    quotes = _AROUND.fullmatch(found["secret"])
    blank = f"{quotes[1]}{BLANK}{found['secret'][-len(quotes[1]) :]}" if quotes else BLANK
    start, end = (at - found.start() for at in found.span("secret"))
    return found[0][:start] + blank + found[0][end:]


def _is_ordinary(value: str) -> bool:
    """Whether it is a word, a host name, an address or a port."""
    value = value.rstrip(".,;:)?") or value
    with suppress(ValueError):
        return bool(ipaddress.ip_network(value, strict=False))
    return bool(_ORDINARY.fullmatch(value))
