cimport cython

from sparse_mines._kernel.cell_set cimport CellSet
from sparse_mines._kernel.spans cimport i64
from sparse_mines._kernel.tree cimport Tree
from sparse_mines._mines.hash_set cimport MineSet
from sparse_mines._game.revealed cimport RevealedCells


@cython.final
cdef class Position:
    cdef readonly object field, bounds, area
    cdef object top, left, bottom, right
    cdef readonly MineSet mines
    cdef readonly RevealedCells revealed
    cdef readonly CellSet flags
    cdef public Tree pending
    cdef public i64 flag_count

    @cython.locals(twin=Position)
    cpdef Position copy(self)

    cpdef bint is_wall(self, i64 row, i64 col)
