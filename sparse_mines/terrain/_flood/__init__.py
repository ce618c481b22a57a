"""Follows the opening from tile to tile. It sees only hazards and starts, never a value."""
