"""`sparse-mines play`: a local server, and the page in `static/` that it serves.

It uses the public interface alone, but for the shared file helpers, so it also shows how to build a
front end; docs/viewer.md says where to start. Only `app` and `server` need the `play` extra.
"""
