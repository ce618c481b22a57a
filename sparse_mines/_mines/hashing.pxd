cimport cython

from sparse_mines._kernel.bits cimport word_t

cdef word_t ALL, GAMMA, FIRST, SECOND


@cython.locals(word=word_t)
cpdef word_t draw_one(word_t key, word_t counter) noexcept

@cython.locals(words=word_t[::1], i=Py_ssize_t)
cpdef draw(keys, counters)

cdef word_t _mixed(word_t word) noexcept
