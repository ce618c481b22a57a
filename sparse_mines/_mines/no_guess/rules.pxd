cimport cython

from sparse_mines._kernel.bits cimport count_bits
from sparse_mines._kernel.spans cimport i64

cdef i64 MARGIN, END, ROWS, WHOLE, INNER, MIDDLE, WITHIN_TWO


@cython.final
cdef class Reasoner:
    cdef i64[::1] mines, undecided, changed, stuck, untried
    cdef i64 rows_to_try

    @cython.locals(row=i64)
    cdef void forget(self) noexcept

    cdef inline void decide(self, i64 row, i64 cells) noexcept

    @cython.locals(rows=i64)
    cdef inline void note_change(self, i64 row, i64 cells) noexcept

    cdef inline i64 border(self, i64 row) noexcept

    @cython.locals(row=i64)
    cdef bint step(self) noexcept

    @cython.locals(mined=i64, safe=i64, down=int, digits=i64, ready=i64)
    cdef inline void try_singles(self, i64 row) noexcept

    @cython.locals(row=i64)
    cdef void try_pairs(self) noexcept

    @cython.locals(
        undecided=i64, mines=i64, others=i64, ours=i64, decided=i64, theirs=i64, unshared=i64,
        mined=i64, down=int)
    cdef inline void try_pairs_with(self, i64 row, i64 col) noexcept

    cdef i64 undecided_round(self, i64 row, i64 col) noexcept


@cython.locals(word=i64)
cpdef i64 bit(i64 index) noexcept

cpdef i64 first_of(i64 word) noexcept

cdef inline i64 _widened(i64 cells) noexcept

cdef inline i64 _near(i64[::1] cells, i64 row) noexcept

@cython.locals(window=i64, down=int)
cdef inline i64 _window(i64[::1] cells, i64 row, i64 col) noexcept

@cython.locals(across=i64)
cdef inline i64 _round(i64 cell) noexcept
