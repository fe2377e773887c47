"""Claims on the reference fabric, whose ACL drops SSH from Lisbon's LAN to the data center."""

import uuid
from dataclasses import replace

from wansleuth.network.slot import Claim
from wansleuth.network.trace import Scope

SSH = Scope("10", "10", "172.16.10.11/32", "172.16.100.11/32", 22, "tcp")
LISBON = Scope("10", "10")


def claim(scope=SSH, seconds=30, name=None, **how):
    return Claim(name or uuid.uuid4().hex, scope, seconds, "oncall@example.com", "thread", **how)


def unused(port):
    """Traffic that nobody sends."""
    return replace(SSH, port=port)


class Heard(list):
    """The stages that the askers were told of."""

    async def __call__(self, stage, claim):
        self.append(stage)
