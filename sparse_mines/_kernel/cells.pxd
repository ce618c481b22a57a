cimport cython

from sparse_mines._kernel.spans cimport i64
from sparse_mines._kernel.tree cimport Tree

cdef int PATCH_BITS


@cython.final
cdef class MineSet:
    cdef readonly set cells, patches
    cdef object fetch
    cdef i64 capacity

    @cython.locals(side=i64)
    cdef arrive(self, i64 row, i64 col)

    cpdef bint has(self, i64 row, i64 col)

    @cython.locals(
        mines=set, count=int, up=object, here=object, down=object,
        left=object, middle=object, right=object)
    cpdef str symbol(self, i64 row, i64 col)


@cython.locals(
    top=i64, left=i64, height=i64, width=i64,
    limit_top=i64, limit_left=i64, limit_height=i64, limit_width=i64,
    opened=dict, queue=list, digits=i64, row=i64, col=i64, r=i64, c=i64, symbol=str)
cpdef dict flood_cells(
    list clicks, MineSet mines, dict revealed, set flags, Tree swept, bounds, limit)

@cython.locals(row=i64, col=i64, mask=cython.ulonglong, bit=cython.ulonglong)
cpdef mark(dict masks, list fresh, cells, bint on)
