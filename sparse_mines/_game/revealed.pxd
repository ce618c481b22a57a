cimport cython

from sparse_mines._kernel.cell_set cimport CellSet
from sparse_mines._kernel.points cimport cells as flat_cells
from sparse_mines._kernel.spans cimport i64
from sparse_mines._kernel.tree cimport Tree
from sparse_mines._mines.hash_set cimport MineSet


@cython.final
cdef class RevealedCells:
    cdef public MineSet mines
    cdef readonly dict recent
    cdef CellSet packed
    cdef public Tree flooded
    cdef public object count, exploded_count

    @cython.locals(twin=RevealedCells)
    cpdef RevealedCells copy(self, MineSet mines)

    @cython.locals(twin=RevealedCells)
    cpdef RevealedCells sharing_tables(self)

    @cython.locals(row=i64, col=i64)
    cpdef make_room(self, cells)

    cpdef add(self, cells)

    @cython.locals(flat=flat_cells, i=i64)
    cpdef remove(self, cells)

    cdef bint is_single(self, i64 row, i64 col)

    cpdef bint has(self, i64 row, i64 col)

    @cython.locals(top=i64, left=i64, height=i64, width=i64, row=i64, col=i64, found=list)
    cpdef recent_within(self, rect)

    @cython.locals(
        top=i64, left=i64, height=i64, width=i64, row=i64, col=i64, out=cython.uchar[:, :])
    cpdef show(self, rect, codes)

    @cython.locals(recent=CellSet, row=i64, col=i64)
    cpdef are_single(self, cells)
