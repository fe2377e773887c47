"""Which drop of a fault was complained of, and the traffic that meets it."""

from dataclasses import dataclass, replace
from typing import cast

from wansleuth.diagnosis.finding import Attempt, Diagnosis, Finding
from wansleuth.facts.fix import NoCommands
from wansleuth.facts.prediction import Prediction
from wansleuth.network.inventory import network
from wansleuth.network.spans import addresses, only, spans
from wansleuth.network.trace import Scope
from wansleuth.policy.edit import NoFix
from wansleuth.policy.fabric import Fabric
from wansleuth.policy.fates import FIXABLE, Block, BlockKind
from wansleuth.policy.fix import FailingTraffic
from wansleuth.policy.packets import Packets, requests, with_usual_protocol
from wansleuth.policy.verdict import Unanswerable, traffic_of

_MEDIA_PORTS = 16384, 32767


@dataclass(frozen=True)
class Complaint:
    """After a trace it has the `cause`, its `attempts` and the `others`. It is `partial` if more attempts failed."""

    scope: Scope
    culprit: Block
    cause: Finding | None = None
    attempts: tuple[Attempt, ...] = ()
    others: tuple[Finding, ...] = ()
    partial: bool = False

    @property
    def proven(self) -> bool:
        return bool(self.cause and self.cause.proven)

    def failing(self, fabric: Fabric) -> FailingTraffic:
        """Raises NoFix."""
        try:
            packets = [_packets(one, self.scope) for one in self.attempts] or [traffic_of(self.scope, fabric)]
        except Unanswerable:
            raise NoFix("rule_unknown") from None
        return FailingTraffic(self.scope.site, self.scope.vpn, packets, self.culprit, self.proven)


def complaint_of(fault: Diagnosis | Prediction) -> Complaint | NoCommands:
    return _predicted(fault) if isinstance(fault, Prediction) else _traced(fault)


def _predicted(prediction: Prediction) -> Complaint | NoCommands:
    blocks = (*prediction.blocks, *prediction.verdict.possible)
    if not blocks:
        return NoCommands("no_fault")
    if prediction.by_port:
        return NoCommands("needs_port", blocks[0].device)
    if prediction.outcome != "blocked":
        return NoCommands("unsure", blocks[0].device)
    return Complaint(prediction.scope, blocks[0])


def _traced(diagnosis: Diagnosis) -> Complaint | NoCommands:
    """The leading cause is meant. A trace of a whole site also sees strangers' traffic, and then nobody can tell."""
    causes = [*diagnosis.causes, *diagnosis.untried]
    if not causes:
        return NoCommands("no_fault")
    cause, others, scope = causes[0], tuple(causes[1:]), diagnosis.scope
    if scope is None:
        return NoCommands("rule_unknown" if _is_a_rule(cause) else "not_a_policy", cause.device, cause=cause)
    names_the_traffic = bool(scope.port or scope.destination or scope.servers)
    rivals = tuple(one for one in others if one.fatal and not _same_rule(one, cause))
    if rivals and not names_the_traffic and any(map(_is_a_rule, (cause, *rivals))):
        return NoCommands("which_fault", cause.device, others=(cause, *rivals[:3]))
    if not _is_a_rule(cause) and cause.kind != "no_route":
        return NoCommands("not_a_policy", cause.device, cause=cause, others=others[:3])
    attempts = _attempts(diagnosis, cause)
    too_many = len(attempts) > Attempt.MOST
    # Where too many hosts failed to name each, what was asked about is the narrowest that serves them all.
    widened = too_many and bool(scope.port and scope.destination)
    culprit = Block(cast(BlockKind, cause.kind), cause.system_ip, cause.device, cause.direction)
    culprit = replace(culprit, policy=cause.policy, sequence=cause.sequence)
    kept = () if widened else attempts[: Attempt.MOST]
    return Complaint(with_usual_protocol(scope), culprit, cause, kept, others, too_many and not widened)


def _is_a_rule(cause: Finding) -> bool:
    return cause.kind in FIXABLE and cause.variant not in ("implicit", "sig")


def _same_rule(one: Finding, other: Finding) -> bool:
    """The routers of a pair drop alike, and that is one fault."""
    return bool(one.policy) and (one.kind, one.policy, one.sequence) == (other.kind, other.policy, other.sequence)


def _attempts(diagnosis: Diagnosis, cause: Finding) -> tuple[Attempt, ...]:
    """A diagnosis that an earlier release stored has only its witness."""
    witness = diagnosis.witness if cause in diagnosis.causes[:1] else None
    attempts = cause.attempts or ((Attempt.of(witness),) if witness else ())
    return tuple(
        one for one in attempts if all(network(host) and "." in host for host in (one.source, one.destination))
    )


def _packets(attempt: Attempt, scope: Scope) -> Packets:
    packets = requests(addresses([attempt.source]), addresses([attempt.destination]), attempt.protocol, attempt.port)
    if attempt.source_port:
        packets = replace(packets, source_ports=spans([*packets.source_ports, *only(attempt.source_port)]))
    # The next call will have another port.
    media = attempt.protocol == "udp" and _MEDIA_PORTS[0] <= (attempt.port or 0) <= _MEDIA_PORTS[1] and not scope.port
    return replace(packets, destination_ports=(_MEDIA_PORTS,)) if media else packets
