cimport cython
from cpython.list cimport PyList_GET_ITEM, PyList_GET_SIZE

from sparse_mines._kernel.spans cimport Spans

cdef extern from "Python.h":
    Py_ssize_t Py_REFCNT(void *)

ctypedef Py_ssize_t index
ctypedef unsigned long long address_t

cdef int SCANS
cdef address_t[4096] ADDRESSES
cdef unsigned char[4096] LETTERS


# These look into a list without changing any reference count. stand_in.py has their uncompiled
# versions.
cdef inline address_t address_at(items, index i) noexcept:
    return <size_t>PyList_GET_ITEM(items, i) if i < PyList_GET_SIZE(items) else 1

cdef inline bint may_be_shared(items, index i) noexcept:
    return i >= PyList_GET_SIZE(items) or Py_REFCNT(PyList_GET_ITEM(items, i)) > 1


cdef inline address_t _slot(address_t address) noexcept

@cython.locals(address=address_t)
cdef int _letter(cells, index row, index col) except -1

cdef int _unusual_letter(cells, index row, index col) except -1

@cython.locals(
    out=cython.uchar[::1], row=index, col=index, address=address_t, is_known=bint, letter=int)
cpdef letters_in(rows, index width, tuple types)

cdef int _letter_or_bad(cell) except -1

@cython.locals(sound=cython.uchar, byte=cython.uchar, is_digit=cython.uchar, is_hidden=cython.uchar)
cpdef bint only_symbols(bytes text)


cdef class Grid:
    cdef object board, rows
    cdef readonly index height, width
    cdef list scanned

    @cython.final
    cdef inline row(self, index row)

    cdef int letter(self, index row, index col) except -1

    cdef void write(self, index row, index col, symbol)

    @cython.locals(shared=bint, row=index, col=index, unusual=address_t, address=address_t)
    cdef void check_all(self)

    @cython.locals(row=index, col=index)
    cdef void find_fault(self)

    cpdef letters(self)

    @cython.locals(
        number=cython.uchar[:, ::1], symbols=tuple, band=index, row=index, i=index, col=index)
    cpdef write_counts(self, Spans spans, counts)

    @cython.final
    cdef inline writable(self, index row)

    cdef void finish(self)

    @cython.locals(copies=index, other=index)
    cdef bint may_repeat(self, index row)

    @cython.locals(rows=list, seen=set, row=index)
    cdef void separate_rows(self)
