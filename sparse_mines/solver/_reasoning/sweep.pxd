cimport cython
from cpython.exc cimport PyErr_CheckSignals as heed_interrupts

from sparse_mines._kernel.column cimport Column
from sparse_mines._kernel.spans cimport i64
from sparse_mines.solver._reasoning.component cimport ROOM, Component

cdef i64 SLOTS, NONE
cdef i64[21] ONE_IN
cdef unsigned long long ALL, MIX


@cython.final
cdef class Sweep:
    cdef Component component
    cdef Column sources, targets, mines, groups, states, sizes, group_of
    cdef Column unswept, slot_of, clue_in, table
    cdef i64 epoch, untouched

    @cython.locals(first=i64, clue=i64, cell=i64, needs=i64, end=i64)
    cpdef bint run(self, i64 most)

    @cython.locals(component=Component, clue=i64)
    cdef void begin(self)

    @cython.locals(best=i64, unswept=Column, slot=i64, clue=i64)
    cdef i64 next_clue(self) noexcept

    @cython.locals(
        cells_of=Column, clues_of=Column, best=i64, fewest=i64, i=i64, j=i64, cell=i64, new=i64)
    cdef i64 next_cell(self, i64 clue) noexcept

    cdef i64 clue_count(self, i64 cell) noexcept

    cdef i64 clue_of(self, i64 cell, i64 i) noexcept

    @cython.locals(needs=i64, slot=i64, i=i64, clue=i64)
    cdef i64 take_slots(self, i64 cell) noexcept

    @cython.locals(i=i64, clue=i64)
    cdef void free_slots(self, i64 cell) noexcept

    @cython.locals(ones=i64, i=i64, slot=i64)
    cdef i64 pattern(self, i64 cell) noexcept

    @cython.locals(cells_of=Column, size=i64, i=i64, j=i64, cell=i64)
    cdef void form_group(self, i64 clue, i64 pattern)

    @cython.locals(
        end=i64, group=i64, ones=i64, size=i64, room=i64, source=i64, state=i64, least=i64,
        most=i64, i=i64, clue=i64, need=i64, mines=i64)
    cdef void branch(self, i64 first, i64 cell, i64 needs)

    @cython.locals(at=i64, found=i64)
    cdef Py_ssize_t find(self, i64 state, i64 first, i64 room) except -1
