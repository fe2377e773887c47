"""Scripted models that do what a capable one would."""

from wansleuth.lab.model import Call

PORTO = {
    "edges": {
        "Porto_20-1": {
            "site": 20,
            "site_name": "Porto",
            "system_ip": "10.255.0.20",
            "lans": {"GigabitEthernet2": {"vpn": 10, "address": "172.16.20.1/24"}},
        }
    },
    "traffic": {"porto": {"vpn": 10, "source": "172.16.20.11", "destination": "172.16.100.11", "port": 22}},
}


class Play:
    """Gives each agent's answers in order. When they are used up, the Tracer is done and the Reviewer silent.

    A reply is read back as `said` declared it, and else as claiming nothing.
    """

    def __init__(self, tracer=(), reviewer=()):
        self.cue(tracer, reviewer)

    def cue(self, tracer=(), reviewer=()):
        self._answers = {"Tracer": list(tracer), "Reviewer": list(reviewer)}

    def __call__(self, request):
        if request.agent == "supervisor":
            return Call("route", next="Tracer" if self._answers["Tracer"] else "Reviewer")
        if request.agent == "read-back":
            return self._read_back
        left = self._answers[request.agent]
        answer = left.pop(0) if left else "done" if request.agent == "Tracer" else ""
        answer = answer(request) if callable(answer) else answer
        self._read_back = getattr(answer, "read_back", Call("read_back", claims=[], removes_control=False))
        return answer


def said(text, *claims, removes_control=False, **declared):
    """A reply, with what an attentive reader would say that it claims. A claim is written as "Porto fine"."""
    reply = Call("reply", text=text, **declared)
    read = [dict(zip(("subject", "state"), claim.rsplit(" ", 1), strict=True)) for claim in claims]
    reply.read_back = Call("read_back", claims=read, removes_control=removes_control)
    return reply


def kinds(told):
    return [fact["kind"] for fact in told["facts"]]


def filters(trace):
    return tuple(trace.body.get(key) for key in ("source-site", "src-pfx", "dst-pfx", "dst-port"))
