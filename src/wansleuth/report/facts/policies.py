from collections.abc import Iterator
from dataclasses import asdict

from wansleuth.facts.policies import Policies
from wansleuth.network.policy import DEFAULT
from wansleuth.policy.listing import ShownPolicy
from wansleuth.report.facts.prediction import doubt_lines, sequence_text
from wansleuth.report.facts.wording import wording
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words


@wording.register
def policies(fact: Policies, words: Words) -> Reply:
    count = len(fact.policies) + fact.left_out
    about = {"site": fact.site, "devices": ", ".join(fact.devices), "count": count, "one": count == 1}
    about["name"] = words.site_name(fact.site)
    if fact.at_fault:
        rule = sequence_text(fact.sequence, words)
        headline = words("policies.at_fault", **about, policy=fact.at_fault, rule=rule, several=count > 1)
    else:
        headline = words("policies.title" if count else "policies.unread" if fact.unread else "policies.none", **about)
    lines = [line for policy in fact.policies for line in _policy(policy, fact, words)]
    lines += [Line("", words("policies.more", count=fact.left_out))] if fact.left_out else []
    return Reply(headline, (*lines, *doubt_lines(fact.unread, words)))


def _policy(policy: ShownPolicy, fact: Policies, words: Words) -> Iterator[Line]:
    place = policy.place
    facts = asdict(place) | {"name": policy.name, "undefined": not policy.rules, "left_out": policy.left_out or None}
    facts |= {"side": place.side and words(f"part.{place.side}")}
    facts |= {"origin": place.origin and words(f"policies.origin.{place.origin}")}
    yield Line(words(f"policies.kind.{policy.kind}"), words("policies.place", **facts))
    for rule in policy.rules:
        guilty = bool(fact.at_fault) and rule.number == fact.sequence
        label = words("policies.default") if rule.number == DEFAULT else rule.number
        action = words.first(f"policies.action.{rule.action}", facts={}) or rule.action
        yield Line(label, words("policies.rule", **asdict(rule) | {"action": action, "guilty": guilty}))
