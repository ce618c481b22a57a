cimport cython

from sparse_mines._game.position cimport Position
from sparse_mines._kernel.cell_set cimport CellSet
from sparse_mines._kernel.spans cimport i64
from sparse_mines._kernel.tree cimport Tree
from sparse_mines.solver._reasoning.opener cimport Opener
from sparse_mines.solver._tiles cimport Tiles

cdef i64 BLANKS_PER_DIGIT, REPORT_EVERY
cdef int BLANK, EXPLODED, HIDDEN


cdef class Player(Opener):
    cdef readonly object view
    cdef Position position
    cdef Tiles tiles
    cdef Tree flooded
    cdef CellSet opened, blanks
    cdef i64 opened_count, blank_count, head_start
    cdef bint has_begun
    cdef list exploded
    cdef object report, progress

    cpdef bint may_open(self, i64 row, i64 col)

    @cython.locals(code=int, digits=i64)
    cpdef int open(self, i64 row, i64 col) except -1
