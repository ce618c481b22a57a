"""Prints what the package and one of its extras need, so that make installs it with no rebuild.

With --oldest, each is pinned to the oldest version that pyproject.toml allows.
"""

import re
import sys
import tomllib
from pathlib import Path


def expand(requirements, extras):
    for requirement in requirements:
        if own := re.fullmatch(r"sparse-mines\[(.*)\]", requirement):
            for name in own[1].split(","):
                yield from expand(extras[name], extras)
        else:
            yield requirement


if __name__ == "__main__":
    project = tomllib.loads(Path("pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    for line in expand(project["dependencies"] + extras[sys.argv[-1]], extras):
        print(line.replace(">=", "==") if "--oldest" in sys.argv else line)
