"""Changed lines of configuration: the recent ones, the one that began a fault, and how to take it back."""

from collections.abc import Iterable, Iterator

from wansleuth.facts.config_changes import ChangeSearch, ConfigChange, ConfigChanges, Undo, is_central
from wansleuth.network.config_change import ChangedBlock
from wansleuth.policy.notation import some
from wansleuth.report.claims import scope_text
from wansleuth.report.facts.prediction import doubt_lines, drop_text, rule_text
from wansleuth.report.facts.wording import wording
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words

_MOST_LINES = 16
_WIDEST = 200


def block_lines(blocks: Iterable[ChangedBlock], words: Words, most: int = _MOST_LINES) -> Iterator[Line]:
    """The lines that may be shown as a diff, and then the others by their keywords."""
    rows: list[str] = []
    keywords: dict[str, dict[str, None]] = {"hidden": {}, "noise": {}}
    left_out = 0
    for block in blocks:
        changed = [line for line in block.lines if line.sign != " "]
        if block.topic in keywords:
            texts = (f"{block.title} {line.text.strip()}".removesuffix("…").strip() for line in changed)
            keywords[block.topic] |= dict.fromkeys(filter(None, texts))
            continue
        indent = " " if block.title else ""
        rows += [f"  {block.title}"] if block.title else []
        rows += [f"{line.sign} {indent}{line.text}"[:_WIDEST] for line in block.lines]
        left_out += block.left_out
    if rows:
        yield Line(words("config_changes.label.lines"), "\n".join(rows[:most]), code=True)
    if more := left_out + len(rows[most:]):
        yield Line("", words("config_changes.more_lines", count=more))
    for topic, names in keywords.items():
        if names:
            yield Line(words("label.also"), words(f"config_changes.{topic}", names=some(names, most=6)))


def _made(change: ConfigChange, words: Words) -> dict[str, object]:
    user = words("part.withheld") if change.user and words.for_model else change.user
    return {"device": change.device, "at": words.time(change.at), "since": words.time(change.since), "user": user}


@wording.register
def config_changes(fact: ConfigChanges, words: Words) -> Reply:
    lines: list[Line] = []
    for change in fact.changes:
        lines += [
            Line("", words("config_changes.version", **_made(change, words))),
            *block_lines(change.blocks, words, 10),
        ]
    lines += [Line("", words("config_changes.more_versions", count=fact.left_out))] if fact.left_out else []
    if fact.unread:
        lines.append(Line(words("prediction.label.unchecked"), words("config_changes.unread", detail=fact.unread)))
    return Reply(
        words("config_changes.title" if fact.changes else "config_changes.none", unread=bool(fact.unread)), tuple(lines)
    )


@wording.register
def change_search(fact: ChangeSearch, words: Words) -> Reply:
    policy = fact.culprit and fact.culprit.policy
    if fact.change is None:
        counts = {"versions": fact.versions, "tried": fact.tried, "all": fact.tried == fact.versions}
        headline = words(
            f"config_changes.search.{fact.outcome}", device=fact.device, policy=policy, detail=fact.detail, **counts
        )
        logged = fact.logged and words(
            "config_changes.logged", at=words.time(fact.logged.at), message=fact.logged.message
        )
        return Reply(headline, (Line(words("config_changes.label.logged"), logged),) if logged else ())
    key = "central" if fact.central else "stored" if fact.change.at else "unstored"
    lines = list(block_lines((block for block in fact.change.blocks if block.topic != "noise"), words))
    traffic = fact.scope and scope_text(fact.scope, words)
    proof = words("config_changes.proof", device=fact.device, traffic=traffic)
    if fact.another_since and fact.culprit:
        proof += " " + words("config_changes.another", rule=rule_text(fact.culprit, words))
    elif fact.later:
        proof += " " + words("config_changes.later", later=fact.later, one=fact.later == 1)
    lines.append(Line(words("label.evidence"), proof))
    if not fact.change.user:
        lines.append(Line(words("label.unknown"), words("config_changes.no_author")))
    headline = words(f"config_changes.found.{key}", policy=policy, **_made(fact.change, words))
    return Reply(headline, tuple(lines), footer=words("config_changes.footer"))


@wording.register
def undo(fact: Undo, words: Words) -> Reply:
    culprit, managed, after = fact.culprit, fact.management, fact.after
    if fact.by_cli:
        lines = [Line(words("fix.label.paste"), "\n".join(fact.commands), code=True)]
        lines.append(Line(words("fix.label.rollback"), "\n".join(fact.rollback), code=True))
    else:
        firewall_group = (
            managed and culprit.kind == "firewall_drop" and not managed.without_firewall and managed.policy_group
        )
        place = {
            "group": fact.group or firewall_group,
            "central": is_central(culprit),
            "name": managed and managed.name,
        }
        lines = [Line(words("fix.label.manager"), words("config_changes.undo.managed", policy=culprit.policy, **place))]
        lines.append(Line(words("config_changes.label.lines"), "; ".join(map(str.strip, fact.lines))))
    effects = {key: "; ".join(getattr(fact.effects, key)) for key in ("opens", "closes", "reroutes")}
    told = [words(f"config_changes.undo.{key}", what=what) for key, what in effects.items() if what]
    told += (
        [words("config_changes.undo.shared", shared=fact.shared, central=is_central(culprit))] if fact.shared else []
    )
    lines.append(Line(words("fix.label.opens"), " ".join(told)))
    key = "still_blocked" if after.blocks else "passes" if after.outcome == "allowed" else "passes_here"
    lines.append(Line(words("fix.label.checked"), words(f"fix.{key}")))
    lines += [Line(words("fix.label.next"), drop_text(block, words)) for block in after.blocks]
    lines += doubt_lines(after.doubts, words)
    headline = words("config_changes.undo.title", device=culprit.device, rule=rule_text(culprit, words))
    return Reply(headline, tuple(lines), footer=words("fix.footer"))
