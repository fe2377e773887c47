"""A scenario: a fabric, its traffic, how its Manager behaves, and what a user asks about it."""

# pydantic copies mutable defaults, and ruff cannot see that Part is one of its models.
# ruff: noqa: RUF012

from collections.abc import Container, Iterator, Mapping
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationError, model_validator

from wansleuth.files import UnreadableError
from wansleuth.lab.conditions import Conditions
from wansleuth.lab.fabric import AuditEntry, Edge, Host, Link, Traffic
from wansleuth.lab.rules import AppRoutePolicy, DataPolicy, Export, Part, PolicyGroup, Protocol, Several, SlaClass
from wansleuth.lab.scenario_files import read_yaml

SHIPPED = Path(__file__).with_name("scenarios")
FIRST_SPARE_SITE = 10000

Change = Mapping[str, Any]
"""A merge patch over a scenario: mappings merge, null removes a key, and anything else replaces."""


class ScenarioError(Exception):
    """A scenario cannot be used. The message says where and why."""


class FollowUp(Part):
    """Before it is said, the lines of the last answer are pasted into the edge named by `paste`.

    `block` says which of that answer's blocks of lines it is.
    """

    say: str
    paste: str | None = None
    block: int = Field(default=1, ge=1)
    change: dict[str, Any] | None = None


class EarlierState(Part):
    """A push of some time ago. `was` is the change that leads back to how things were before it."""

    minutes_ago: float = Field(gt=0)
    user: str = "netops"
    was: dict[str, Any]


class NamedService(Part):
    address: IPv4Address
    port: int | None = Field(default=None, ge=1, le=65535)
    protocol: Protocol | None = None


class Scenario(Conditions):
    description: str = ""
    question: str = ""
    follow_ups: list[FollowUp] = []

    release: Annotated[Literal["20.12", "20.18"], BeforeValidator(str)] = "20.12"
    user: str = "wansleuth"
    password: str = "lab-password"
    api_key: str = "lab-api-key"
    read_only: bool = False
    data_stream: bool = True
    flow_delay: float = Field(default=1, ge=0)
    stopping_seconds: float = Field(default=70, ge=0)
    traces_per_edge: int = 2
    traces_total: int = 10
    summary_hides_acl_out: bool = False
    acl_detail: Literal["bare", "sequence", "named"] = "sequence"
    packet_events: bool = True

    edges: dict[str, Edge] = Field(min_length=1)
    spare_sites: int = Field(default=0, ge=0, le=16000)
    spare_hub: str | None = None
    spare_filtered_routes: Several[IPv4Network] = []
    links: dict[str, Link] = {}
    hosts: dict[IPv4Address, Host] = {}
    sla_classes: dict[str, SlaClass] = {}
    data_policies: dict[str, DataPolicy] = {}
    app_route_policies: dict[str, AppRoutePolicy] = {}
    policy_groups: dict[str, PolicyGroup] = {}
    exports: list[Export] = []
    traffic: dict[str, Traffic] = {}
    audit: list[AuditEntry] = []
    pushes: list[EarlierState] = []
    services: dict[str, NamedService] = {}

    names: dict[str, Several[str]] = {}

    @model_validator(mode="after")
    def _names_resolve(self) -> Self:
        for place, name, known in self._references():
            if name is not None and name not in known:
                raise ValueError(f"{place} names {name!r}, which is not defined")
        if len({edge.system_ip for edge in self.edges.values()}) < len(self.edges):
            raise ValueError("two edges have the same system_ip")
        return self

    def _references(self) -> Iterator[tuple[str, str | None, Container[str]]]:
        for name, edge in self.edges.items():
            yield f"edges.{name}.hub", edge.hub, self.edges
            for interface, lan in edge.lans.items():
                yield f"edges.{name}.lans.{interface}.acl_in", lan.acl_in, edge.acls
                yield f"edges.{name}.lans.{interface}.acl_out", lan.acl_out, edge.acls
            for route in edge.routes:
                if route.via not in ("internet", "sig", "discard") and not _is_address(route.via):
                    yield f"edges.{name}.routes", route.via, self.edges
        for name, link in self.links.items():
            yield f"links.{name}.sender", link.sender, self.edges
            yield f"links.{name}.receiver", link.receiver, self.edges
        for address, host in self.hosts.items():
            yield f"hosts.{address}.gateway", host.gateway, self.edges
        for name, traffic in self.traffic.items():
            yield f"traffic.{name}.edge", traffic.edge, self.edges
        for name, policy in self.app_route_policies.items():
            for number, rule in policy.sequences.items():
                yield f"app_route_policies.{name}.sequences.{number}.sla", rule.sla, self.sla_classes
        for name, group in self.policy_groups.items():
            yield from ((f"policy_groups.{name}.edges", member, self.edges) for member in group.edges)
        for entry in self.audit:
            yield "audit", entry.edge, self.edges
        yield "spare_hub", self.spare_hub, self.edges
        yield from self.condition_references(self.edges, map(spare_name, range(self.spare_sites)))

    def before_its_pushes(self) -> list[tuple[EarlierState, "Scenario"]]:
        """Each push, oldest first, with the scenario as it was before it."""
        found, state = [], self
        for push in sorted(self.pushes, key=lambda push: push.minutes_ago):
            state = state.changed(push.was)
            found.append((push, state))
        return found[::-1]

    def group_of(self, edge: str) -> str | None:
        return next((name for name, group in self.policy_groups.items() if edge in group.edges), None)

    def changed(self, change: Change) -> "Scenario":
        """A copy with `change` merged in."""
        return _validated(_merged(self.model_dump(mode="json"), change), "The changed scenario")


