cimport cython

ctypedef long long i64

cdef int UNION, INTERSECTION, DIFFERENCE
cdef i64 FAR, LOPSIDED


@cython.final
cdef class Spans:
    cdef const i64[::1] rows, starts, edges
    cdef readonly i64 bands, size, widest, top, left, bottom, right

    @cython.locals(band=i64, first=i64, end=i64)
    cdef hold(self, const i64[::1] rows, const i64[::1] starts, const i64[::1] edges)

    cdef bint overlaps_box(self, Spans other) noexcept

    @cython.locals(low=i64, high=i64, middle=i64)
    cdef Py_ssize_t band_at(self, i64 row) except -1 nogil

    @cython.locals(low=i64, high=i64, middle=i64)
    cdef Py_ssize_t edge_after(self, i64 band, i64 col) except -1 nogil

    cpdef bint has(self, i64 row, i64 col)

    @cython.locals(area=object, small=i64, height=i64, band=i64, width=i64, i=i64)
    cpdef area(self)

    @cython.locals(
        top=i64, left=i64, height=i64, width=i64, bottom=i64, right=i64, first=i64, last=i64,
        out=Writer, band=i64, begin=i64, end=i64, n=i64, i=i64, band_top=i64, band_bottom=i64)
    cpdef Spans clip(self, rect)

    @cython.locals(out=Writer, band=i64, n=i64, i=i64, grown=Spans, rows=i64, more=i64)
    cpdef Spans grow(self, i64 radius=*)

    @cython.locals(moved=i64[::1], band=i64)
    cdef Spans shifted_down(self, i64 rows)


@cython.final
cdef class Writer:
    cdef i64[::1] rows, starts, edges
    cdef i64 bands, used, forgotten
    cdef bint count_only

    cdef i64 add_cell(self, i64 end, i64 col) noexcept nogil

    cdef void add_band(self, i64 top, i64 bottom, i64 end) noexcept nogil

    @cython.locals(first=i64, i=i64)
    cdef void forget_earlier_bands(self) noexcept nogil

    @cython.locals(length=i64, i=i64)
    cdef bint repeats_last_band(self, i64 end) noexcept nogil

    @cython.locals(rows=i64[::1], starts=i64[::1], edges=i64[::1])
    cdef Spans finish(self)


@cython.locals(words=i64[::1])
cdef i64[::1] _new_words(i64 count)

@cython.locals(spans=Spans)
cdef Spans _holding(const i64[::1] rows, const i64[::1] starts, const i64[::1] edges)

@cython.locals(n=i64, i=i64, whole=i64[::1])
cdef Spans _copy_of(const i64[::1] rows, const i64[::1] starts, const i64[::1] edges)

@cython.locals(top=i64, left=i64, height=i64, width=i64, out=Writer)
cpdef Spans from_rect(rect)

@cython.locals(
    bands=i64, edges=i64, part=Spans, out=Writer, band=i64, first=i64, end=i64, n=i64, i=i64)
cpdef Spans stacked(list parts)

@cython.locals(rough=i64, closer=i64, a=Spans, b=Spans)
cpdef bint may_exceed(list pairs, i64 most)

cdef i64 _rough_spans(Spans a, Spans b) noexcept

@cython.locals(operands=i64, most=i64, edges=i64, out=Writer)
cdef Spans _combine(Spans a, Spans b, int table, i64 given=*)

@cython.locals(
    total=i64, i=i64, j=i64, top=i64, bottom=i64, end=i64,
    a_begin=i64, a_end=i64, b_begin=i64, b_end=i64)
cdef Py_ssize_t _walk(Spans a, Spans b, int table, Writer out, i64 most) except -1 nogil

@cython.locals(n=i64, x=i64, y=i64)
cdef Py_ssize_t _merge(
    Spans a, i64 i, i64 a_end, Spans b, i64 j, i64 b_end, int table, Writer out) except -1 nogil

@cython.locals(n=i64, reach=i64, from_a=i64, left=i64, right=i64)
cdef Py_ssize_t _unite(
    Spans a, i64 i, i64 a_end, Spans b, i64 j, i64 b_end, Writer out) except -1 nogil
