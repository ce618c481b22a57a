cimport cython

from sparse_mines._kernel.points cimport cells, seek
from sparse_mines._kernel.spans cimport Spans, i64
from sparse_mines._kernel.tiles cimport ROW_BITS

cdef unsigned char _PAIRED, _CROWDED


@cython.final
cdef class _TileList:
    cdef i64[:, ::1] places, recent
    cdef i64 count
    cdef int last_slot

    @cython.locals(slot=i64)
    cdef void forget_all(self) noexcept

    cdef inline i64 slot(self, i64 row, i64 col) noexcept nogil

    @cython.locals(slot=i64)
    cdef inline bint has(self, i64 row, i64 col) noexcept nogil

    @cython.locals(up=i64, down=i64, left=i64, right=i64)
    cdef inline bint has_round(self, i64 row, i64 col) noexcept nogil

    @cython.locals(down=i64, across=i64, slot=i64)
    cdef void add_round(self, i64 row, i64 col) noexcept nogil


@cython.final
cdef class _Neighbours:
    cdef cells flat
    cdef unsigned char[::1] crowd
    cdef i64[::1] rows, searched
    cdef int last_bucket

    @cython.locals(i=i64)
    cdef void forget_all(self, i64 long_ago) noexcept

    cdef inline i64 bucket(self, i64 col) noexcept nogil

    @cython.locals(bucket=i64)
    cdef inline void remember(self, i64 row, i64 col) noexcept nogil

    cdef inline bint may_have_any(self, i64 row, i64 col) noexcept nogil

    @cython.locals(
        row=i64, col=i64, a=i64, b=i64, nearest=i64, second=i64, furthest=i64, most=i64, up=i64,
        other=i64, across=i64, has_gap_in_line=bint, weight=int)
    cdef bint meet(self, i64 mine) noexcept nogil


@cython.locals(
    top=i64, left=i64, bottom=i64, right=i64, neighbours=_Neighbours, flat=cells,
    crowd=cython.uchar[::1], i=i64, row=i64, col=i64, is_outside=bint)
cpdef _crowding_in(mines, rect, rows)

@cython.locals(
    top=i64, left=i64, bottom=i64, right=i64, neighbours=_Neighbours, tiles=_TileList, flat=cells,
    is_risky=cython.uchar[::1], i=i64, row=i64, col=i64, is_exposed=bint, may_be_one=bint)
cpdef _obstacle_tiles(rect, Spans risky, mines)
