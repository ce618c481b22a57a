from sparse_mines._dense.lists cimport index


cdef class Flagged:
    cdef object cells

    cdef bint has(self, index row, index col)


cdef class FlaggedMask(Flagged):
    cdef index width

    cdef bint has(self, index row, index col)


cpdef Flagged flagged_in(flags, index height, index width)
