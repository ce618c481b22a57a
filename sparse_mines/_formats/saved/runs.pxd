cimport cython

from sparse_mines._kernel.cell_set cimport CellSet
from sparse_mines._kernel.points cimport cells as flat_cells
from sparse_mines._kernel.spans cimport i64
from sparse_mines._kernel.tree cimport Tree
from sparse_mines._revealed.store cimport RevealedCells

ctypedef const i64[:, :] records


@cython.locals(
    revealed=RevealedCells, flags=CellSet, pending=Tree, record=records, flat=flat_cells, cell=i64,
    flagged=i64, flag=i64, unflag=i64, number=i64, kind=i64, row=i64, col=i64, lifted=bint, _=i64)
cpdef replay_run(position, table, cells)
