cimport cython
from cpython.exc cimport PyErr_CheckSignals as heed_interrupts

from sparse_mines._kernel.column cimport Column
from sparse_mines._kernel.points cimport cells as flat_cells
from sparse_mines._kernel.spans cimport i64
from sparse_mines._kernel.tree cimport Tree
from sparse_mines.solver._reasoning.cell_notes cimport CellNotes
from sparse_mines.solver._reasoning.opener cimport Opener

cdef int FREE, DOUBT, SAFE, CLUE, CLEAR, MINE, EXPLODED
cdef int CHANGED, LIVE, LARGE, HARD, VISITED, ON_FRINGE
cdef int SHOWS_MINE, SHOWS_NOTHING
cdef int[256] COUNT, FIRST
cdef int[512] OFFSET


@cython.final
cdef class Knowledge(CellNotes):
    cdef readonly Opener opener
    cdef Tree clear
    cdef readonly Column mines
    cdef Column ready, to_open, stranded, changed, live
    cdef i64 top, left, bottom, right, prune_at

    @cython.locals(i=i64, clue=i64, way=int, cell=i64)
    cdef void clear_doubts(self, Column clues)

    @cython.locals(flat=flat_cells, count=cython.uchar[::1], i=i64, cell=i64)
    cdef void add_clues(self, cells, counts)

    @cython.locals(ways=int, way=int, cell=i64, doubt=int)
    cdef int add_clue(self, i64 clue, int need) except -1

    cdef inline Py_ssize_t neighbour(self, i64 cell, int way) except -1

    cpdef bint is_clear(self, i64 cell)

    cdef bint is_on_board(self, i64 cell) noexcept

    @cython.locals(found=list, way=int, near=i64)
    cpdef list may_be_digits_round(self, i64 cell)

    @cython.locals(code=int)
    cpdef int open(self, i64 cell) except -1

    @cython.locals(clue=i64, state=int, cell=i64)
    cpdef void settle(self)

    @cython.locals(ways=int, way=int, clue=i64, was_ready=bint)
    cdef int decide(self, i64 cell, int state) except -1

    cdef int set_need(self, i64 clue, int need) except -1

    cpdef double risk(self, i64 cell, double undecided)

    cdef bint is_ready(self, i64 clue) noexcept

    cdef int review(self, i64 clue) except -1

    cdef int enlist(self, i64 cell, Column cells, int mark) except -1

    @cython.locals(clue=i64)
    cdef i64 next_on(self, Column clues, int mark) noexcept

    @cython.locals(kept=i64, i=i64)
    cdef void prune(self, Column clues) noexcept

    @cython.locals(clue=i64)
    cpdef retire(self, may_open)

    @cython.locals(ways=int, way=int)
    cpdef list doubts_of(self, i64 clue)

    @cython.locals(way=int, near=i64)
    cpdef mine_beside(self, i64 cell)
