"""What every other layer uses: errors, geometry, cell codes, argument checks and atomic writes.

It imports nothing else of the package.
"""
