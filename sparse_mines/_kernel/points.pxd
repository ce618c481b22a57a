cimport cython

from sparse_mines._kernel.spans cimport Spans, Writer, i64

ctypedef const i64[::1] cells

cdef i64 STRIDE


cdef cells _flat(points)

@cython.locals(flat=cells, top=i64, left=i64, last_row=i64, last_col=i64, i=i64)
cpdef _extent(points)

cpdef sort_unique(points, box=*)

@cython.locals(old=cells, extra=cells, gone=cells, out=i64[::1], i=i64, j=i64, k=i64, n=i64)
cpdef merge(points, add, remove)

@cython.locals(
    old=cells, extra=cells, out=i64[::1], i=i64, j=i64, n=i64, end=i64, row=i64, col=i64)
cpdef insert(buffer, i64 used, add)

@cython.locals(flat=cells, top=i64, height=i64, first=i64)
cpdef in_rows(points, rect)

@cython.locals(high=i64, step=i64, middle=i64)
cpdef Py_ssize_t seek(cells flat, i64 low, i64 row, i64 col) except -1 nogil

cdef int _precedes(cells flat, i64 i, i64 row, i64 col) except -1 nogil

@cython.locals(
    top=i64, left=i64, height=i64, width=i64, right=i64, flat=cells, out=i64[::1],
    i=i64, j=i64, end=i64, n=i64, steps=i64)
cpdef crop(points, rect)

@cython.locals(
    top=i64, left=i64, height=i64, width=i64, flat=cells, order=cython.ushort[::1], begin=i64,
    end=i64, first=i64, last=i64, out=i64[::1], n=i64, i=i64)
cpdef crop_by_column(points, by_column, rect)

@cython.locals(low=i64, high=i64, middle=i64)
cdef Py_ssize_t _seek_column(cells flat, unsigned short[::1] order, i64 col) except -1 nogil

@cython.locals(
    flat=cells, found=cython.uchar[::1], i=i64, band=i64, first=i64, bottom=i64,
    left=i64, right=i64, end=i64, passed=i64)
cpdef inside(points, Spans spans)

@cython.locals(
    flat=cells, mine=cells, counts=cython.uchar[::1], step=i64, first=i64, near=i64, i=i64,
    row=i64, col=i64)
cpdef add_counts(points, mines, i64 radius, totals)

@cython.locals(flat=cells, out=Writer, i=i64, row=i64, n=i64)
cpdef Spans to_spans(points)

@cython.locals(
    flat=cells, first=i64, i=i64, rows=i64, edges=i64, band=i64, new_row=i64, out=Writer, top=i64,
    bottom=i64, holed=i64, n=i64, edge=i64, left=i64, right=i64)
cpdef Spans without_points(Spans spans, points, i64 most)

@cython.locals(out=i64[::1], n=i64, band=i64, row=i64, i=i64, col=i64)
cpdef from_spans(Spans spans)