def spare_name(number: int) -> str:
    return f"Spare_{FIRST_SPARE_SITE + number}-1"


def scenario_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.yaml"))


def load_scenario(name_or_path: str | Path) -> Scenario:
    """Load a shipped scenario by its name, or a YAML file by its path."""
    scenario = _validated(_document(str(name_or_path), Path(), ()), f"Scenario {name_or_path}")
    try:
        scenario.before_its_pushes()
    except ScenarioError as error:
        raise ScenarioError(f"Scenario {name_or_path}, pushes: {error}") from None
    later = scenario
    for number, follow_up in enumerate(scenario.follow_ups, 1):
        try:
            later = later.changed(follow_up.change or {})
        except ScenarioError as error:
            raise ScenarioError(f"Scenario {name_or_path}, follow-up {number}: {error}") from None
    return scenario


def _document(name: str, folder: Path, children: tuple[Path, ...]) -> dict[str, Any]:
    shipped = name in scenario_names() or (name.lower() in scenario_names() and not (folder / name).exists())
    path = SHIPPED / f"{name.lower()}.yaml" if shipped else folder / name
    try:
        path = path.resolve()
        document = read_yaml(path)
    except FileNotFoundError:
        names = ", ".join(scenario_names())
        raise ScenarioError(f"There is no scenario {name!r}. Give a YAML file, or one of: {names}.") from None
    except (OSError, ValueError, UnreadableError) as error:
        raise ScenarioError(f"Scenario {name} cannot be read: {error}") from None
    if path in children:
        raise ScenarioError(f"Scenario {name} extends itself.")
    if not isinstance(document, dict):
        raise ScenarioError(f"Scenario {name} must be a YAML mapping with keys such as edges and traffic.")
    parent = document.pop("extends", None)
    return _merged(_document(str(parent), path.parent, (*children, path)) if parent else {}, document)


def _merged(base: Mapping[str, Any], change: Mapping[Any, Any]) -> dict[str, Any]:
    result = dict(base)
    for raw_key, value in change.items():
        key = str(raw_key)
        if value is None:
            result.pop(key, None)
        elif isinstance(value, Mapping):
            result[key] = _merged(result[key] if isinstance(result.get(key), Mapping) else {}, value)
        else:
            result[key] = value
    return result


def _validated(document: dict[str, Any], subject: str) -> Scenario:
    try:
        return Scenario.model_validate(document)
    except ValidationError as error:
        problems = [
            f"{'.'.join(map(str, problem['loc']))}: {problem['msg'].removeprefix('Value error, ')}".removeprefix(": ")
            for problem in error.errors()[:5]
        ]
        raise ScenarioError(f"{subject} is not valid. {'; '.join(problems)}.") from None


def _is_address(text: str) -> bool:
    try:
        IPv4Address(text)
    except ValueError:
        return False
    return True
