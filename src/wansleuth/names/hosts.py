"""Finds host names, URLs and the team's own names in a message. Pure."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from wansleuth.names.csv_rows import key
from wansleuth.names.team_file import Entry, Protocol

_SCHEMES = {
    "http": 80, "https": 443, "ws": 80, "wss": 443, "ftp": 21, "ssh": 22, "sftp": 22, "telnet": 23, "smb": 445,
    "ldap": 389, "ldaps": 636, "rdp": 3389, "vnc": 5900, "mysql": 3306, "postgres": 5432, "postgresql": 5432,
}  # fmt: skip
_FILE_ENDING = re.compile(
    "bak|bat|bin|cap|cfg|conf|csv|dll|docx?|exe|gif|gz|html?|ini|iso|jar|jpe?g|js|json|log|md|msi|pcap|pcapng|pdf|pem"
    "|php|pkg|png|pptx?|py|sh|tar|tgz|txt|xlsx?|xml|ya?ml|zip"
)
# "It is down.please look" has the shape of a name of two labels, so such a name must end in a way that names do:
# as listed here, or in two letters that are no word.
_ENDING = re.compile(
    "app|biz|cloud|com|corp|dev|edu|example|gov|home|info|int|internal|intra|intranet|invalid|lab|lan|local"
    "|localdomain|mil|net|online|org|priv|private|prod|test"
    "|(?!a[lmnst]|b[ey]|do|e[ln]|go|h[ei]|i[fnst]|l[ao]|m[ey]|no|o[fknr]|s[eio]|to|u[ps]|we|y[ao])[a-z]{2}"
)
_MOST_WORDS = 8

_LABEL = r"[^\W_][\w-]{0,62}+"
_CANDIDATE = re.compile(
    r"(?P<url>\b[a-z][a-z0-9+]{1,15}://[^\s<>\"'`|]+)"
    rf"|(?P<share>\\\\{_LABEL}(?:\.{_LABEL})*+(?:\\[^\s,;]*)?)"
    r"|(?<![\w.+-])(?P<mail>[\w.+-]++@[\w.-]+)"
    rf"|(?P<host>{_LABEL}(?:\.{_LABEL})*+)(?P<port>:\d{{1,5}}\b)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class TypedName:
    """`text` stands at `start:end` of a message. `name` is its host, or the names file's spelling."""

    start: int
    end: int
    text: str
    name: str
    port: int | None = None
    protocol: Protocol | None = None
    in_file: bool = False


def split_name(typed: str) -> tuple[str, int | None, Protocol | None]:
    """The host, port and protocol of a URL, a share, host:port or a name. A URL's password and path are dropped."""
    typed = typed.strip().strip("<>\"'`")
    if typed.startswith("\\\\"):
        typed = "smb:" + typed.replace("\\", "/")
    if "://" not in typed and not re.fullmatch(r"[^\s:/]+:\d+(?:/\S*)?|\S+\.[a-zA-Z]+/\S*|\S+@\S+", typed):
        return typed.rstrip("."), None, None
    try:
        url = urlsplit(typed if "://" in typed else f"//{typed}")
        protocol: Protocol | None = "udp" if url.scheme == "udp" else "tcp" if url.scheme else None
        return (url.hostname or "").rstrip("."), url.port or _SCHEMES.get(url.scheme), protocol
    except ValueError:
        return re.split(r"[:/?#]", typed.rpartition("@")[2].split("://")[-1])[0], None, None


def find_names(text: str, team: Mapping[str, Entry], routers: Iterable[str] = ()) -> list[TypedName]:
    """In the order of the message. `team` is keyed by `key(name)`."""
    candidates = list(_CANDIDATE.finditer(text))
    found: list[TypedName] = []
    for at, candidate in enumerate(candidates):
        if candidate["mail"] or (found and candidate.start() < found[-1].end):
            continue
        if name := _team_name(text, candidates[at : at + _MOST_WORDS], team) or _host_name(text, candidate, team):
            found.append(name)
    known = {router.lower() for router in routers} if found else set()
    return [each for each in found if each.in_file or not known & {each.name, each.name.partition(".")[0]}]


def was_typed(name: str, texts: Iterable[str]) -> bool:
    """Whether a person wrote this very host. DNS is asked for no other, or a model could send out data in a name."""
    host = split_name(name)[0].lower()
    return any(host == typed for text in texts for typed in _hosts(text))


def _hosts(text: str) -> Iterator[str]:
    for candidate in _CANDIDATE.finditer(text):
        yield split_name(_trimmed(candidate[0]))[0].lower()


def _team_name(text: str, words: list[re.Match[str]], team: Mapping[str, Entry]) -> TypedName | None:
    """The longest name of the file that starts with the first of `words`."""
    start, found = words[0].start(), None
    for word in words if team else ():
        if not word["host"] or re.search(r"[,;?!\n]|\. ", text[start : word.start()]):
            break
        if entry := team.get(key(text[start : word.end("host")])):
            end = word.end() + (text.count("(", start, word.end()) > 0 and text[word.end() :].startswith(")"))
            found = TypedName(start, end, text[start:end], entry.name, entry.port, entry.protocol, in_file=True)
            if word["port"]:
                found = replace(found, port=split_name(word[0])[1])
    return found


def _host_name(text: str, candidate: re.Match[str], team: Mapping[str, Entry]) -> TypedName | None:
    if candidate["host"] and (not _looks_like_a_host(candidate["host"]) or text[: candidate.start()].endswith("\\")):
        return None
    path = re.compile(r"/[^\s<>\"'`|]*").match(text, candidate.end())
    typed = _trimmed(candidate[0] + (path[0] if path else ""))
    host, port, protocol = split_name(typed)
    if not host:
        return None
    place = candidate.start(), candidate.start() + len(typed), typed
    if entry := team.get(key(host)):
        return TypedName(*place, entry.name, port or entry.port, protocol or entry.protocol, in_file=True)
    return TypedName(*place, host.lower(), port, protocol)


def _trimmed(typed: str) -> str:
    return typed.rstrip(".,;:!?)*_")


def _looks_like_a_host(name: str) -> bool:
    *labels, ending = name.split(".")
    if not (labels and ending.isalpha() and len(ending) > 1) or _FILE_ENDING.fullmatch(ending.lower()):
        return False
    # An address or a release with no space after its full stop, and a sentence that starts after one.
    if labels[-1].isdigit() or (ending.istitle() and ending.lower() not in ("com", "net", "org", "local")):
        return False
    return len(labels) > 1 or bool(_ENDING.fullmatch(ending.lower()))
