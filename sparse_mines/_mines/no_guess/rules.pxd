cimport cython

from sparse_mines._kernel.bits cimport count_bits
from sparse_mines._kernel.spans cimport i64

cdef i64 SIDE, PITCH, CELLS, ALL_EIGHT
cdef i64[8] STEPS, BITS
cdef int UNDECIDED, DECIDED, DIGIT
cdef const unsigned char[::1] IS_INNER


cpdef i64 number(i64 row, i64 col) noexcept


@cython.final
cdef class Reasoner:
    cdef unsigned char[::1] is_mine, state, is_changed
    cdef signed char[::1] counts, needs, rooms
    cdef i64[::1] open_bits, ready, changed
    cdef i64 undecided, ready_count, changed_count

    @cython.locals(cell=i64)
    cdef void forget(self) noexcept

    @cython.locals(change=int, way=int)
    cdef void set_mine(self, i64 cell, int is_mine) noexcept

    @cython.locals(is_mine=int, way=int, near=i64)
    cdef void decide(self, i64 cell) noexcept

    cdef inline void read(self, i64 cell) noexcept

    @cython.locals(is_live=int, is_ready=int)
    cdef inline void review(self, i64 cell) noexcept

    cdef bint is_stuck(self, i64 cell) noexcept

    @cython.locals(way=int)
    cdef void decide_round(self, i64 digit, i64 bits) noexcept

    @cython.locals(digit=i64)
    cdef bint step(self) noexcept

    @cython.locals(down=int, across=int, other=i64)
    cdef void try_pairs(self, i64 digit) noexcept

    @cython.locals(shared=i64, common=i64, more=i64, own=i64, others=i64, others_bits=i64)
    cdef inline bint try_pair(self, i64 digit, i64 other, int shift) noexcept


cdef inline i64 _shifted(i64 bits, int shift) noexcept
