# Every call works with rectangles, so this is compiled. It needs no C types.
