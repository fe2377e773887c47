"""`wansleuth lab`: the simulated Manager and Webex, served until interrupted."""

import asyncio
import shlex

from wansleuth.lab.manager import SimulatedManager
from wansleuth.lab.scenario import Scenario
from wansleuth.lab.server import serving
from wansleuth.lab.webex import SimulatedWebex


async def serve_lab(scenario: Scenario, host: str, port: int) -> None:
    webex = SimulatedWebex()
    async with (
        serving(SimulatedManager(scenario).app, host, port) as manager_url,
        serving(webex.app, host) as webex_url,
    ):
        settings = {
            "VMANAGE_URL": manager_url,
            "VMANAGE_USER": scenario.user,
            "VMANAGE_PASS": scenario.password,
            "WEBEX_BASE_URL": f"{webex_url}/v1",
            "WEBEX_TEAMS_ACCESS_TOKEN": webex.token,
        }
        print(f"# A simulated network. {scenario.description}\n# In another terminal:")
        print("\n".join(f"export {name}={shlex.quote(value)}" for name, value in settings.items()))
        print(f"wansleuth ask {shlex.quote(scenario.question)}", flush=True)
        await asyncio.Event().wait()
