"""Compiles each module that has a .pxd beside it.

Everything else about the package is in pyproject.toml.
"""

import multiprocessing
import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("SPARSE_MINES_CHECKED") == "1"
BUILD = "build/with-checks" if CHECKED else "build"  # neither build may reuse the other's files

# Cython's own support code is compiled once, into this module, and not again into each of ours.
SHARED = "sparse_mines._base.cython_support"
# Without symbols and tables for debuggers, the modules are smaller and quicker to build.
FLAGS = {} if os.name == "nt" else {"extra_compile_args": ["-g0"]}
# A shift past the width of its type is right in Python, and silently wrong in C.
if CHECKED and os.name != "nt":
    FLAGS["extra_compile_args"] += [
        "-fsanitize=shift-exponent",
        "-fsanitize-undefined-trap-on-error",
    ]
if sys.platform == "linux":
    FLAGS["extra_compile_args"].append("-fno-asynchronous-unwind-tables")
    FLAGS["extra_link_args"] = ["-s", "-Wl,-z,noseparate-code"]

Path(BUILD).mkdir(parents=True, exist_ok=True)
extensions = cythonize(
    [
        Extension(SHARED, [f"{BUILD}/cython_support.c"], **FLAGS),
        *(
            Extension(
                ".".join(types.with_suffix("").parts),
                [types.with_suffix(".py").as_posix()],
                **FLAGS,
            )
            for types in sorted(Path("sparse_mines").rglob("*.pxd"))
        ),
    ],
    shared_utility_qualified_name=SHARED,
    # Workers that are not forked would import this file, and so start the whole build again.
    nthreads=os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0,
    build_dir=f"{BUILD}/c",
    compiler_directives={
        "language_level": 3,
        "annotation_typing": False,  # the annotations are for mypy; C types are in the .pxd
        "auto_pickle": False,
        "binding": False,  # A module with public functions turns it on, for the sake of `help`.
        "show_performance_hints": not CHECKED,
        "wraparound": False,
        "boundscheck": CHECKED,
        "initializedcheck": CHECKED,
    },
)
for extension in extensions:
    extension.optional = True  # without a C compiler the same source runs uncompiled

setup(ext_modules=extensions, options={"build": {"build_base": BUILD, "parallel": os.cpu_count()}})
