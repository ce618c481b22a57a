cdef class Gate:
    cdef readonly object lock
    cdef object _unfinished
    cdef public object journal
    cdef object __weakref__

    cpdef read(self, call, tuple args=*, dict kwargs=*)

    cpdef write(self, call, tuple args, dict kwargs)

    cdef _with_journal(self, bint writing, call)

    cpdef hold(self, call, tuple args=*, dict kwargs=*)

    cdef _run(self, call, tuple args, dict kwargs)

    cpdef publish(self, finish)

    cdef _finish(self)
