from wansleuth.facts.progress import Progress
from wansleuth.report.claims import scope_text
from wansleuth.report.facts.wording import wording
from wansleuth.report.reply import Reply
from wansleuth.report.wording import Words


@wording.register
def progress(fact: Progress, words: Words) -> Reply:
    return Reply(words(f"progress.{fact.stage}", scope=scope_text(fact.scope, words), seconds=round(fact.seconds)))


def closing(fact: Progress, words: Words) -> str:
    """What is left in the message's place once the trace is over."""
    return words("progress.done", scope=scope_text(fact.scope, words))
