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
    name = f"wansleuth {resource}"
    # Sorted, so that replicas that start together agree on which duplicate to keep.
    ours = sorted(
        (hook for hook in existing if (hook.name, hook.resource, hook.event) == (name, resource, "created")),
        key=lambda hook: hook.id,
    )
    if not ours:
        await transport.call(
            lambda api: api.webhooks.create(name, url, resource, "created", secret=secret), creates=True
        )
        return [f"created the {resource} webhook"]
    kept, *duplicates = ours
    check_ids(*(hook.id for hook in ours))
    # Sent even when nothing looks wrong, because the secret may have changed and cannot be relied on to read back.
    await transport.call(lambda api: api.webhooks.update(kept.id, name, url, secret=secret, status="active"))
    changes = [] if kept.active else [f"revived the {resource} webhook"]
    if kept.url != url:
        changes.append(f"updated the {resource} webhook")
    for hook in duplicates:
        await _delete_webhook(transport, hook.id)
        changes.append(f"removed a duplicate {resource} webhook")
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
