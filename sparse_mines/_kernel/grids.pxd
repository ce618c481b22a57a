cimport cython

from sparse_mines._kernel.spans cimport Spans, i64

cdef const unsigned char[::1] IS_SYMBOL


@cython.locals(
    out=cython.uchar[::1], hidden=object, cells=list, row=Py_ssize_t, col=Py_ssize_t, code=long)
cpdef Py_ssize_t read_symbols(grid, Py_ssize_t width, bytearray text) except -2

@cython.locals(
    rows=i64, cols=i64, top=i64, left=i64, height=i64, width=i64, row=i64, col=i64, code=char)
cpdef list find(bytearray text, bounds, bytes symbols, rect)

@cython.locals(
    count=cython.uchar[:, ::1], symbols=tuple, band=i64, row=Py_ssize_t, i=i64, col=Py_ssize_t)
cpdef write_counts(grid, Spans spans, counts)
