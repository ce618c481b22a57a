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
