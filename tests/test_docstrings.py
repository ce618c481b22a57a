"""Runs the examples in the package's docstrings, which pytest cannot collect once compiled."""

import doctest
import importlib
import pkgutil

import sparse_mines


def test_the_examples_are_true():
    found = pkgutil.walk_packages(sparse_mines.__path__, "sparse_mines.")
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    results = [
        doctest.testmod(
            importlib.import_module(m.name), extraglobs=vars(sparse_mines), optionflags=flags
        )
        for m in found
    ]
    assert sum(result.attempted for result in results) > 20
    assert not any(result.failed for result in results)
