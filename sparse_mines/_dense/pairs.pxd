cimport cython

from sparse_mines._kernel.spans cimport Spans, i64

cdef extern from "Python.h":
    void untrack "PyObject_GC_UnTrack"(object)


@cython.locals(cols=list, band=i64, row=object, pair=tuple, i=i64, col=i64)
cdef void _add(list cells, Spans spans)
