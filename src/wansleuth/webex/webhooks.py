"""The bot's webhooks, as they are registered with Webex."""

from dataclasses import dataclass
from typing import Any

from wansleuth.webex.errors import WebexError
from wansleuth.webex.events import RESOURCES
from wansleuth.webex.ids import check_ids
from wansleuth.webex.transport import Transport


@dataclass(frozen=True)
class Webhook:
    id: str
    name: str
    url: str
    resource: str
    event: str
    active: bool

    def hears(self, resource: str) -> bool:
        """The resource `all` leaves out the presses of buttons."""
        covered = self.resource == resource or (self.resource == "all" and resource != "attachmentActions")
        return covered and self.event in ("created", "all")


async def list_webhooks(transport: Transport) -> list[Webhook]:
    return await transport.call(lambda api: [_webhook(item) for item in api.webhooks.list()])


async def ensure_webhooks(transport: Transport, url: str, secret: str) -> list[str]:
    """Leave one active webhook of ours for each resource. Returns what changed: nothing, if all was in order."""
    existing = await list_webhooks(transport)
    changes: list[str] = []
    for resource in RESOURCES:
        changes += await _ensure_webhook(transport, resource, existing, url, secret)
    return changes


async def _ensure_webhook(
    transport: Transport, resource: str, existing: list[Webhook], url: str, secret: str
) -> list[str]:
    # The end of a membership tells that the bot has left a room.
    name, event = f"wansleuth {resource}", "all" if resource == "memberships" else "created"
    # Sorted, so that replicas that start together agree on which duplicate to keep. A webhook's event cannot change.
    ours = sorted(
        (
            hook
            for hook in existing
            if (hook.name, hook.resource) == (name, resource) and hook.event in (event, "created")
        ),
        key=lambda hook: (hook.event != event, hook.id),
    )
    check_ids(*(hook.id for hook in ours))
    if ours and ours[0].event == event:
        kept, *duplicates = ours
        changes = await _refresh_webhook(transport, kept, url, secret)
    else:
        await transport.call(lambda api: api.webhooks.create(name, url, resource, event, secret=secret), creates=True)
        duplicates, changes = ours, [f"created the {resource} webhook"]
    for hook in duplicates:
        await _delete_webhook(transport, hook.id)
        changes.append(f"removed a duplicate {resource} webhook")
    return changes


async def _refresh_webhook(transport: Transport, hook: Webhook, url: str, secret: str) -> list[str]:
    """It is sent even when nothing looks wrong, because the secret may have changed and cannot be read back."""
    await transport.call(lambda api: api.webhooks.update(hook.id, hook.name, url, secret=secret, status="active"))
    changes = [] if hook.active else [f"revived the {hook.resource} webhook"]
    if hook.url != url:
        changes.append(f"updated the {hook.resource} webhook")
    return changes


async def _delete_webhook(transport: Transport, id: str) -> None:
    try:
        await transport.call(lambda api: api.webhooks.delete(id))
    except WebexError as error:
        # Another replica got there first.
        if error.status != 404:
            raise


def _webhook(data: dict[str, Any]) -> Webhook:
    name, url, resource, event = (data.get(key) or "" for key in ("name", "targetUrl", "resource", "event"))
    return Webhook(data["id"], name, url, resource, event, active=data.get("status", "active") == "active")
