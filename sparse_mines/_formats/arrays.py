"""Mines as NumPy and the libraries of tables save them: `.npy` and Parquet."""

import io
from tokenize import TokenError

import numpy as np

from .._base.errors import FormatError
from .._base.extras import require
from .._base.geometry import Rect
from .._game import setup
from .._game.position import Position
from .._sets.given import as_points
from .text.mine_list import NEEDS_SIZE, coordinate_columns

NPY_MAGIC, PARQUET_MAGIC = b"\x93NUMPY", b"PAR1"


def read_npy(data: bytes, size: Rect | None) -> Position:
    try:
        array = np.load(io.BytesIO(data), allow_pickle=False)
    except (ValueError, SyntaxError, TokenError, OverflowError) as error:
        raise FormatError(f"the .npy file cannot be read: {error}") from None
    pairs = array.dtype.kind in "iuf" and array.shape[1:] == (2,)
    # Without a size, two columns are a mask, unless their values show that they are coordinates.
    if not size and (array.dtype.names or (pairs and array.max(initial=0) > 1)):
        raise FormatError(NEEDS_SIZE)
    try:
        if size and (pairs or array.dtype.names or array.shape == (0,)):
            return Position(setup.listed(size, array))
        return Position(setup.from_mask(array))
    except TypeError as error:  # the fault of the file, not of the call
        raise FormatError(str(error)) from None


def read_parquet(data: bytes, size: Rect | None) -> Position:
    arrow = require("pyarrow", "parquet", "reading Parquet")
    parquet = require("pyarrow.parquet", "parquet", "reading Parquet")
    if not size:
        raise FormatError(NEEDS_SIZE)
    try:
        table = parquet.ParquetFile(arrow.BufferReader(data)).read()
    except (arrow.ArrowException, OSError) as error:
        raise FormatError(f"the Parquet file cannot be read: {error}") from None
    if not (pairs := coordinate_columns(table.column_names)):
        names = table.column_names[:12]
        raise FormatError(f"the table needs columns `row` and `col`, or `x` and `y`, not {names}")
    try:
        columns = [{"row": table[row], "col": table[col]} for row, col in pairs]
        mines, *others = [as_points(pair, "mine", size) for pair in columns]
    except TypeError as error:  # the fault of the file, not of the call
        raise FormatError(str(error)) from None
    if others and not np.array_equal(mines, others[0]):
        raise FormatError("row and col disagree with y and x; drop one pair")
    return Position(setup.listed(size, mines))
