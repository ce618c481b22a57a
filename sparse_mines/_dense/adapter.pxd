cimport cython

from sparse_mines._dense.flags cimport Flagged, flagged_in
from sparse_mines._dense.lists cimport Grid, StringGrid, index


cdef Grid _grid_of(board)

cdef bint _checked(Grid grid, check_all)

cdef bint _is_hidden(int letter) noexcept

cdef tuple _as_click(click, Grid grid)

@cython.locals(most=index, row=index, col=index, letter=int)
cdef void _reveal(Grid grid, click, check_all)

@cython.locals(row=index, col=index, letter=int, flagged=Flagged)
cdef list _play(Grid grid, click, flags, chord, check_all)

@cython.locals(letter=int, missing=int, clicks=list, r=index, c=index)
cdef list _chord_clicks(Grid grid, index row, index col, Flagged flagged)

@cython.locals(mines=list, changed=list, row=index, col=index)
cdef list _click(Grid grid, list clicks, Flagged flagged)

@cython.locals(
    finished=bint, row=index, col=index, top=index, bottom=index, left=index, right=index,
    mines=index, r=index, c=index)
cdef bint _bfs(Grid grid, list queue, Flagged flagged, index most)
