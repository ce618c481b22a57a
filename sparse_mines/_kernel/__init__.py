"""The inner loops: plain Python that Cython compiles, with C types in the .pxd beside each file.

The kernel trusts its callers and checks no index. Its modules share C structures, so either all
of them run compiled or none does. SPARSE_MINES_PURE=1 forces the source.
"""

import os
import sys
import warnings
from importlib.machinery import EXTENSION_SUFFIXES, FileFinder, SourceFileLoader


def _extensions_are_usable(folder: str) -> bool:
    def changed(name: str) -> float:
        return os.stat(os.path.join(folder, name)).st_mtime

    names = os.listdir(folder)
    modules = [name.removesuffix(".pxd") for name in names if name.endswith(".pxd")]
    if not all(any(module + end in names for end in EXTENSION_SUFFIXES) for module in modules):
        return False
    if not os.path.exists(os.path.join(folder, "..", "..", "setup.py")):
        return True  # installed, where file times mean nothing
    edited = max(changed(module + end) for module in modules for end in (".py", ".pxd"))
    if edited > max(changed(name) for name in names if name.endswith(tuple(EXTENSION_SUFFIXES))):
        warnings.warn("the kernel is older than its source: run `make build`", stacklevel=2)
        return False
    return True


COMPILED: bool = os.environ.get("SPARSE_MINES_PURE") != "1" and _extensions_are_usable(__path__[0])

if not COMPILED:
    sys.path_importer_cache[__path__[0]] = FileFinder(__path__[0], (SourceFileLoader, [".py"]))
