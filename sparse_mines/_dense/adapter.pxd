cimport cython

from sparse_mines._kernel.letters cimport Grid, index


@cython.locals(most=index, row=index, col=index, letter=int)
cdef void _play(Grid grid, click, check_all)

cdef tuple _as_click(click, Grid grid)

@cython.locals(
    queue=list, finished=bint, place=index, top=index, bottom=index, left=index, right=index,
    mines=index, r=index, c=index)
cdef bint _bfs(Grid grid, index row, index col, index most)
