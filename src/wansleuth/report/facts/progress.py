from wansleuth.facts.fact import Fact
from wansleuth.facts.prediction import Prediction
from wansleuth.facts.progress import Progress, ProvenEarlier
from wansleuth.report.answer import headline
from wansleuth.report.claims import scope_text
from wansleuth.report.facts.prediction import early_sentence
from wansleuth.report.facts.wording import worded, wording
from wansleuth.report.lengths import length_text
from wansleuth.report.reply import Reply
from wansleuth.report.wording import Words


@wording.register
def progress(fact: Progress, words: Words) -> Reply:
    stage = words(f"progress.{fact.stage}", scope=scope_text(fact.scope, words), seconds=round(fact.seconds))
    return Reply(" ".join(filter(None, [stage, *(sentence(early, words) for early in fact.early)])))


@wording.register
def proven_earlier(fact: ProvenEarlier, words: Words) -> Reply:
    age, claim = length_text(fact.age, words), headline(fact.finding, words)
    return Reply(words("progress.proven", age=age, just=fact.age < 60, exact=fact.exact, claim=claim))


def sentence(fact: Fact, words: Words) -> str:
    """Nothing, for a prediction that tells nothing."""
    return early_sentence(fact, words) if isinstance(fact, Prediction) else worded(fact, words).headline


def closing(fact: Progress, words: Words) -> str:
    """What is left in the message's place once the turn is over."""
    return words("progress.done" if fact.stage == "live" else "progress.not_run", scope=scope_text(fact.scope, words))
