cimport cython

from sparse_mines._kernel.points cimport cells as flat_cells
from sparse_mines._kernel.spans cimport i64

cdef int BESIDE_MARKED, IS_MINE
cdef i64 FAR


@cython.locals(
    mine=flat_cells, is_marked=cython.uchar[::1], out=i64[::1], tally=cython.uchar[::1], top=i64,
    left=i64, height=i64, width=i64, first_row=i64, first_col=i64, cursor=i64[::1], n=i64,
    kept=i64, row=i64, col=i64, earliest=i64, k=i64, i=i64, bits=int, r=i64, c=i64, whole=bint,
    inside=bint)
cpdef digits_round(mines, marked, rect, start, i64 batch)

@cython.locals(
    flat=flat_cells, counts=cython.uchar[::1], keep=cython.uchar[::1], out=i64[:, ::1], i=i64)
cpdef copy_rows(digits, kept, table, i64 used)

cdef bint _before(i64 row, i64 col, i64 other_row, i64 other_col) noexcept nogil
