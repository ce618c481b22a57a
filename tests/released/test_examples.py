"""The examples that each release showed its users still run.

Each folder is named after the commit of a release. Never rewrite its files.
"""

import doctest
from pathlib import Path

import numpy as np
import pytest

from ..test_docstrings import PUBLIC

FOLDER = Path(__file__).parent
CHANGELOG = FOLDER.parent.parent / "CHANGELOG.md"

# Examples that are now refused, each with its upgrade step and the changelog's words for that.
UPGRADES = {'["MEMEM", "1211E"]': ('["MEMEM", "1212E"]', "a digit must count its mines")}


@pytest.mark.heavy
@pytest.mark.parametrize(
    "page", sorted(FOLDER.glob("*/*.txt")), ids=lambda page: f"{page.parent.name}-{page.stem}"
)
def test_the_examples_of_a_released_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text()
    for old, (new, step) in UPGRADES.items():
        assert step in CHANGELOG.read_text()
        text = text.replace(old, new)
    names = PUBLIC | {"np": np, "Path": Path} if page.stem == "reference" else {}
    examples = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    failed, attempted = runner.run(examples)
    assert attempted and not failed
