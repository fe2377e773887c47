"""Puts the graph and its agents together."""

import logging
import os
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from langsmith.run_trees import get_cached_client
from langsmith.utils import tracing_is_enabled

from wansleuth.agents.assistant import Assistant
from wansleuth.agents.model import Model, ModelAccess
from wansleuth.agents.prompts import load_prompts
from wansleuth.agents.sites import Sites
from wansleuth.agents.visit import Desk
from wansleuth.cli.parts import Parts, data_file
from wansleuth.runbooks.library import Library
from wansleuth.settings import Settings
from wansleuth.store.checkpoints import postgres_checkpoints, sqlite_checkpoints

log = logging.getLogger(__name__)

_FLUSH_SECONDS = 3


def model_of(settings: Settings, on_error: Callable[[str], None] | None = None) -> Model | None:
    key = settings.openai_api_key.get_secret_value()
    if not (key or settings.openai_base_url):
        return None
    # A local server wants no key, but the client does.
    url = settings.openai_base_url or "https://api.openai.com/v1"
    return Model(
        ModelAccess(settings.openai_model or "gpt-4o-mini", key or "none", url, settings.wansleuth_model_timeout),
        on_error,
    )


@asynccontextmanager
async def open_assistant(parts: Parts, library: Library | None = None) -> AsyncIterator[Assistant]:
    settings = parts.settings
    desk = Desk(
        investigator=parts.investigator,
        sites=Sites(parts.investigator.locator),
        library=library or Library(settings.wansleuth_runbooks_dir),
        prompts=load_prompts(settings.wansleuth_prompts_dir),
        model=model_of(settings, parts.metrics.errors_of("model")),
        confirm_sites=frozenset(settings.wansleuth_confirm_sites),
        approval_seconds=settings.wansleuth_approval_minutes * 60,
    )
    for warning in desk.library.warnings:
        log.warning("%s", warning)
    url = settings.database_url.get_secret_value()
    async with (
        postgres_checkpoints(url) if url else sqlite_checkpoints(data_file(settings, "checkpoints.sqlite")) as saver
    ):
        yield Assistant(desk, saver, parts.redact)


def leave_langsmith(exit_code: int) -> None:
    """Ends the process after a short wait for unsent runs. LangSmith's own thread would wait minutes for its server."""
    if not tracing_is_enabled():
        return
    flushing = threading.Thread(target=get_cached_client().flush, daemon=True)
    flushing.start()
    flushing.join(_FLUSH_SECONDS)
    sys.stdout.flush()
    os._exit(exit_code)
