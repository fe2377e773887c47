"""A capture with its names and addresses replaced. It works by allow-list, because replies hold fields we never saw."""

import html
import json
import re
from collections.abc import Callable
from ipaddress import IPv4Address
from typing import Any

from wansleuth.network.evidence import Gap
from wansleuth.network.inventory import Edge, Port, network
from wansleuth.network.overlay import Change
from wansleuth.network.trace import Scope, Trace, TraceEdge
from wansleuth.vmanage import wire
from wansleuth.vmanage.anonymize_text import Pseudonyms
from wansleuth.vmanage.anonymize_words import LABELS, NAMES, NUMBERS, PARTS, TERMS
from wansleuth.vmanage.capture import Capture

Rewrite = Callable[[str], str]

# The subjects of these reads are ids and counts. Those of the others are routers.
_NUMBERED_READS = ("packet_detail", "definitions")
_LABEL = re.compile(r"[A-Za-z][A-Za-z0-9_ -]{0,60}|\d{1,5}")
_VERSION = re.compile(r"\d+\.\d+[\d.a-z-]{0,20}")
_SEQUENCE = re.compile(r"(Rule)?\d+|default", re.IGNORECASE)
_LINE_BREAK = re.compile(r"(\r\n|[\r\n]|\\n|<br\s*/?>)", re.IGNORECASE)
_BEFORE_A_NAME = re.compile(
    r"((?<!ip )access-list|prefix-list|group|group-object|^class|^ip access-list \w+|^object-group \w+"
    r"|access-group name|security|^zone-pair .* (source|destination)|inspect|inspect match-\w+"
    r"|service-policy avc|match class-map)$"
)
_NO_NAMES = ("type", "name", "match-all", "match-any", "network", "service")
_IPV6_START = re.compile(r"\b[0-9A-Fa-f]{1,4}$")
# What Cisco adds to a name.
_AROUND_EDGE = re.compile(r"(^\([^()]*\)|\([^()]*\)$|^LAN Side$)")
_AROUND_DELAYS = re.compile(r"(:[^:]*$)")
_AROUND_POLICY = re.compile(r"(\((?:CG:\s*)?\d+\)\s*$|^\s*__all_tunnels__)")
_AROUND_CLASS = re.compile(r"(^\s*class-default\s*$|-seq-(?:\d+(?=-cm))?|-cm_?\s*$)")


def anonymized(capture: Capture) -> Capture:
    """Each call uses new stand-ins. Site and VPN ids, ports, interfaces, colors, counters and times are kept."""
    return _Anonymizer().capture(capture)


