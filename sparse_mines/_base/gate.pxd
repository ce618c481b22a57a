cdef class Gate:
    cdef object _lock, _unfinished

    cpdef read(self, call, tuple args=*, dict kwargs=*)

    cpdef write(self, call, tuple args, dict kwargs)

    cdef _run(self, call, tuple args, dict kwargs)

    cpdef publish(self, finish)

    cdef _finish(self)
