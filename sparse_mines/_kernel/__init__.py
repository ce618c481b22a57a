"""The inner loops, on flat arrays of integers. They know nothing of games, and import `_base` only.

They are plain Python that Cython compiles, with the C types in a .pxd beside each file. Compiled
code checks no index, so the layers above check whatever they pass down.
"""
