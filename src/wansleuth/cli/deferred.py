"""Spares a short command the parts of its libraries that it does not use."""

import sys
from importlib.util import find_spec, module_from_spec
from typing import Any

# LangGraph imports one small module of each of these, and their `__init__` then loads hundreds more.
_SELDOM_USED = ("langsmith.types", "langgraph_sdk")


def defer_unused_imports() -> None:
    for package in _SELDOM_USED:
        _defer(package)
    # httpx loads its own command line, with a syntax highlighter, unless that import fails.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]


def _defer(package: str) -> None:
    """Its modules can be imported as ever, but its `__init__` runs only when one of its own names is asked for."""
    spec = None if package in sys.modules else find_spec(package)
    if spec is None or spec.loader is None:
        return
    module, loader = module_from_spec(spec), spec.loader

    def load(name: str) -> Any:
        del vars(module)["__getattr__"]
        loader.exec_module(module)
        return getattr(module, name)

    vars(module)["__getattr__"] = load
    sys.modules[package] = module
