"""What every other layer uses: errors, geometry, cell codes, checks, the gate and atomic writes.

It imports nothing else of the package.
"""
