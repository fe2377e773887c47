"""The query grammar that alarms, events, the audit log and statistics share."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from itertools import islice
from typing import Any, Literal

from pydantic import BaseModel, Field, StrictStr

from wansleuth.lab.wire.envelope import Json

LARGEST_PAGE = 10000
SECONDS = {"minute": 60, "hour": 3600, "day": 86400}
LAST = {"last_n_hours": 3600, "last_n_days": 86400}
COMPARISONS: dict[str, Callable[[float, float], bool]] = {"greater": operator.gt, "less": operator.lt}

Weighted = tuple[Json, int]
"""A row, and how many equal rows it stands for."""


class Rule(BaseModel):
    field: str
    operator: Literal["in", "not_in", "equal", "greater", "less", "between", "last_n_hours", "last_n_days"]
    value: list[StrictStr] = Field(min_length=1)

    def window(self, now: float) -> tuple[float, float]:
        """Raises ValueError."""
        if self.operator in LAST:
            return now - float(self.value[0]) * LAST[self.operator], now
        times = (datetime.strptime(text, "%Y-%m-%dT%H:%M:%S UTC").replace(tzinfo=UTC) for text in self.value)
        since, until = (time.timestamp() for time in times)
        return since, until

    def matches(self, row: Json) -> bool:
        found = row.get(self.field)
        if self.operator in COMPARISONS:
            return isinstance(found, int | float) and COMPARISONS[self.operator](found, float(self.value[0]))
        text = str(found).lower() if isinstance(found, bool) else str(found)
        return (text in self.value) != (self.operator == "not_in")


class Rules(BaseModel):
    condition: Literal["AND", "OR"] = "AND"
    rules: list[Rule] = []


class Sort(BaseModel):
    field: str
    order: Literal["asc", "desc"] = "asc"


class Group(BaseModel):
    property: str
    size: int | None = None


class Metric(BaseModel):
    property: str
    type: Literal["avg", "sum", "max", "min"]
    order: Literal["asc", "desc"] | None = None


class Histogram(BaseModel):
    type: Literal["minute", "hour", "day"]
    interval: int = Field(gt=0)


class Aggregation(BaseModel):
    field: list[Group] = []
    metrics: list[Metric] = []
    histogram: Histogram | None = None

    @property
    def step_seconds(self) -> int:
        """Zero where the whole window is one bucket."""
        return self.histogram.interval * SECONDS[self.histogram.type] if self.histogram else 0

    def over(self, rows: Iterable[Weighted]) -> list[Json]:
        step = self.step_seconds * 1000
        groups: dict[tuple[tuple[str, Any], ...], list[Weighted]] = defaultdict(list)
        for row, weight in rows:
            bucket = [("entry_time", row["entry_time"] // step * step)] if step else []
            groups[*((one.property, row.get(one.property)) for one in self.field), *bucket].append((row, weight))
        found = [{**dict(key), **self._measured(members)} for key, members in groups.items()]
        found.sort(key=lambda row: row.get("entry_time", 0))
        for metric in (metric for metric in self.metrics if metric.order):
            found.sort(key=operator.itemgetter(metric.property), reverse=metric.order == "desc")
        for group in (group for group in self.field if group.size):
            kept = set(islice(dict.fromkeys(row[group.property] for row in found), group.size))
            found = [row for row in found if row[group.property] in kept]
        return found

    def _measured(self, members: list[Weighted]) -> Json:
        count = sum(weight for _, weight in members)
        figures: Json = {"count": count}
        for metric in self.metrics:
            values = [(row.get(metric.property, 0), weight) for row, weight in members]
            if metric.type in ("max", "min"):
                figures[metric.property] = (max if metric.type == "max" else min)(value for value, _ in values)
            else:
                total = sum(value * weight for value, weight in values)
                figures[metric.property] = total if metric.type == "sum" else round(total / count, 4)
        return figures


class Query(BaseModel):
    query: Rules = Rules()
    size: int = Field(default=LARGEST_PAGE, ge=0)
    sort: list[Sort] = []
    fields: list[str] = []
    aggregation: Aggregation | None = None

    def window(self, now: float, default_seconds: float) -> tuple[float, float]:
        """Raises ValueError."""
        rule = next((rule for rule in self.query.rules if rule.field == "entry_time"), None)
        since, until = rule.window(now) if rule else (now - default_seconds, now)
        return since, min(until, now)

    def only(self, field: str) -> list[str] | None:
        """The values that every matching row has in this field, where the query says so."""
        rules = self.query.rules if self.query.condition == "AND" else []
        return next((rule.value for rule in rules if rule.field == field and rule.operator in ("in", "equal")), None)

    def names(self, *fields: str) -> bool:
        named = [rule.field for rule in self.query.rules]
        named += [group.property for group in self.aggregation.field] if self.aggregation else []
        return any(field in named for field in fields)

    def matches(self, row: Json) -> bool:
        """The window is the caller's to apply."""
        verdicts = [rule.matches(row) for rule in self.query.rules if rule.field != "entry_time"]
        return all(verdicts) if self.query.condition == "AND" else any(verdicts) or not verdicts

    def page(self, newest_first: Iterable[Json], start: int, size: int) -> list[Json]:
        rows = list(islice(filter(self.matches, newest_first), start, start + size))
        for sort in (sort for sort in reversed(self.sort) if all(sort.field in row for row in rows)):
            rows.sort(key=operator.itemgetter(sort.field), reverse=sort.order == "desc")
        return [{key: row[key] for key in self.fields if key in row} for row in rows] if self.fields else rows
