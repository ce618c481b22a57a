cimport cython

from sparse_mines._kernel.points cimport cells as flat_cells
from sparse_mines._kernel.spans cimport Spans, i64


@cython.final
cdef class Bins:
    cdef readonly object rect, counts
    cdef i64[::1] rows, cols, height_changes
    cdef double[:, ::1] out

    @cython.locals(flat=flat_cells, found=i64[::1], i=i64, y=i64, x=i64)
    cpdef places(self, points)

    @cython.locals(
        flat=flat_cells, rows=i64[::1], cols=i64[::1], out=cython.double[:, ::1],
        i=i64, y=i64, x=i64, col=i64, last=i64, bins_per_cell=double,
    )
    cpdef add_points(self, points, double weight)

    @cython.locals(spans=Spans, y=i64, band=i64, top=i64, height=i64, i=i64, x=i64)
    cpdef add(self, Spans cells)

    @cython.locals(first=i64, last=i64)
    cdef void add_span(self, i64 y, i64 height, i64 left, i64 right) noexcept


# Unless it is inlined, each call copies the memoryview, and `places` takes 5x the time.
@cython.locals(count=i64, share=double, found=i64)
cdef i64 _bin_of(const i64[::1] edges, i64 value) noexcept nogil
