"""The mark in our own pictures and rasters, which says that a later output may replace them."""

from pathlib import Path

from .._base.files import start_of

MARK = "sparse_mines"


def is_our_picture(path: Path) -> bool:
    return f"tEXtSoftware\0{MARK}".encode() in start_of(path)
