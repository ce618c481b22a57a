"""Imports the packages of an optional extra when they are first needed."""

from importlib import import_module
from typing import Any


def require(module: str, extra: str, purpose: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise ImportError(
            f"{purpose} needs the '{extra}' extra: install sparse-mines[{extra}] ({error})",
            name=module,
        ) from error


def progress_bar(extra: str, unit: str) -> Any:
    """A tqdm bar on stderr, with no total yet."""

    class Bar(require("tqdm.auto", extra, "progress").tqdm):  # type: ignore[misc]
        monitor_interval = 0  # its monitor thread would outlive the call

    return Bar(total=0, unit=unit)
