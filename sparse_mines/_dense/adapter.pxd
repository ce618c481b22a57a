cimport cython

from sparse_mines._base.chord cimport Visible, chord_clicks, place
from sparse_mines._dense.flags cimport Flagged, flagged_in
from sparse_mines._dense.lists cimport Grid, index
from sparse_mines._dense.strings cimport StringGrid

cdef index _SMALL_GRID
cdef int _EXPLODED, _FLAGGED, _HIDDEN


cdef class _Seen(Visible):
    cdef Grid grid
    cdef Flagged flagged

    @cython.locals(letter=int)
    cpdef int code(self, place row, place col) except -1


cdef Grid _grid_of(board)

cdef void _check(Grid grid, check_all)

cdef tuple _as_click(click, Grid grid)

@cython.locals(row=index, col=index, letter=int)
cdef void _reveal(Grid grid, click, check_all)

@cython.locals(row=index, col=index, flagged=Flagged, seen=_Seen)
cdef list _play(Grid grid, click, flags, chord, check_all)

@cython.locals(clicks=index, area=index)
cdef void _open(Grid grid, list cells, Flagged flagged, bint listing)

@cython.locals(mines=list, changed=list, row=index, col=index)
cdef list _click(Grid grid, list clicks, Flagged flagged)

@cython.locals(
    finished=bint, row=index, col=index, top=index, bottom=index, left=index, right=index,
    mines=index, r=index, c=index)
cdef bint _bfs(Grid grid, list queue, Flagged flagged, index most)
