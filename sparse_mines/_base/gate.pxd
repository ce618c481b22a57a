cdef class Gate:
    cdef object _lock, _writing, _unfinished

    cpdef publish(self, finish)

    cdef _finish(self)
