cimport cython

from sparse_mines._kernel.cell_set cimport CellSet
from sparse_mines._kernel.spans cimport i64
from sparse_mines._mines.hash_set cimport MineSet
from sparse_mines._game.revealed cimport RevealedCells

cdef int HEAD_START, CELLS_PER_DIGIT, BLANK


@cython.locals(
    top=i64, left=i64, height=i64, width=i64, opened=dict, blanks=list, row=i64, col=i64, r=i64,
    c=i64, cell=object, code=int)
cpdef dict bfs(list clicks, MineSet mines, RevealedCells revealed, CellSet flags, bounds, limit)

cdef bint looks_large(i64 cells, i64 blanks)
