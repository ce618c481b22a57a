"""Sets of cells as users meet them: `Region`, the set operators, and cells given as arguments.

It builds on the kernel's spans, and knows nothing of mines or games.
"""
