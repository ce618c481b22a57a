cimport cython

from sparse_mines._base.chord cimport Visible
from sparse_mines._kernel.cell_set cimport CellSet
from sparse_mines._kernel.spans cimport i64
from sparse_mines._kernel.tree cimport Tree
from sparse_mines._mines.hash_set cimport MineSet
from sparse_mines._game.delta cimport Delta
from sparse_mines._game.revealed cimport RevealedCells


@cython.final
cdef class Totals:
    cdef object revealed_count, exploded_count, flag_count
    cdef Tree flooded, pending


cdef class Position(Visible):
    cdef readonly object field, bounds, area
    cdef readonly MineSet mines
    cdef readonly RevealedCells revealed
    cdef readonly CellSet flags
    cdef readonly Tree pending
    cdef readonly i64 flag_count
    cdef public bint keep_playing

    @cython.locals(twin=Position)
    cpdef Position copy(self)

    @cython.locals(twin=Position)
    cpdef Position sharing_tables(self)

    cpdef int code(self, i64 row, i64 col) except -1

    cpdef bint is_wall(self, i64 row, i64 col)

    @cython.locals(revealed=RevealedCells, flooded=Tree, pending=Tree)
    cpdef Totals prepare(self, Delta delta, bint forward)

    @cython.locals(revealed=RevealedCells)
    cpdef finish(self, Delta delta, bint forward, Totals totals)
