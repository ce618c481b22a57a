cimport cython
from cpython.exc cimport PyErr_CheckSignals as heed_interrupts

from sparse_mines._kernel.bits cimport count_bits, word_t
from sparse_mines._kernel.column cimport Column
from sparse_mines._kernel.spans cimport i64

cdef word_t ALL, MIX
cdef int MINED


@cython.final
cdef class _Endgame:
    cdef i64 cells, steps_left, work_left, chosen, depth, most_layouts
    cdef i64[::1] around, hashes
    cdef Column layouts, clue_cells, clue_needs, first_clue
    cdef dict known_wins
    cdef unsigned char[:, ::1] shows
    cdef int[::1] sets
    cdef int[:, :, ::1] tallies

    cdef void list_layouts(self, i64 cell, i64 layout, i64 mines)

    @cython.locals(i=i64, cells=i64, missing=i64)
    cdef bint may_fit(self, i64 cell, i64 layout) noexcept

    @cython.locals(count=i64, mixed=word_t, i=i64, layout=i64, cell=i64, digit=i64)
    cdef void prepare(self, i64 work)

    @cython.locals(count=i64, telling=i64)
    cdef Py_ssize_t first_move(self, i64 allowed) except -2

    @cython.locals(key=i64, i=i64, telling=i64)
    cdef Py_ssize_t wins(self, i64 first, i64 end, i64 cells) except -1

    @cython.locals(count=i64, chosen=i64, most=i64, cell=i64, safe=i64, wins=i64)
    cdef Py_ssize_t best(self, i64 first, i64 end, i64 untried, i64 telling) except -1

    @cython.locals(depth=i64, telling=i64, cell=i64, digit=int, digits=int, i=i64)
    cdef i64 tally(self, i64 first, i64 end, i64 cells) noexcept

    @cython.locals(chosen=i64, fewest=i64, cell=i64)
    cdef i64 safest(self, i64 cells) noexcept

    @cython.locals(at_best=i64, room=i64, digit=int, n=i64, i=i64)
    cdef Py_ssize_t wins_by(self, i64 cell, i64 first, i64 end, i64 others, i64 to_beat) except -1


@cython.locals(game=_Endgame)
cpdef best_guess(known, list cells, i64 mines, list may_open)

@cython.locals(one=i64)
cdef inline i64 _bit(i64 cell) noexcept
