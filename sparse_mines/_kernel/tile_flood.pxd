cimport cython

from sparse_mines._kernel.bit_flood cimport filled
from sparse_mines._kernel.bits cimport ALL, word_t
from sparse_mines._kernel.points cimport seek
from sparse_mines._kernel.spans cimport Spans, i64
from sparse_mines._kernel.tiles cimport ROW_BITS, ROWS, TileSet, columns, numbers

cdef i64 TILE, AREA, EARLIER, TOP, BOTTOM, LEFT, RIGHT


@cython.final
cdef class _Flood:
    cdef TileSet tiles
    cdef Spans plain
    cdef word_t[:, ::1] blanks, opened
    cdef word_t[::1] gained
    cdef numbers labels
    cdef int[:, ::1] contacts
    cdef int[::1] first_contact, last_contact, stack
    cdef unsigned char[::1] is_reached, is_waiting
    cdef i64 waiting

    @cython.locals(i=i64, area=i64, tile=i64)
    cdef add_plain(self, plain, numbers starts)

    @cython.locals(first=i64, end=i64, room=i64, count=i64)
    cpdef contacts_of(self, part)

    @cython.locals(
        plain=Spans, places=numbers, n=i64, highest=i64, tile=i64, top=i64, left=i64, band=i64, i=i64)
    cdef Py_ssize_t list_contacts(self, i64 first, i64 end, int[:, ::1] out) except -1

    @cython.locals(first=i64, end=i64, tile=i64, row=i64)
    cdef start_in_tiles(self, Spans starts)

    @cython.locals(tile=i64)
    cdef run(self)

    cdef inline word_t open(self, i64 tile, i64 row, word_t cells) noexcept nogil

    cdef inline void wake_if(self, word_t seeds, i64 tile) noexcept nogil

    @cython.locals(i=i64, cells=word_t, tile=i64, seeds=word_t, row=i64)
    cdef void reach(self, i64 area) noexcept nogil

    @cython.locals(row=i64)
    cdef inline void flood_tile(self, i64 tile) noexcept nogil

    @cython.locals(
        before=word_t, left_behind=word_t, missed=word_t, _=i64, blank=word_t, gained=word_t,
        cells=word_t)
    cdef inline bint sweep(self, i64 tile, i64 row, i64 step) noexcept nogil

    @cython.locals(
        before=i64, after=i64, seeds_before=word_t, seeds_after=word_t, above=word_t, here=word_t,
        below=word_t, row=i64, cells=word_t)
    cdef void spread_to_tiles(self, i64 tile) noexcept nogil

    @cython.locals(other=i64)
    cdef inline void spread_along(self, i64 tile, i64 left, i64 row, word_t cells) noexcept nogil

    @cython.locals(i=i64, cells=word_t, row=i64)
    cdef void spread_to_plain(self, i64 tile) noexcept nogil


cdef inline word_t _widened(word_t cells) noexcept nogil

@cython.locals(flood=_Flood)
cpdef flood_tiles(TileSet tiles, Spans ground, Spans starts)
