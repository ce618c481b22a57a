cimport cython

ctypedef long long place

cdef int _EIGHT, _EXPLODED, _FLAGGED, _HIDDEN


cdef class Visible:
    cpdef int code(self, place row, place col) except -1


@cython.locals(missing=int, clicks=list, r=place, c=place, code=int)
cpdef list chord_clicks(
    Visible seen, place row, place col, place top, place left, place bottom, place right)
