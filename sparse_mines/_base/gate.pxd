cdef class Gate:
    cdef object _lock, _unfinished
    cdef public object journal

    cpdef read(self, call, tuple args=*, dict kwargs=*)

    cpdef write(self, call, tuple args, dict kwargs)

    cdef _with_journal(self, bint writing, call)

    cpdef hold(self, call, tuple args=*, dict kwargs=*)

    cdef _run(self, call, tuple args, dict kwargs)

    cpdef publish(self, finish)

    cdef _finish(self)
