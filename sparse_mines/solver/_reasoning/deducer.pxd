cimport cython

from sparse_mines._kernel.column cimport Column
from sparse_mines._kernel.spans cimport i64
from sparse_mines.solver._reasoning.knowledge cimport (
    CHANGED, HARD, LARGE, LIVE, MINE, SAFE, VISITED, Knowledge)
from sparse_mines.solver._reasoning.sweep cimport Sweep
from sparse_mines.solver._reasoning.component cimport Component

cdef int MAY_BE_MINED, MAY_BE_SAFE


@cython.final
cdef class Deducer:
    cdef readonly Knowledge known
    cdef readonly Component component
    cdef readonly Sweep sweep
    cdef Column large, leads_on, options
    cdef public i64 fragment, most_clues, most_work

    @cython.locals(known=Knowledge, clue=i64)
    cpdef void think(self)

    @cython.locals(swept=bint)
    cdef void try_fragment(self, i64 clue)

    @cython.locals(swept=bint)
    cdef void try_whole(self, i64 clue)

    @cython.locals(known=Knowledge, i=i64, clue=i64)
    cdef void mark_tried(self, i64 clues, int mark)

    @cython.locals(
        sweep=Sweep, leads_on=Column, options=Column, i=i64, group=i64, mines=i64, option=i64,
        state=int)
    cdef void apply(self)

    cdef void unvisit(self, i64 clue) noexcept

    @cython.locals(i=i64)
    cdef bint visit(self, i64 start)

    cpdef bint is_hard(self, i64 clue)
