cimport cython

from sparse_mines._game.position cimport Position
from sparse_mines._kernel.cell_set cimport CellSet
from sparse_mines._kernel.spans cimport i64
from sparse_mines._kernel.tree cimport Tree
from sparse_mines.solver._reasoning.view cimport View

cdef i64 BLANKS_PER_DIGIT, REPORT_EVERY
cdef int BLANK, EXPLODED, HIDDEN


cdef class Player(View):
    cdef Position position
    cdef Tree cover, flooded
    cdef CellSet opened, blanks
    cdef i64 top, left, bottom, right, opened_count, blank_count, head_start
    cdef bint keep_playing
    cdef list exploded
    cdef object report, progress, hidden_and_clear

    @cython.locals(inside=bint)
    cpdef bint may_open(self, i64 row, i64 col)

    @cython.locals(code=int, digits=i64)
    cpdef int open(self, i64 row, i64 col) except -1
