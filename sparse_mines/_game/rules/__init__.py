"""Works out what each action would do to a position, and changes nothing.

`moves` has the actions on one cell, `batch` those on many, and `editing` changes of the mines.
"""
