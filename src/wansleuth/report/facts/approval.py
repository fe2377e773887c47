from wansleuth.facts.approval import ApprovalNeeded, HeldCall
from wansleuth.report.claims import scope_text
from wansleuth.report.facts.wording import wording
from wansleuth.report.reply import Button, Line, Reply
from wansleuth.report.wording import Words


@wording.register
def approval(fact: ApprovalNeeded, words: Words) -> Reply:
    order = fact.order
    if isinstance(order, HeldCall):
        question = words(order.phrase, **order.details)
    else:
        question = words("approval.ask", watch=order.watch, minutes=order.minutes, scope=scope_text(order.scope, words))
    return Reply(
        question,
        (Line("", words("approval.how", minutes=fact.minutes_to_answer)),),
        buttons=(
            Button(words("button.approve"), "approve", fact.token),
            Button(words("button.refuse"), "refuse", fact.token),
        ),
    )
