"""Sphinx's settings, for `make docs`."""

import os

os.environ["SPARSE_MINES_PURE"] = "1"  # so that the docstrings are those of the source

project = html_title = "sparse_mines"
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
html_theme = "furo"
html_show_copyright = False
default_role = "literal"
myst_heading_anchors = 3
autodoc_member_order = "bysource"
autodoc_typehints = "none"
