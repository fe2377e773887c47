"""Small fabrics for questions about status and history, and the quickest way to ask them."""

import json

from starlette.responses import JSONResponse

from wansleuth.lab.scenario import load_scenario
from wansleuth.report.facts.wording import worded
from wansleuth.report.markdown import plain
from wansleuth.report.wording import Words

DC = "Munich_DC100-1"


def _edge(site, name, number=1):
    lan = {"vpn": 10, "address": f"172.16.{site}.{number}/24"}
    return {"site": site, "site_name": name, "system_ip": f"10.255.{number}.{site}", "lans": {"GigabitEthernet2": lan}}


_BRANCHES = {"Porto-1": _edge(20, "Porto"), "Lyon-1": _edge(30, "Lyon"), "Lyon-2": _edge(30, "Lyon", 2)}
MESH = load_scenario("healthy").changed({"edges": _BRANCHES | {"Oslo-1": _edge(40, "Oslo")}})
STAR = MESH.changed({"edges": {name: {"hub": DC} for name in MESH.edges if name != DC}})


def episodes(*each):
    """On Porto's mpls for the last hour, unless an episode says otherwise."""
    usual = {"edge": "Porto-1", "color": "mpls", "minutes_ago": 60}
    return {"episodes": {str(number): usual | episode for number, episode in enumerate(each)}}


def told(fact, language="en"):
    return plain(worded(fact, Words(language)))


def blamed(fact):
    return [(one.kind, one.device, one.color, one.side) for one in fact.problems if one.trouble]


def rewriting(lab, change, **envelope):
    """An override that answers as the lab would, with its rows passed through `change` and these keys added."""

    async def override(request):
        response = lab._answer(request, request.scope["path"], await request.body())
        if response.status_code != 200:
            return response
        reply = json.loads(response.body)
        key = "devices" if "devices" in reply else "data"
        return JSONResponse(reply | {key: change(reply[key])} | envelope)

    return override
