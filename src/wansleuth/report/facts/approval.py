from wansleuth.facts.approval import ApprovalNeeded, HeldCall
from wansleuth.facts.trace import Order
from wansleuth.report.claims import scope_text
from wansleuth.report.facts.wording import wording
from wansleuth.report.reply import Button, Line, Reply
from wansleuth.report.wording import Words


@wording.register
def approval(fact: ApprovalNeeded, words: Words) -> Reply:
    return Reply(
        " ".join(_question(order, words) for order in (fact.order, *fact.further)),
        (Line("", words("approval.how", minutes=fact.minutes_to_answer, several=bool(fact.further))),),
        buttons=(
            Button(words("button.approve"), "approve", fact.token),
            Button(words("button.refuse"), "refuse", fact.token),
        ),
    )


def _question(order: Order | HeldCall, words: Words) -> str:
    if isinstance(order, HeldCall):
        return words(order.phrase, **order.details)
    return words("approval.ask", watch=order.watch, minutes=order.minutes, scope=scope_text(order.scope, words))
