"""A bare client for the simulated Manager, so that the lab is tested without the product's own."""

from contextlib import asynccontextmanager

import httpx

from wansleuth.lab.manager import SimulatedManager
from wansleuth.lab.scenario import load_scenario

NWPI = "/dataservice/stream/device/nwpi/"
BRANCH, DC = "10.255.0.10", "10.255.0.100"
OPTIONS = dict.fromkeys(("art-vis", "app-vis", "qos-mon", "dia-vis"), "true")


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


class Session:
    def __init__(self, manager, http, clock):
        self.manager, self.http, self.clock = manager, http, clock

    async def log_in(self, password=None):
        scenario = self.manager.scenario
        form = {"j_username": scenario.user, "j_password": password or scenario.password}
        reply = await self.http.post("/j_security_check", data=form)
        if not reply.text:
            self.http.headers["X-XSRF-TOKEN"] = (await self.http.get("/dataservice/client/token")).text
        return reply

    async def get(self, path, **params):
        return (await self.http.get(f"/dataservice/{path}", params=params)).json()

    async def start(self, body=None):
        request = {"source-site": "10", "vpn-id": "10", "duration": "5", **OPTIONS, **(body or {})}
        return (await self.http.post(f"{NWPI}trace/start", json=request)).json()

    async def read(self, operation, trace, **params):
        key = {"traceId": trace["trace-id"], "timestamp": trace["entry_time"]}
        return await self.http.get(NWPI + operation, params=key | params)

    async def finished(self, trace):
        return [row["data"] for row in (await self.read("traceFinFlowWithQuery", trace)).json()["data"]]

    async def capture(self, body=None):
        self.trace = await self.start(body)
        self.clock.now += 2
        return await self.finished(self.trace)

    async def features(self, flow):
        """The features of each packet of a flow of the last capture, as (device, {name: detail})."""
        reply = await self.read("flowDetail", self.trace, traceId=flow["device_trace_id"], flowId=flow["flow_id"])
        packets = [record["data"] for record in reply.json() if record["type"] == "feature-of-packet"]
        return [
            (
                data["device_name"],
                {f["feature_name"]: f["feature_detail"] for fia in data["packet"]["packet"].values() for f in fia},
            )
            for data in packets
        ]

    async def history(self):
        return (await self.http.get(f"{NWPI}traceHistory")).json()["data"]


@asynccontextmanager
async def lab(scenario="healthy", **change):
    clock = Clock()
    loaded = load_scenario(scenario) if isinstance(scenario, str) else scenario
    manager = SimulatedManager(loaded.changed(change), clock)
    async with httpx.AsyncClient(transport=httpx.ASGITransport(manager.app), base_url="http://lab.test") as http:
        session = Session(manager, http, clock)
        await session.log_in()
        yield session


def causes(flow):
    """Every drop cause on a flow's hop rows, as (direction, system IP, name)."""
    return {
        (direction, hop[f"{side}_system_ip"], cause["display_name"])
        for direction in ("upstream", "downstream")
        for hop in flow[f"{direction}_hop_list"]
        for side in ("local", "remote")
        for cause in hop.get(f"{side}_drop_causes", ())
    }
