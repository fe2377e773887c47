"""Takes configuration lines as a router's CLI would, and gives the change to the scenario that they make.

It knows the commands that edit ACLs, the zone firewall and data policy. As on a router, indentation means nothing.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from wansleuth.lab.paste_entries import action_line, match_line, parse_entry
from wansleuth.lab.rules import Acl, AclRule, DataPolicy, PolicyGroup, PolicyMap
from wansleuth.lab.scenario import Change, Scenario, ScenarioError
from wansleuth.lab.wire.ios_policy import entry, single_entries, verb
from wansleuth.lab.wire.policy_groups import lists_of

Document = dict[str, Any]


def pasted(scenario: Scenario, device: str, lines: Iterable[str]) -> Change:
    """For `SimulatedManager.apply`. Raises ScenarioError for a line that the router would refuse."""
    if device not in scenario.edges:
        raise ScenarioError(f"There is no edge {device!r}.")
    before = scenario.model_dump(mode="json", include=_editable(device))
    session = _Session(scenario, device)
    for line in (" ".join(line.split()) for line in lines):
        try:
            session.enter(line)
        except (LookupError, ValueError, TypeError):
            raise ScenarioError(f"{device} refuses the line {line!r}.") from None
    return _difference(before, session.finish())


def _editable(device: str) -> dict[str, Any]:
    return {"edges": {device}, "data_policies": True, "policy_groups": True}


def _difference(old: Mapping[str, Any], new: Mapping[str, Any]) -> Document:
    change: Document = dict.fromkeys(old.keys() - new.keys())
    for key, value in new.items():
        if old.get(key) != value:
            both = isinstance(value, dict) and isinstance(old.get(key), dict)
            change[key] = _difference(old[key], value) if both else value
    return change


class _Session:
    def __init__(self, scenario: Scenario, device: str) -> None:
        self._document = scenario.model_dump(mode="json", include=_editable(device))
        self._edge: Document = self._document["edges"][device]
        policies: list[Acl | DataPolicy | PolicyGroup] = [*scenario.edges[device].acls.values()]
        policies += [*scenario.data_policies.values(), *scenario.policy_groups.values()]
        rules = [rule for policy in policies for rule in policy.sequences.values()]
        self._lists = {name: list(map(str, found)) for rule in rules for name, found in lists_of(rule).values()}
        # What was removed may be entered again: an entry by its text, and a class by its name.
        self._removed: dict[str, Any] = {}
        self._new_acls: dict[str, Document] = {}
        self._new_classes: dict[str, str] = {}
        self._new_maps: dict[str, Document] = {}
        self._mode, self._name = "", ""
        self._policy: Document = {}
        self._rule: Document = {}

    def finish(self) -> Document:
        firewall = self._edge["firewall"]
        for policy in (firewall, *firewall["pairs"].values()) if firewall else ():
            policy["order"] = [] if policy["order"] == sorted(policy["order"]) else policy["order"]
        return self._document

    def enter(self, line: str) -> None:
        if line in ("config-transaction", "commit", "policy", "sdwan", "exit", "!", ""):
            return
        if not (self._open(line) or self._remove(line)):
            modes = {"ios": self._ios, "sdwan": self._sdwan, "class": self._class, "map": self._map}
            (modes | {"pair": self._pair, "interface": self._interface})[self._mode](line)

    def _open(self, line: str) -> bool:
        name = line.split()[-1]
        if line == f"ip access-list extended {name}":
            fresh = {"classic": True, "sequences": {}}
            self._mode, self._policy = "ios", self._edge["acls"].get(name) or self._new_acls.setdefault(name, fresh)
            entries = single_entries(Acl.model_validate(self._policy))
            self._policy["sequences"] = {str(key): rule.model_dump(mode="json") for key, rule in entries.items()}
        elif line in (f"access-list {name}", f"data-policy {name}"):
            central = self._document["data_policies"] | self._document["policy_groups"]
            holder = self._edge["acls"] if line.startswith("access") else central
            self._mode, self._policy, self._rule = "sdwan", holder[name], {}
        elif line == f"interface {name}":
            self._mode, self._policy = "interface", self._edge["lans"][name]
        elif line == f"class-map type inspect match-all {name}":
            self._mode, self._name = "class", name
        elif line == f"policy-map type inspect {name}":
            known = [self._edge["firewall"], *self._edge["firewall"]["pairs"].values()]
            fresh = {"name": name, "sequences": {}, "order": []}
            found = next((one for one in known if one["name"] == name), None)
            self._mode, self._policy = "map", found or self._new_maps.setdefault(name, fresh)
            self._policy["order"] = self._policy["order"] or sorted(map(int, self._policy["sequences"]))
        elif pair := re.fullmatch(r"zone-pair security (\S+) source (\S+) destination (\S+)", line):
            self._mode, self._name, self._policy = "pair", pair[1], {"source": pair[2], "destination": pair[3]}
        else:
            return False
        return True

    def _remove(self, line: str) -> bool:
        """The lab keeps a map, a class and its ACL only as a part of the zone pair that uses them."""
        if line.startswith("no zone-pair security "):
            del self._edge["firewall"]["pairs"][line.split()[-1]]
            return True
        return line.startswith(("no policy-map type inspect ", "no class-map type inspect ", "no ip access-list "))

    def _ios(self, line: str) -> None:
        number, text = line.split(" ", 1)
        sequences = self._policy["sequences"]
        if number == "no":
            rule = AclRule.model_validate(sequences[text])
            self._removed[f"{verb(rule)} {entry(rule, {})}"] = sequences.pop(text)
        elif str(int(number)) in sequences:
            raise ValueError("duplicate sequence number")
        else:
            sequences[number] = self._removed.get(text) or parse_entry(text)

    def _sdwan(self, line: str) -> None:
        key, *values = line.split()
        if values[:1] == ["sequence"] and key == "no":
            del self._policy["sequences"][values[1]]
        elif key == "sequence":
            # A number that is in use merges with what it holds.
            self._rule = self._policy["sequences"].setdefault(str(int(values[0])), {"action": "drop"})
            self._name = key
        elif key == "action":
            self._name, self._rule["action"] = key, values[0]
        elif key == "default-action":
            [self._policy["default"]] = values
        elif key == "match":
            self._name = key
        elif key not in ("count", "vpn-list", "set"):
            self._rule.update(
                action_line(key, values) if self._name == "action" else match_line(key, values, self._lists)
            )

    def _interface(self, line: str) -> None:
        binding = re.fullmatch(r"(no )?(?:access-list|ip access-group) (\S+) (in|out)", line)
        if binding is None or binding[2] not in self._edge["acls"]:
            raise ValueError(line)
        self._policy[f"acl_{binding[3]}"] = None if binding[1] else binding[2]

    def _class(self, line: str) -> None:
        self._new_classes[self._name] = line.partition("match access-group name ")[2]

    def _map(self, line: str) -> None:
        policy, name = self._policy, line.split()[-1]
        if line == f"no class type inspect {name}":
            numbers = PolicyMap.model_validate({key: policy[key] for key in ("name", "sequences")})
            [number] = (number for number in policy["order"] if numbers.class_name(number) == name)
            policy["order"].remove(number)
            self._removed[name] = number, policy["sequences"].pop(str(number))
        elif line == f"class type inspect {name}":
            number, self._rule = self._removed.pop(name, None) or self._new_rule(name)
            policy["order"].append(number)
            policy["sequences"][str(number)] = self._rule
        elif line == "class class-default":
            self._rule = {}
        elif line == f"inspect {name}" and name.endswith("-pmap_") and self._rule:
            self._rule |= {"action": "inspect", "profile": name.removesuffix("-pmap_")}
        elif line not in ("inspect", "pass", "drop"):
            raise ValueError(line)
        elif self._rule:
            self._rule["action"] = line
        else:
            policy["default"] = line

    def _new_rule(self, name: str) -> tuple[int, Document]:
        entries = self._new_acls[self._new_classes[name]]["sequences"].values()
        first, *others = ({key: value for key, value in one.items() if key != "action"} for one in entries)
        taken = [*self._policy["order"], *(found[0] for found in self._removed.values() if isinstance(found, tuple))]
        return max(taken, default=0) + 1, {**first, "also": others, "class_map": name, "action": "drop"}

    def _pair(self, line: str) -> None:
        policy = self._new_maps[line.partition("service-policy type inspect ")[2]]
        self._edge["firewall"]["pairs"][self._name] = self._policy | policy
