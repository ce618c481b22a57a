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

@cython.locals(found=i64[::1], band=i64, i=i64, row=i64, edge=i64)
cpdef _labels_at(Spans spans, const i64[::1] labels, const i64[::1] cells)

@cython.locals(
    spans=Spans, labels=i64[::1], known=i64, size=i64[::1], column=i64[::1], box=i64[:, ::1],
    band=i64, top=i64, bottom=i64, i=i64, area=i64, left=i64, right=i64, outer_right=i64,
    fits=bint)
cpdef measure(areas)

@cython.locals(labels=i64[::1], places=i64[::1], out=i64[::1], i=i64)
cpdef grouped(areas)

@cython.locals(chosen=i64[::1], band=i64, out=Writer, n=i64, i=i64)
cpdef Spans gather(Spans spans, indices)
