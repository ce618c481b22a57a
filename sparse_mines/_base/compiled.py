"""Decides whether the modules that have a .pxd beside them run compiled or as source.

They share C structures, so it must be all of them or none, and this must run before any is
imported. SPARSE_MINES_PURE=1 forces the source.
"""

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES, FileFinder, SourceFileLoader

_FOLDERS = {folder: names for folder, _, names in os.walk(sys.modules["sparse_mines"].__path__[0])}

_MODULES = [
    os.path.join(folder, name.removesuffix(".pxd"))
    for folder, names in _FOLDERS.items()
    for name in names
    if name.endswith(".pxd")
]
_MODULES.append(os.path.join(os.path.dirname(__file__), "cython_support"))  # see setup.py

COMPILED: bool = os.environ.get("SPARSE_MINES_PURE") != "1" and all(
    any(os.path.exists(module + suffix) for suffix in EXTENSION_SUFFIXES) for module in _MODULES
)

if not COMPILED:
    for _folder in _FOLDERS:
        sys.path_importer_cache[_folder] = FileFinder(_folder, (SourceFileLoader, [".py"]))
