"""Reads a scenario's YAML file, within limits."""

from pathlib import Path
from typing import Any

import yaml

from wansleuth.files import UnreadableError, decode

MAX_BYTES = 5_000_000
MAX_VALUES = 1_000_000
MAX_DEPTH = 50


def read_yaml(path: Path) -> Any:
    """Raises OSError, or UnreadableError with the reason."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise UnreadableError(f"it is larger than {MAX_BYTES // 10**6} MB")
    text = decode(data)
    try:
        _check_size(text)
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        advice = ". Indent with spaces, not tabs" if "'\\t'" in str(error.problem) else ""
        raise UnreadableError(f"line {line} is not valid YAML: {error.problem}{advice}") from None
    except yaml.YAMLError as error:
        raise UnreadableError(f"it is not valid YAML: {' '.join(str(error).split())}") from None


class _Loader(yaml.SafeLoader):
    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except (ValueError, KeyError, AttributeError):
            kind = node.tag.rpartition(":")[2].replace("timestamp", "date")
            raise UnreadableError(f"line {node.start_mark.line + 1}: {node.value:.40} is not a valid {kind}") from None


def _check_size(text: str) -> None:
    """Measures the document as it would be with its aliases written out, without writing them out."""
    values = 0
    anchors: dict[str, tuple[int, int]] = {}  # How many values each stands for, and how deep they are nested.
    opened: list[tuple[str | None, int]] = []  # Each unfinished collection's anchor, and the count at its start.
    deepest = [0]
    for event in yaml.parse(text, yaml.SafeLoader):
        line = event.start_mark.line + 1 if event.start_mark else 0
        if isinstance(event, yaml.AliasEvent):
            if any(event.anchor == anchor for anchor, _ in opened):
                raise UnreadableError(f"line {line}: the alias *{event.anchor} refers to itself")
            size, depth = anchors.get(event.anchor or "", (1, 0))
            values += size
            deepest[-1] = max(deepest[-1], depth)
        elif isinstance(event, yaml.ScalarEvent):
            values += 1
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
            deepest.append(0)
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            (anchor, start), depth = opened.pop(), deepest.pop() + 1
            deepest[-1] = max(deepest[-1], depth)
            if anchor:
                anchors[anchor] = values - start, depth
        if values > MAX_VALUES:
            raise UnreadableError(f"line {line}: with its aliases written out, it has over {MAX_VALUES:,} values")
        if len(opened) + deepest[-1] > MAX_DEPTH:
            raise UnreadableError(f"line {line}: it is nested more than {MAX_DEPTH} levels deep")
