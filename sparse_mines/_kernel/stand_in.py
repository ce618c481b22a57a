"""What the uncompiled kernel needs of `cython`, which is installed only to build."""

from contextlib import nullcontext

nogil = nullcontext()
