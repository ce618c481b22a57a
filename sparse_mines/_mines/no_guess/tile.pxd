cimport cython

from sparse_mines._kernel.bits cimport count_bits, word_t
from sparse_mines._kernel.spans cimport i64
from sparse_mines._mines.hashing cimport draw_one
from sparse_mines._mines.no_guess.rules cimport END, MARGIN, Reasoner, bit, first_of

cdef i64 SIDE


@cython.final
cdef class _Patch:
    cdef i64 top, bottom, cols


@cython.final
cdef class _Maker:
    cdef Reasoner rules
    cdef word_t key
    cdef i64 aim, draws, mines
    cdef list starts
    cdef i64[::1] stays_clear
    cdef i64[:, ::1] ties

    @cython.locals(row=i64)
    cdef add_patch(self, _Patch patch, bint is_start)

    cdef i64 draw_below(self, word_t bound) noexcept

    @cython.locals(flipped=i64)
    cdef void set_mines(self, i64 row, i64 cells, bint are_mines) noexcept

    @cython.locals(place=i64, row=i64, col=i64)
    cdef void scatter(self) noexcept

    cdef repair_all(self)

    @cython.locals(is_sound=bint, row=i64)
    cdef bint run_pass(self, _Patch start, _Patch sure, bint may_fill) noexcept

    @cython.locals(undecided=i64, row=i64)
    cdef bint is_decided(self, _Patch patch) noexcept

    @cython.locals(
        count=i64, rules=Reasoner, chosen=i64, middle=i64, cols=i64, if_cleared=i64, if_filled=i64,
        row=i64, cells=i64, fills=bint)
    cdef bint settle_digit(self, bint may_fill) noexcept

    @cython.locals(fewest=i64, count=i64, row=i64, digits=i64, col=i64, undecided=i64)
    cdef i64 list_ties(self) noexcept

    @cython.locals(row=i64, wall=i64)
    cdef bint breach_wall(self) noexcept


@cython.locals(maker=_Maker)
cpdef make_tile(seed, aim, tile_row, tile_col, safe)
