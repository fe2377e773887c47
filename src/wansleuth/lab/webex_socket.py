"""The simulated Webex's catalogue, devices and websocket, as the clients that others wrote expect them."""

import asyncio
import contextlib
import json
import time
import uuid
from dataclasses import dataclass, field

from starlette.responses import Response
from starlette.websockets import WebSocket, WebSocketDisconnect

from wansleuth.lab.webex_api import Json, WebexApi
from wansleuth.lab.webex_limits import Refusal
from wansleuth.lab.webex_rooms import Delivery, uuid_of

_VERBS = {"messages": "post", "attachmentActions": "cardAction", "memberships": "add"}
_REPLACED, _UNAUTHORIZED = 4000, 4401


@dataclass
class _Device:
    wire: Json
    unacknowledged: dict[str, Json] = field(default_factory=dict)
    socket: WebSocket | None = None


class SimulatedSocket:
    """A device keeps each event until it is acknowledged, and sends what it keeps on every new connection.

    `connections` counts those that were authorized. While `mute` is set, pings go unanswered.
    """

    def __init__(self, api: WebexApi, token: str) -> None:
        self._api, self._bearer = api, f"Bearer {token}"
        self.devices: dict[str, _Device] = {}
        self.connections, self.mute = 0, False
        self._root = ""
        # Cisco's own client acknowledges by the frame's id, and webex_bot by the REST id of what the frame announced.
        self._frame_ids: dict[str, str] = {}

    @property
    def connected(self) -> bool:
        return any(device.socket for device in self.devices.values())

    @property
    def unacknowledged(self) -> int:
        return sum(len(device.unacknowledged) for device in self.devices.values())

    async def push(self, delivery: Delivery) -> None:
        """Announce an event. Pushing it again replays it, in a frame with a new id."""
        envelope = json.loads(delivery.body)
        data, verb = envelope["data"], "leave" if envelope["event"] == "deleted" else _VERBS[envelope["resource"]]
        room, direct = uuid_of(data["roomId"]), self._api.room_types.get(data["roomId"]) == "direct"
        activity = {
            "id": uuid_of(data["id"]),
            "objectType": "activity",
            "verb": verb,
            "actor": _person(envelope["actorId"]),
            # What a message says comes encrypted, so a bot must fetch it.
            "object": _person(data["personId"])
            if verb in ("add", "leave")
            else {"displayName": "eyJhbGciOiJkaXIifQ..bGFi"},
            "target": {
                "id": room,
                "objectType": "conversation",
                "url": f"{self._root}/conversation/api/v1/conversations/{room}",
                "tags": ["ONE_ON_ONE"] if direct else [],
            },
            "published": data["created"],
        }
        if parent := self._api.messages.get(data["id"], {}).get("parentId"):
            activity["parent"] = {"id": uuid_of(parent), "type": "reply"}
        frame = _frame(eventType="conversation.activity", activity=activity)
        self._frame_ids[data["id"]] = frame["id"]
        await self.push_frame(frame)

    async def push_frame(self, frame: Json) -> None:
        for device in list(self.devices.values()):
            device.unacknowledged[frame["id"]] = frame
            await _send(device.socket, frame)

    async def drop(self, code: int = 1001) -> None:
        for device in list(self.devices.values()):
            await _close(device, code)

    def answer(self, method: str, path: str, fields: Json, root: str) -> Json | None:
        """As `WebexApi.answer`, for what lies outside `/v1`. `root` is the address at which we were called."""
        self._root = root
        match method, path.removeprefix("/").split("/"):
            case "GET", ["u2c", "api", "v1", "catalog"] if fields.get("format") == "hostmap":
                return {"serviceLinks": {name: f"{root}/{name}/api/v1" for name in ("wdm", "conversation")}}
            case "GET", ["wdm", "api", "v1", "devices"]:
                return {"devices": [device.wire for device in self.devices.values()]}
            case "POST", ["wdm", "api", "v1", "devices"]:
                if not (fields.get("name") and fields.get("deviceType")):
                    raise Refusal(400, "A device needs a name and a deviceType.")
                id = str(uuid.uuid4())
                socket_url = f"{root.replace('http', 'ws', 1)}/v1/apps/wx2/registrations/{id}/messages"
                self.devices[id] = _Device(fields | {"url": f"{root}{path}/{id}", "webSocketUrl": socket_url})
                return self.devices[id].wire
            case "DELETE", ["wdm", "api", "v1", "devices", id] if id in self.devices:
                del self.devices[id]
                return None
            case "GET", ["conversation", "api", "v1", *folder, id]:
                held = {"messages": self._api.messages, "attachment/actions": self._api.clicks}
                for full_id in held.get("/".join(folder), ()):
                    if uuid_of(full_id) == id:
                        return {"id": full_id}
        raise Refusal(404, "The requested resource could not be found.")

    async def serve(self, socket: WebSocket) -> None:
        device = self.devices.get(socket.path_params["device"])
        if device is None:
            await socket.send_denial_response(Response(status_code=404))
            return
        await socket.accept()
        try:
            hello = await socket.receive_json()
            if (hello.get("type"), hello.get("data")) != ("authorization", {"token": self._bearer}):
                await socket.close(_UNAUTHORIZED)
                return
            await _close(device, _REPLACED)
            device.socket = socket
            self.connections += 1
            for frame in [_frame(eventType="mercury.buffer_state"), *device.unacknowledged.values()]:
                await _send(socket, frame)
            while device.socket is socket:
                frame = await socket.receive_json()
                if frame.get("type") == "ack":
                    id = str(frame.get("messageId"))
                    device.unacknowledged.pop(self._frame_ids.get(id, id), None)
                elif frame.get("type") == "ping" and not self.mute:
                    await _send(socket, _frame(eventType="mercury.pong") | {"type": "pong", "id": frame.get("id")})
        except (WebSocketDisconnect, ValueError, RuntimeError):
            pass
        finally:
            if device.socket is socket:
                device.socket = None


def _person(id: str) -> Json:
    return {"id": uuid_of(id), "entryUUID": uuid_of(id), "objectType": "person", "type": "PERSON"}


def _frame(**data: object) -> Json:
    return {"id": str(uuid.uuid4()), "data": data, "timestamp": int(time.time() * 1000)}


async def _send(socket: WebSocket | None, frame: Json) -> None:
    """Frames are binary unless the client asked for text. One that is lost is sent again on the next connection."""
    if socket:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            text = socket.query_params.get("outboundWireFormat") == "text"
            await socket.send_json(frame, "text" if text else "binary")


async def _close(device: _Device, code: int) -> None:
    socket, device.socket = device.socket, None
    if socket:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            await asyncio.wait_for(socket.close(code), 1)
