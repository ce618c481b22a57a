# Every move makes a new history, so this is compiled. It needs no C types.
