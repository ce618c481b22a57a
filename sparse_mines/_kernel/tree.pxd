cimport cython

from sparse_mines._kernel.points cimport cells as flat_cells
from sparse_mines._kernel.spans cimport Spans, i64


# A tree has no cycles, so the garbage collector need not visit its many nodes.
@cython.final
@cython.no_gc
cdef class Tree:
    cdef Spans leaf
    cdef Tree low, high
    cdef int axis
    cdef i64 cut, top, left, bottom, right

    cdef Tree branch(self, int axis, i64 cut, Tree low, Tree high)

    @cython.locals(leaf=Spans)
    cpdef first(self)

    @cython.locals(leaf=Spans)
    cpdef list pieces(self)

    @cython.locals(node=Tree, leaf=Spans)
    cdef Spans leaf_at(self, i64 row, i64 col)

    cpdef bint has(self, i64 row, i64 col)

    @cython.locals(
        flat=flat_cells, found=cython.uchar[::1], band=i64, i=i64, row=i64, col=i64, leaf=Spans)
    cpdef contains(self, points)

    @cython.locals(top=i64, left=i64, height=i64, width=i64, bottom=i64, right=i64, leaf=Spans)
    cpdef Tree crop(self, rect)

    @cython.locals(node=Tree, leaf=Spans)
    cpdef list beside(self, Spans cells)

    @cython.locals(node=Tree, leaf=Spans)
    cpdef Tree changed(self, Spans cells, bint adding)

    cdef Tree widened(self, Spans cells)


@cython.locals(node=Tree)
cdef Tree _fork(int axis, i64 cut, Tree low, Tree high)

cdef bint _shatter(Spans a, Spans b)

cdef tuple _halves(Spans spans, int axis, i64 cut)

cdef Tree _split(Tree node, Spans leaf, Spans other)

@cython.locals(band=i64)
cdef bint _is_comb(Spans leaf)
