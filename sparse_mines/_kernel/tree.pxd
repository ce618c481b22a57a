cimport cython

from sparse_mines._kernel.spans cimport Spans, i64


@cython.final
cdef class Tree:
    cdef Spans leaf
    cdef Tree low, high
    cdef int axis
    cdef i64 cut, top, left, bottom, right
    cdef bint forked

    cdef adopt(self, Tree low, Tree high)

    @cython.locals(node=Tree)
    cpdef bint has(self, i64 row, i64 col)

    cpdef Tree crop(self, rect)

    cpdef Spans joined(self)

    @cython.locals(node=Tree)
    cpdef Tree changed(self, Spans spans, bint adding)

    cdef Tree widened(self, Spans spans)


cdef Tree _fork(int axis, i64 cut, Tree low, Tree high)

cdef tuple _halves(Spans spans, int axis, i64 cut)

cdef Tree _split(Spans leaf)
