cimport cython
from cpython.exc cimport PyErr_CheckSignals as heed_interrupts
from libc.math cimport exp, log1p

from sparse_mines._kernel.column cimport Column
from sparse_mines._kernel.spans cimport i64
from sparse_mines.solver._reasoning.sweep cimport Sweep

cdef double NEVER
cdef double[81] LOG_WAYS


@cython.final
cdef class Weights:
    cdef Sweep sweep
    cdef Column fewest, most, starts
    cdef double[::1] before
    cdef double log_odds
    cdef bint counted

    @cython.locals(end=i64)
    cpdef count(self)

    @cython.locals(
        sweep=Sweep, fewest=Column, most=Column, i=i64, j=i64, source=i64, target=i64, mines=i64,
        total=i64, state=i64, before=double[::1], start=i64, landing=i64, weight=double)
    cdef bint forward(self, double log_odds, bint counted)

    @cython.locals(
        sweep=Sweep, before=double[::1], after=double[::1], mined=double[::1], safe=double[::1],
        out=double[::1], end=i64, total=double, i=i64, j=i64, source=i64, group=i64, start=i64,
        landing=i64, weight=double, onward=double, share=double, cell=i64, risk=double,
        least=double, most=double)
    cpdef risks(self, outside=*)

    cdef i64 width(self, i64 state) noexcept

    @cython.locals(source=i64, target=i64, mines=i64)
    cdef i64 landing(self, i64 choice) noexcept

    @cython.locals(size=i64, mines=i64)
    cdef double weight(self, i64 choice) noexcept


@cython.locals(low=double, high=double)
cdef double _log_sum(double a, double b) noexcept
