"""Settings that point the product at the lab, and at nothing of the user's but their model and texts."""

from pathlib import Path
from typing import Any

from pydantic import SecretStr

from wansleuth.lab.scenario import Scenario
from wansleuth.settings import Settings

_KEPT = (
    *("openai_api_key", "openai_base_url", "openai_model", "wansleuth_model_timeout"),
    *("wansleuth_prompts_dir", "wansleuth_runbooks_dir", "wansleuth_timezone"),
)


def lab_settings(own: Settings, url: str, scenario: Scenario, folder: Path, **others: Any) -> Settings:
    """Built without the environment, so that a demo can never reach a real Manager, Webex, DNS or database."""
    kept: dict[str, Any] = {name: getattr(own, name) for name in _KEPT}
    kept |= {"vmanage_user": scenario.user, "vmanage_pass": SecretStr(scenario.password)}
    kept |= {"wansleuth_dns_servers": ("off",)}
    return Settings.model_construct(**kept | others, vmanage_url=url, wansleuth_data_dir=folder)
