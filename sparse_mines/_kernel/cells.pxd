cimport cython

from sparse_mines._kernel.spans cimport i64
from sparse_mines._kernel.tree cimport Tree

cdef int HEAD_START, CELLS_PER_DIGIT, REACH, PATCH_BITS, PATCH_SIDE
cdef tuple KEYS


@cython.final
cdef class MineSet:
    cdef readonly dict patches
    cdef object fetch
    cdef i64 capacity, size

    @cython.locals(mines=set, top=i64, left=i64, r=i64, c=i64)
    cdef set patch_of(self, i64 row, i64 col)

    cpdef bint has(self, i64 row, i64 col)

    @cython.locals(mines=set, key=int, near=int, count=int)
    cpdef str symbol(self, i64 row, i64 col)


@cython.locals(inner=int)
cdef int _key(i64 row, i64 col) noexcept

@cython.locals(
    opened=dict, queue=list, row=i64, col=i64, r=i64, c=i64, symbol=str,
    top=i64, left=i64, height=i64, width=i64, seen=bytearray, seen_top=i64, seen_left=i64,
    limit_top=i64, limit_left=i64, limit_height=i64, limit_width=i64)
cpdef dict flood_cells(
    list clicks, MineSet mines, dict revealed, set flags, Tree swept, bounds, limit)
