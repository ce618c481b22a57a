"""Follows the opening from tile to tile, on threads or other machines. It reads only a `Source`."""
