cimport cython

from sparse_mines._game.position cimport Position
from sparse_mines._kernel.cell_set cimport CellSet
from sparse_mines._kernel.column cimport Column
from sparse_mines._kernel.points cimport cells as flat_cells
from sparse_mines._kernel.spans cimport i64

ctypedef const i64[:] field


@cython.final
cdef class _Run:
    cdef Position position
    cdef CellSet opened, flipped
    cdef Column opened_list, flipped_list, under_floods

    cdef bint is_flagged(self, i64 row, i64 col) noexcept

    @cython.locals(position=Position, single=bint)
    cdef bint is_taken(self, i64 row, i64 col)

    @cython.locals(closed=bint)
    cdef void reveal(self, i64 row, i64 col)

    cdef void put_flag(self, i64 row, i64 col, bint present)

    @cython.locals(flags=Column, unflags=Column, i=i64, row=i64, col=i64)
    cdef as_delta(self)


@cython.locals(
    run=_Run, kinds=field, sizes=field, flagged=field, rows=field, cols=field, flat=flat_cells,
    end=i64, flag=i64, unflag=i64, unflag_many=i64, number=i64, kind=i64, begin=i64, i=i64)
cpdef checked_run(Position position, table, cells)

cdef void _append(Column cells, i64 row, i64 col)

cdef _points(Column cells)
