"""`wansleuth doctor`'s checks of the Manager: the way in, its release, the account's rights, and Data Stream."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator

from wansleuth.cli.doctor_check import Check
from wansleuth.cli.doctor_circuits import check_circuit_rows
from wansleuth.cli.doctor_nwpi import check_nwpi
from wansleuth.cli.doctor_status import check_status_reads
from wansleuth.cli.parts import manager_access
from wansleuth.network.inventory import Edge
from wansleuth.report.wording import Words
from wansleuth.settings import Settings
from wansleuth.toolkit.failures import failure_text
from wansleuth.vmanage import policies
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.lockout import LOCKOUT_SECONDS, Notes
from wansleuth.vmanage.session import Session

_FIRST_NWPI, _FIRST_EDGE, _OLDEST_KNOWN = (20, 4), (17, 4), (20, 12)
# Each supporting read, and the feature on which the account needs the read right for it.
_READS: tuple[tuple[str, str, Callable[[Manager, Edge], Awaitable[object]]], ...] = (
    ("reachability", "Device Monitoring", lambda manager, edge: manager.reachability(edge.site)),
    ("IP routes", "Routing", lambda manager, edge: manager.local_routes(edge.system_ip)),
    ("OMP routes", "Routing", lambda manager, edge: manager.omp_routes(edge.system_ip)),
    ("running config", "Device Inventory", policies.edge_policy),
    ("policy definitions", "Policy Configuration", lambda manager, _: policies.definitions(manager, ())),
)


async def check_manager(settings: Settings, shared: Notes | None) -> AsyncIterator[Check]:
    session = Session(manager_access(settings), shared)
    manager = Manager(session)
    try:
        try:
            release = await manager.release()
        except ManagerError as error:
            if not error.unsupported or error.trouble == "malformed":
                for check in _no_way_in(settings, error, remembered=shared is not None):
                    yield check
                return
            release = ""
        yield _tls(settings)
        account = "The API key" if settings.vmanage_api_key else f"The account {settings.vmanage_user}"
        yield Check("ok", "Login", f"{account} is accepted by {settings.vmanage_url}.")
        yield _release(release)
        if not settings.vmanage_tenant and await _is_provider(manager):
            fix = "Set VMANAGE_TENANT to the tenant that the bot is to act for."
            yield Check("FAILED", "Tenant", f"This is a provider's account, which sees no tenant's routers. {fix}")
        yield await _right_to_trace(manager)
        async for check in _supporting_reads(manager, settings):
            yield check
        yield await _data_stream(manager)
        async for check in check_nwpi(manager):
            yield check
    finally:
        await session.close()


def _told(error: ManagerError) -> str:
    """The bot's own words, without the advice to ask again or to run the command that is running."""
    said = failure_text(error, Words("en"))
    return re.sub(r'; "wansleuth doctor" checks the rest|, then ask again| Run "wansleuth doctor".*', "", said)


def _no_way_in(settings: Settings, error: ManagerError, *, remembered: bool) -> Iterator[Check]:
    if error.trouble == "tls":
        by_name = " VMANAGE_URL must use a name that the certificate lists." * ("mismatch" in error.detail)
        yield Check("FAILED", "TLS", _told(error) + by_name)
    elif error.trouble == "unreachable":
        yield Check("FAILED", "Manager", _told(error))
    else:
        untried = error.trouble == "login_refused" and error.wait < LOCKOUT_SECONDS
        yield Check("skipped", "TLS", "The Manager was not called.") if untried else _tls(settings)
        error.wait *= remembered
        careful = "" if remembered else " Five wrong logins lock the account."
        elsewhere = " Check that VMANAGE_URL is the Manager's own address." * (error.trouble == "malformed")
        yield Check("FAILED", "Login", _told(error) + (careful if error.trouble == "login_refused" else elsewhere))
    yield Check("skipped", "Manager", "Its release, rights, Data Stream and NWPI reads need a login.")


