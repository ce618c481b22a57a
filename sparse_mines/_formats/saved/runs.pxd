cimport cython

from sparse_mines._game.position cimport Position
from sparse_mines._kernel.cell_set cimport CellSet
from sparse_mines._kernel.column cimport Column
from sparse_mines._kernel.points cimport cells as flat_cells
from sparse_mines._kernel.spans cimport i64
from sparse_mines._kernel.tree cimport Tree
from sparse_mines._game.revealed cimport RevealedCells

ctypedef const i64[:] field


@cython.locals(
    revealed=RevealedCells, flags=CellSet, pending=Tree, kinds=field, sizes=field, flagged=field,
    rows=field, cols=field, flat=flat_cells, end=i64, opened=i64, flag=i64, unflag=i64,
    unflag_many=i64, number=i64, kind=i64, begin=i64, buried=Column, i=i64, row=i64, col=i64)
cpdef replay_run(Position position, table, cells)

cdef void _put_flag(Position position, i64 row, i64 col, bint present, Column buried)
