"""Checks the team's files and DNS."""

from collections.abc import AsyncIterator

from wansleuth.cli.doctor_check import Check
from wansleuth.cli.doctor_circuits import check_circuits_file
from wansleuth.files import UnreadableError
from wansleuth.names.dns_lookup import Dns, DnsError
from wansleuth.names.team_file import read_names_file
from wansleuth.settings import Settings


async def check_names(settings: Settings) -> AsyncIterator[Check]:
    if settings.wansleuth_names_file:
        try:
            entries = read_names_file(settings.wansleuth_names_file)
        except UnreadableError as error:
            yield Check("FAILED", "Names file", str(error))
        else:
            said = f"Names: {len(entries)}. Without an address: {sum(not entry.addresses for entry in entries)}."
            yield Check("ok", "Names file", said) if entries else Check("warning", "Names file", "It lists no name.")
    if settings.wansleuth_circuits_file:
        for check in check_circuits_file(settings.wansleuth_circuits_file):
            yield check
    # The system's resolver is the machine's own affair, and the other checks already use it.
    for server in (each for each in settings.wansleuth_dns_servers if each != "off"):
        try:
            # Any working server says that this name does not exist.
            await Dns([server]).addresses("wansleuth.invalid.")
        except DnsError as error:
            yield Check("warning", "DNS", f"{server} failed: {error}. Check WANSLEUTH_DNS_SERVERS, or set it to off.")
        else:
            yield Check("ok", "DNS", f"{server} answers.")
