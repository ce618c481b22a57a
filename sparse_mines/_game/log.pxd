cimport cython

from sparse_mines._kernel.column cimport Column
from sparse_mines._kernel.spans cimport i64


@cython.final
cdef class Log:
    cdef Column _records, _cells
    cdef readonly list pieces, steps

    @cython.locals(number=i64, row=i64, col=i64)
    cpdef append(self, delta)
