cimport cython

from sparse_mines._game.delta cimport Delta
from sparse_mines._kernel.column cimport Column
from sparse_mines._kernel.spans cimport i64


cdef i64 _UNCLAIMED


@cython.final
cdef class Log:
    cdef Column _records, _cells
    cdef readonly list pieces, pending
    cdef i64 _shared_records, _claimed
    cdef list _unpended
    cdef object _searched

    @cython.locals(record=i64, cell=i64, piece=i64, change=i64, cells=i64)
    cpdef make_room(self, place, Delta delta)

    cdef claim(self, i64 first, i64 records, i64 cells)

    @cython.locals(
        record=i64, cell=i64, listed_flags=i64, number=i64, row=i64, col=i64, at=i64)
    cpdef write(self, place, Delta delta)

    @cython.locals(piece=i64, change=i64)
    cdef write_spans(self, place, pieces, pending)

    @cython.locals(place=i64)
    cdef i64 field(self, i64 record, i64 field)

    cpdef i64 entry_before(self, i64 record)

    cpdef i64 entry_after(self, i64 record, i64 end)

    @cython.locals(first=i64, cell=i64, piece=i64, change=i64, sign=i64, passed=i64)
    cpdef place_of(self, i64 record, known)

    @cython.locals(first=i64, last=i64, record=i64)
    cpdef read(self, start, end)


cpdef tuple record_of(Delta delta)

cdef i64 _listed_flags(Delta delta)
