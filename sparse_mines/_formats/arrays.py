"""Mines as NumPy and the libraries of tables save them: `.npy` and Parquet."""

import io
import math
import re
from tokenize import TokenError
from typing import Any

import numpy as np

from .._base.errors import FormatError
from .._base.extras import require
from .._base.geometry import Rect
from .._game import setup
from .._game.position import Position
from .._sets.given import as_points
from .text.mine_list import NEEDS_SIZE, coordinate_columns

NPY_MAGIC, PARQUET_MAGIC = b"\x93NUMPY", b"PAR1"
# It ends the `.npy` files that we write, after the array, where NumPy does not look.
NPY_MARK = b"\nwritten by sparse_mines\n"


def read_npy(data: bytes, size: Rect | None) -> Position:
    try:
        _check_length(data)
        array = np.load(io.BytesIO(data), allow_pickle=False)
    except (ValueError, TypeError, LookupError, SyntaxError, TokenError, OverflowError) as error:
        raise FormatError(f"the .npy file cannot be read: {error}") from None
    pairs = array.dtype.kind in "iuf" and array.shape[1:] == (2,)
    # Without a size, two columns are a mask, unless their values show that they are coordinates.
    if not size and (array.dtype.names or (pairs and array.max(initial=0) > 1)):
        raise FormatError(NEEDS_SIZE)
    if size and array.dtype.names:
        return _from_table(array, list(array.dtype.names), size)
    try:
        if size and (pairs or array.shape == (0,)):
            return Position(setup.listed(size, _whole(array)))
        if array.dtype.kind in "iuf" and len(marks := np.unique(array[array != 0])) > 1:
            advice = f"if {marks[-1]} marks a mine, pass `array == {marks[-1]}` to Board.from_mask"
            raise FormatError(f"a grid of numbers does not say which are mines; {advice}")
        return Position(setup.from_mask(array))
    except TypeError as error:  # the fault of the file, not of the call
        raise FormatError(str(error)) from None


def _check_length(data: bytes) -> None:
    """NumPy makes room for all that a header promises, and ignores whatever follows the array."""
    file, npy = io.BytesIO(data), np.lib.format
    is_short = npy.read_magic(file) == (1, 0)
    shape, _, dtype = (npy.read_array_header_1_0 if is_short else npy.read_array_header_2_0)(file)
    promised, held = (
        math.prod(shape) * dtype.itemsize,
        len(data.removesuffix(NPY_MARK)) - file.tell(),
    )
    if promised != held and not dtype.hasobject:
        cause = "it is cut off" if held < promised else "if it has several arrays, join them first"
        raise ValueError(f"its header promises {promised:,} bytes, but {held:,} follow; {cause}")


def read_parquet(data: bytes, size: Rect | None) -> Position:
    arrow = require("pyarrow", "parquet", "reading Parquet")
    parquet = require("pyarrow.parquet", "parquet", "reading Parquet")
    if not size:
        raise FormatError(NEEDS_SIZE)
    # Arrow would read the first one's pages by the last one's index.
    if re.search(rb"PAR1\s*PAR1", data):
        raise FormatError("several Parquet files were joined end to end; join their tables instead")
    try:
        file = parquet.ParquetFile(arrow.BufferReader(data), page_checksum_verification=True)
        table = file.read()
        names = table.column_names
    except (arrow.ArrowException, OSError, ValueError) as error:
        raise FormatError(f"the Parquet file cannot be read: {error}") from None
    if table.num_rows != (promised := file.metadata.num_rows):
        raise FormatError(
            f"the Parquet file promises {promised:,} rows, but has {table.num_rows:,}"
        )
    return _from_table(table, names, size)


def _from_table(table: Any, names: list[str], size: Rect) -> Position:
    if not (pairs := coordinate_columns(names)):
        wanted = "`row` and `col`, or `x` and `y`"
        raise FormatError(f"the table needs columns {wanted}, not {names[:12]}")
    try:
        columns = [
            {"row": _whole(table[names[row]]), "col": _whole(table[names[col]])}
            for row, col in pairs
        ]
        mines, *others = [as_points(pair, "mine", size) for pair in columns]
    except TypeError as error:  # the fault of the file, not of the call
        raise FormatError(str(error)) from None
    if others and not np.array_equal(mines, others[0]):
        raise FormatError("row and col disagree with y and x; drop one pair")
    return Position(setup.listed(size, mines))


def _whole(numbers: Any) -> Any:
    """Floats as integers, if all are whole and too small to have been rounded."""
    array = np.asarray(numbers)
    if array.dtype.kind != "f":
        return numbers
    is_exact = (np.trunc(array) == array) & (abs(array) < 2 ** (np.finfo(array.dtype).nmant + 1))
    return array.astype(np.int64) if is_exact.all() else numbers
