from wansleuth.facts.steps import Steps
from wansleuth.report.facts.wording import wording
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words


@wording.register
def steps(fact: Steps, words: Words) -> Reply:
    lines = []
    for step in fact.steps:
        spent = {"seconds": step.seconds or None, "tokens": step.tokens or None}
        lines.append(Line(step.agent, words("explain.step", action=step.action, guard=step.guard, **spent)))
    calls, tokens = sum(step.action == "model" for step in fact.steps), sum(step.tokens for step in fact.steps)
    seconds = f"{sum(step.seconds for step in fact.steps):.1f}"
    return Reply(words("explain.title", calls=calls, tokens=tokens, seconds=seconds), tuple(lines))