class _Anonymizer(Pseudonyms):
    def __init__(self) -> None:
        super().__init__()
        self._fields: dict[str, Rewrite] = {
            **dict.fromkeys(PARTS, self.prose),
            **dict.fromkeys(NUMBERS, self._number),
            **dict.fromkeys(TERMS, self.terms),
            **dict.fromkeys(NAMES, self.name),
            **dict.fromkeys(LABELS, self._label),
            **dict.fromkeys(
                ("local_edge", "remote_edge"), lambda text: self._decorated(text, _AROUND_EDGE, self.terms)
            ),
            **dict.fromkeys(("policy_key", "policy_keys"), self._policy_key),
            "art": lambda text: self._decorated(text, _AROUND_DELAYS, self.terms),
            "feature_detail": self._feature_text,
        }

    def capture(self, given: Capture) -> Capture:
        # Each type is built anew, so that a field added to it later is left out and not leaked.
        name, prose, terms, number = self.name, self.prose, self.terms, self._number
        return Capture(
            edges=tuple(map(self._edge, given.edges)),
            replies={read: self._replies(read, replies) for read, replies in given.replies.items()},
            trace=given.trace and self._trace(given.trace),
            scope=given.scope and self._scope(given.scope),
            read_at=given.read_at,
            ports=tuple(
                Port(
                    name(one.system_ip),
                    terms(one.name),
                    number(one.vpn),
                    name(one.address),
                    one.prefix and name(one.prefix),
                )
                for one in given.ports
            ),
            changes=tuple(
                Change(one.at, name(one.user), name(one.message), one.device and name(one.device))
                for one in given.changes
            ),
            gaps=tuple(
                Gap(one.what, one.subject if one.what == "partial" else name(one.subject), prose(one.reason))
                for one in given.gaps
            ),
        )

    def _edge(self, edge: Edge) -> Edge:
        version = edge.version if _VERSION.fullmatch(edge.version) else self.prose(edge.version)
        names = self.name(edge.name), self.name(edge.system_ip), self._number(edge.site), self.name(edge.site_name)
        return Edge(*names, "", version, edge.release, edge.reachable, edge.ios_xe)

    def _trace(self, trace: Trace) -> Trace:
        edges = tuple(TraceEdge(self.name(one.system_ip), one.failed, self.prose(one.message)) for one in trace.edges)
        scope, message = trace.scope and self._scope(trace.scope), self.prose(trace.message)
        name, state = self.name(trace.name), self.terms(trace.state)
        return Trace(trace.id, trace.entry_time, name, state, scope, trace.sampled, message, edges)

    def _scope(self, scope: Scope) -> Scope:
        source, destination = (prefix and self.name(prefix) for prefix in (scope.source, scope.destination))
        site, vpn, toward = self._number(scope.site), self._number(scope.vpn), scope.toward
        name, application = (text and self.name(text) for text in (scope.name, scope.application))
        far = toward and self._number(toward), name, tuple(map(self.name, scope.servers)), application
        return Scope(site, vpn, source, destination, scope.port, scope.protocol, *far)

    def _replies(self, read: str, replies: dict[str, Any]) -> dict[str, Any]:
        return {
            subject if read in _NUMBERED_READS else self.name(subject): (
                "\n".join(map(self._config_line, str(reply).splitlines()))
                if read == "config"
                else self._value(reply, "data")
            )
            for subject, reply in replies.items()
        }

    def _value(self, value: Any, field: str | None) -> Any:
        """`field` is None in and under a field that we do not know. The shape is kept all the same."""
        if isinstance(value, dict):
            known = self._fields if field in PARTS else {}
            return {
                key if key in known else self.terms(key): self._value(inner, key if key in known else None)
                for key, inner in value.items()
            }
        if isinstance(value, list):
            return [self._value(inner, field) for inner in value]
        if isinstance(value, str):
            if not isinstance(inner := wire.decoded(value), str):
                return json.dumps(self._value(inner, field))
            return self._fields[field](value) if field else self.prose(value)
        if value is None or field in NUMBERS or field in TERMS or field in LABELS:
            return value
        # Any other number could be an account's, or an address as an integer. Flags come through as they were.
        return type(value)(bool(value))

    def _number(self, text: str) -> str:
        return text if wire.legible(text) else self.prose(text)

    def _label(self, text: str) -> str:
        return text if _LABEL.fullmatch(text.strip()) else self.terms(text)

    def _sequence(self, text: str) -> str:
        return text if _SEQUENCE.fullmatch(text.strip()) else self.name(text)

    def _decorated(self, text: str, around: re.Pattern[str], added: Rewrite = str) -> str:
        """`added` is for patterns that match more than Cisco's fixed words and numbers."""
        parts = around.split(html.unescape(text))
        return "".join(added(part) if place % 2 else self.name(part) for place, part in enumerate(parts))

    def _policy_key(self, text: str) -> str:
        rewrites = (self.terms, self.name, self._sequence) if "+" in text else (self.name,)
        return "+".join(rewrite(part) for rewrite, part in zip(rewrites, text.split("+", 2), strict=False))

    def _feature_text(self, text: str) -> str:
        parts = _LINE_BREAK.split(html.unescape(text))
        return "".join(part if place % 2 else self._feature_line(part) for place, part in enumerate(parts))

    def _feature_line(self, line: str) -> str:
        key, colon, value = line.partition(" : " if " : " in line else ":")
        # A first colon that belongs to an address must not cut it in two.
        if not colon or (colon == ":" and _IPV6_START.search(key) and value[:1] != " "):
            return self.prose(line)
        return self.terms(key) + colon + self._feature_value(" ".join(key.lower().split()), value)

    def _feature_value(self, key: str, value: str) -> str:
        if key in ("policy name", "req sla", "act sla"):
            return self._decorated(value, _AROUND_POLICY)
        if key == "class-map name":
            return self._decorated(value, _AROUND_CLASS)
        if key == "seq":
            return self._sequence(value)
        if key in ("drop cause", "drop reason", "cause"):
            return self._label(value)
        if key in ("action", "reason", "tunnel match reason", "interface", "input", "output"):
            return self.terms(value)
        return self.name(value) if key.endswith(" name") else self.prose(value)

    def _config_line(self, line: str) -> str:
        # Moved addresses do not keep their order, so a range of them loses its ends and is no longer evaluated.
        words, written = ["range"] if line.split()[:1] == ["range"] else line.split(), list[str]()
        while (place := len(written)) < len(words):
            word, before, after = words[place], words[place - 1] if place else "", "".join(words[place + 1 :][:1])
            keyword = word in _NO_NAMES and after and not words[0].isdecimal() and words[0] != "ip"
            if _BEFORE_A_NAME.search(" ".join(words[:place])) and not keyword:
                written.append(self._decorated(word, _AROUND_CLASS))
            elif before != "host" and _is_ipv4(word) and _is_ipv4(after):
                # A classic ACL's address and wildcard. The wildcard may have holes, and the address may look like one.
                mask = int(IPv4Address(after))
                # An object group's member stands alone on its line, and has a netmask.
                moved = int(self.moved(IPv4Address(word))) & (mask if len(words) == 2 else ~mask)
                written += [str(IPv4Address(moved)), after]
            else:
                written.append(word if word.isdecimal() else self.terms(word))
        return " " * (len(line) - len(line.lstrip())) + " ".join(written)


def _is_ipv4(word: str) -> bool:
    return word.count(".") == 3 and not set(word) & set("/:") and network(word) is not None
