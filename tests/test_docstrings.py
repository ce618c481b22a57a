"""Runs the examples in the package's docstrings, which pytest cannot collect once compiled."""

import doctest
import importlib
import inspect
from pathlib import Path

import numpy as np

import sparse_mines
from sparse_mines import solver, terrain

PUBLIC = {
    name: getattr(module, name)
    for module in (sparse_mines, solver, terrain)
    for name in module.__all__
    if callable(getattr(module, name))
}


def modules_with_source():
    """Yield every module but Cython's own, which has no examples and cannot run uncompiled."""
    package = Path(sparse_mines.__file__).parent
    for source in sorted(package.rglob("*.py")):
        name = ".".join(source.relative_to(package.parent).with_suffix("").parts)
        yield importlib.import_module(name.removesuffix(".__init__"))


def test_the_examples_are_true(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, flags = (
        PUBLIC | {"np": np, "Path": Path},
        doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE,
    )
    results = [
        doctest.testmod(module, extraglobs=names, optionflags=flags)
        for module in modules_with_source()
    ]
    assert sum(result.attempted for result in results) > 100
    assert not any(result.failed for result in results)


def test_every_public_name_and_method_has_an_example():
    methods = {
        f"{name}.{member}": value
        for name, kind in PUBLIC.items()
        for member, value in inspect.getmembers(kind, inspect.isroutine)
        if not member.startswith("_")
        and (getattr(value, "__module__", None) or "").startswith("sparse_mines")
    }
    lacking = {
        name for name, value in (PUBLIC | methods).items() if ">>>" not in (value.__doc__ or "")
    }
    inherited = {"keys", "items", "values", "isdisjoint"}  # as those of any mapping or set
    assert len(methods) > 40
    assert {name for name in lacking if name.rpartition(".")[2] not in inherited} == set()