def _tls(settings: Settings) -> Check:
    if not settings.vmanage_verify_tls and not settings.vmanage_url.startswith("http:"):
        risk = "Verification is off, so anyone on the path can pose as the Manager and take the credentials."
        return Check("warning", "TLS", f"{risk} Set VMANAGE_CA_BUNDLE, and unset VMANAGE_VERIFY_TLS.")
    if not settings.vmanage_url.startswith("https:"):
        return Check("skipped", "TLS", "VMANAGE_URL is a loopback address without https.")
    trusted = settings.vmanage_ca_bundle or "the public CAs"
    return Check("ok", "TLS", f"The certificate is verified against {trusted}.")


def _release(release: str) -> Check:
    found = re.match(r"(\d{1,3})\.(\d{1,3})", release)
    if not found:
        return Check("warning", "Release", "The Manager does not say. Check that it runs 20.12 or later.")
    number = int(found[1]), int(found[2])
    if number < _FIRST_NWPI:
        return Check("FAILED", "Release", f"{release} has no NWPI. Upgrade the Manager to 20.12 or later.")
    if number < _OLDEST_KNOWN:
        return Check("warning", "Release", f"{release} is older than 20.12, whose replies wansleuth was written for.")
    return Check("ok", "Release", release)


async def _is_provider(manager: Manager) -> bool:
    try:
        return await manager.acts_as_provider()
    except ManagerError:
        return False


async def _right_to_trace(manager: Manager) -> Check:
    try:
        allowed = await manager.can_trace()
    except ManagerError:
        allowed = None
    fix = "user group has write on Device Monitoring."
    if allowed is None:
        return Check("warning", "Rights", f"Only a trace can show whether the account may trace. Check that its {fix}")
    if not allowed:
        return Check("FAILED", "Rights", f"The account is read-only and cannot start a trace. See that its {fix}")
    return Check("ok", "Rights", "The account may start traces.")


async def _supporting_reads(manager: Manager, settings: Settings) -> AsyncIterator[Check]:
    try:
        inventory = await manager.inventory()
    except ManagerError as error:
        yield Check("FAILED", "Inventory", _told(error))
        return
    edges = list(inventory.edges.values())
    usable = [edge for edge in edges if edge.reachable and edge.ios_xe and (edge.release or _FIRST_EDGE) >= _FIRST_EDGE]
    counted = f"{len(usable)} of {len(edges)} edges can be traced."
    if not usable:
        yield Check("FAILED", "Inventory", f"{counted} NWPI needs a reachable edge on IOS XE 17.4 or later.")
        return
    yield Check("ok", "Inventory", counted)
    answered = []
    for what, feature, read in _READS:
        try:
            await read(manager, usable[0])
            answered.append(what)
        except ManagerError as error:
            if error.trouble == "forbidden":
                fix = f"Give its user group read on {feature}."
                yield Check("FAILED", "Rights", f"The account may not read the {what} ({error}). {fix}")
            else:
                fix = f"Diagnoses will do without. Check {usable[0].name} in the Manager."
                yield Check("warning", "Other reads", f"The {what} cannot be read ({error}). {fix}")
    if answered:
        yield Check("ok", "Other reads", f"Tried on {usable[0].name}: {', '.join(answered)}.")
    async for check in check_status_reads(manager, usable[0], inventory):
        yield check
    async for check in check_circuit_rows(settings.wansleuth_circuits_file, manager, inventory):
        yield check


async def _data_stream(manager: Manager) -> Check:
    fix = "Check that it is enabled under Administration > Settings > Data Stream."
    try:
        enabled = await manager.data_stream()
    except ManagerError as error:
        return Check("warning", "Data Stream", f"The setting cannot be read ({error}). {fix}")
    if enabled is None:
        return Check("warning", "Data Stream", f"The Manager does not say whether it is on. {fix}")
    if not enabled:
        return Check("FAILED", "Data Stream", _told(ManagerError("data_stream_off")))
    return Check("ok", "Data Stream", "It is on.")
