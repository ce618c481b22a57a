from sparse_mines._game.delta cimport Delta


cdef class Move:
    cdef readonly Delta _delta
    cdef readonly object _field
    cdef object _region, _exploded, _scattered
