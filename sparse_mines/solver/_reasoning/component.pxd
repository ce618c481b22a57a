cimport cython
from cpython.exc cimport PyErr_CheckSignals as heed_interrupts

from sparse_mines._kernel.column cimport Column
from sparse_mines._kernel.spans cimport i64
from sparse_mines.solver._reasoning.knowledge cimport DOUBT, FREE, Knowledge

cdef i64 ROOM, SUPPOSED


@cython.final
cdef class Component:
    cdef Knowledge known
    cdef readonly Column clues, cells
    cdef Column needs, cells_of, clues_of
    cdef i64 most
    cdef readonly bint whole

    cpdef void gather(self, i64 start, i64 most)

    @cython.locals(known=Knowledge, way=int, near=i64)
    cpdef void suppose(self, i64 cell, i64 need, i64 most)

    cdef void refute(self, i64 clue)

    cdef void begin(self, i64 most) noexcept

    @cython.locals(number=i64, way=int)
    cdef void spread(self, i64 clue)

    cdef void add_clue(self, i64 number, i64 need)

    @cython.locals(known=Knowledge, way=int, other=i64)
    cdef void link(self, i64 clue, i64 number)

    cdef void add(self, Column members, Column lists, i64 number)

    @cython.locals(place=i64)
    cdef bint holds(self, Column members, i64 number) noexcept


@cython.locals(start=i64)
cdef void _push(Column lists, i64 owner, i64 place) noexcept
