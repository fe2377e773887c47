"""Why a tool has no answer: something must be asked first, or the Manager failed."""

from dataclasses import dataclass

from wansleuth.facts.fact import Fact


@dataclass(frozen=True)
class Place:
    """A site with its first routers' names, and with a VPN where that matters."""

    site: str
    routers: str = ""
    vpn: str = ""
    name: str = ""
    vpn_name: str = ""


@dataclass(frozen=True)
class Question(Fact):
    """A value is missing, wrong or ambiguous. `problem` is a key under `ask` in the words, and `subject` the value."""

    KIND, SOURCE = "question", "request"

    problem: str
    subject: str = ""
    choices: tuple[Place, ...] = ()
    more_choices: bool = False


@dataclass(frozen=True)
class Failure(Fact):
    """`trouble` is a key under `trouble` in the words, and `detail` what the Manager said."""

    KIND, SOURCE = "failure", "Manager"

    trouble: str
    subject: str = ""
    detail: str = ""
    wait_minutes: int | None = None
    temporary: bool = False
