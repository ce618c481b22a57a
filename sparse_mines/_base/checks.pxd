# Every call passes through these checks, so they are compiled. They need no C types.
