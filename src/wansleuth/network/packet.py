"""Packet detail: the features that one packet passed through on one router."""

from dataclasses import dataclass, field

from wansleuth.network.flow import Direction, End, PolicyMatch


@dataclass(frozen=True, slots=True)
class Feature:
    """`fields` holds the feature's "key : value" lines, with keys in lower case and repeated values joined."""

    name: str
    fields: dict[str, str] = field(default_factory=dict)
    policy: PolicyMatch | None = None

    def named(self, *words: str) -> bool:
        own = self.name.upper().replace("_", " ").replace("-", " ").split()
        return all(word in own for word in words)

    def get(self, key: str) -> str:
        return self.fields.get(key, "")


@dataclass(frozen=True, slots=True)
class Snapshot:
    """Ingress features, then egress features. The Manager does not always say which way the packet went."""

    device: str
    system_ip: str | None
    direction: Direction | None
    event: str
    features: tuple[Feature, ...]

    @property
    def drop_report(self) -> Feature | None:
        return self.feature("DROP", "REPORT")

    def on(self, router: End) -> bool:
        return router.system_ip == self.system_ip if self.system_ip else self.device in (router.name, router.system_ip)

    def feature(self, *words: str) -> Feature | None:
        return next((feature for feature in self.features if feature.named(*words)), None)

    def last(self, *words: str) -> Feature | None:
        return next((feature for feature in reversed(self.features) if feature.named(*words)), None)

    def value(self, key: str, *words: str) -> str | None:
        feature = self.feature(*words)
        return (feature.get(key) or None) if feature else None
