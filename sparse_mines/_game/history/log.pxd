cimport cython

from sparse_mines._kernel.column cimport Column
from sparse_mines._kernel.spans cimport i64


@cython.final
cdef class Log:
    cdef Column _records, _cells
    cdef readonly list pieces, steps

    @cython.locals(number=i64, row=i64, col=i64)
    cpdef append(self, delta)

    @cython.locals(place=i64)
    cdef i64 field(self, i64 record, i64 field)

    cpdef i64 skip_resumes(self, i64 record, i64 way)

    @cython.locals(first=i64, cell=i64, piece=i64, step=i64, sign=i64, passed=i64)
    cpdef tuple place_of(self, i64 record, tuple known)

    @cython.locals(first=i64, last=i64, record=i64)
    cpdef read(self, tuple start, tuple end)
