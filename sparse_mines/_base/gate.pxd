cimport cython

cdef bint _COMPILED


@cython.final
cdef class Gate:
    cdef readonly object lock
    cdef bint _is_in_call
    cdef object _call_lock, _unfinished
    cdef public object escort
    cdef object __weakref__

    cpdef read(self, call, tuple args=*, dict kwargs=*)

    cpdef write(self, call, tuple args=*, dict kwargs=*)

    cdef _enter(self, bint writing, call, tuple args, dict kwargs)

    cdef _locked(self, bint writing, call, tuple args, dict kwargs)

    cdef _run(self, bint writing, call, tuple args, dict kwargs)

    cpdef publish(self, finish)

    cdef _finish(self)
