cimport cython

from sparse_mines._kernel.spans cimport Spans, Writer, i64


@cython.locals(
    parent=i64[::1], parts=i64, band=i64, i=i64, j=i64, i_end=i64, j_end=i64,
    upper_right=i64, lower_right=i64, upper=i64, lower=i64)
cpdef label(Spans spans, bint diagonal=*)

cdef Py_ssize_t _root(i64[::1] parent, i64 span) except -1 nogil

@cython.locals(found=i64[::1], band=i64, is_near=bint, home=i64, i=i64, edge=i64)
cpdef locate(Spans spans, Spans subset)

@cython.locals(keep=cython.uchar[::1], out=Writer, band=i64, n=i64, i=i64)
cpdef Spans select(Spans spans, wanted)
