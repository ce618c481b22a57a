cimport cython

from sparse_mines._kernel.bits cimport word_t
from sparse_mines._kernel.spans cimport i64
from sparse_mines._mines.hashing cimport draw_one
from sparse_mines._mines.no_guess.rules cimport (
    BITS, CELLS, DECIDED, IS_INNER, PITCH, SIDE, STEPS, UNDECIDED, Reasoner, number)


@cython.final
cdef class _Maker:
    cdef Reasoner rules
    cdef word_t key
    cdef i64 aim, draws, mines
    cdef list starts
    cdef unsigned char[::1] stays_clear
    cdef i64[::1] ties

    cdef i64 draw_below(self, word_t bound) noexcept

    cdef void set_mine(self, i64 cell, int is_mine) noexcept

    @cython.locals(place=i64, cell=i64)
    cdef void scatter(self) noexcept

    cdef repair_all(self)

    @cython.locals(rules=Reasoner, is_sound=bint, cell=i64, awaited=i64)
    cdef bint run_pass(self, list start, list sure, bint may_fill)

    @cython.locals(decided=i64, cell=i64)
    cdef bint are_decided(self, list cells)

    @cython.locals(digit=i64, rules=Reasoner, bits=i64, way=int, if_cleared=i64, fills=bint)
    cdef void repair(self, bint may_fill) noexcept

    @cython.locals(rules=Reasoner, fewest=int, count=i64, cell=i64)
    cdef i64 stuck_digit(self) noexcept

    @cython.locals(rules=Reasoner, cell=i64)
    cdef i64 wall(self) noexcept


@cython.locals(maker=_Maker)
cpdef make_tile(seed, aim, tile_row, tile_col, safe)
