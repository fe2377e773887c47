"""Puts the graph and its agents together."""

import logging
import os
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langsmith.run_trees import get_cached_client
from langsmith.utils import tracing_is_enabled

from wansleuth.agents.assistant import Assistant
from wansleuth.agents.context import Dependencies
from wansleuth.agents.graph import Graph, build_graph
from wansleuth.agents.model import Model, ModelAccess
from wansleuth.agents.prompts import load_prompts
from wansleuth.cli.parts import Parts, data_file
from wansleuth.names.resolver import NameResolver
from wansleuth.redaction import Redactor
from wansleuth.runbooks.library import Library
from wansleuth.settings import Settings
from wansleuth.store.checkpoints import postgres_checkpoints, sqlite_checkpoints
from wansleuth.toolkit.context import Services
from wansleuth.toolkit.fabric import Fabric

log = logging.getLogger(__name__)

_FLUSH_SECONDS = 3


def model_of(settings: Settings, on_error: Callable[[str], None] | None = None) -> Model | None:
    key = settings.openai_api_key.get_secret_value()
    if not (key or settings.openai_base_url):
        return None
    # A local server wants no key, but the client does.
    access = ModelAccess(
        settings.openai_model, key or "none", settings.openai_base_url, settings.wansleuth_model_timeout
    )
    return Model(access, on_error, Redactor(settings.secrets()))


def library_of(settings: Settings) -> Library:
    return Library(settings.wansleuth_runbooks_dir, settings.wansleuth_data_dir)


def dependencies_of(parts: Parts, library: Library | None = None) -> Dependencies:
    """Raises UnreadableError."""
    settings = parts.settings
    services = Services(
        investigator=parts.investigator,
        fabric=Fabric(parts.investigator.locator),
        library=library or library_of(settings).prepared(),
        zone=settings.zone,
        confirm_sites=frozenset(settings.wansleuth_confirm_sites),
        approval_seconds=settings.wansleuth_approval_minutes * 60,
        resolver=NameResolver.load(settings.wansleuth_names_file, settings.wansleuth_dns_servers),
        schedules=parts.schedules,
    )
    for warning in services.library.warnings:
        log.warning("%s", warning)
    model = model_of(settings, parts.metrics.errors_of("model"))
    return Dependencies(services, load_prompts(settings.wansleuth_prompts_dir), model)


@asynccontextmanager
async def open_assistant(
    parts: Parts, library: Library | None = None, build: Callable[[BaseCheckpointSaver[Any]], Graph] = build_graph
) -> AsyncIterator[Assistant]:
    settings, dependencies = parts.settings, dependencies_of(parts, library)
    url = settings.database_url.get_secret_value()
    async with (
        postgres_checkpoints(url) if url else sqlite_checkpoints(data_file(settings, "checkpoints.sqlite")) as saver
    ):
        yield Assistant(dependencies, saver, parts.redact, build)


def leave_langsmith(exit_code: int) -> None:
    """Ends the process after a short wait for unsent runs. LangSmith's own thread would wait minutes for its server."""
    if not tracing_is_enabled():
        return
    flushing = threading.Thread(target=get_cached_client().flush, daemon=True)
    flushing.start()
    flushing.join(_FLUSH_SECONDS)
    sys.stdout.flush()
    os._exit(exit_code)
