cimport cython

from sparse_mines._kernel.cell_set cimport CellSet
from sparse_mines._kernel.points cimport cells as flat_cells
from sparse_mines._kernel.spans cimport i64

cdef int EXPLODED


@cython.final
cdef class MineSet:
    cdef int patch_bits
    cdef readonly object field
    cdef CellSet loaded, mines

    @cython.locals(patch_row=i64, patch_col=i64)
    cdef void load(self, i64 row, i64 col)

    cpdef bint has(self, i64 row, i64 col)

    @cython.locals(flat=flat_cells, found=cython.uchar[::1], i=i64)
    cpdef contains(self, cells)

    cpdef int code(self, i64 row, i64 col) except -1
