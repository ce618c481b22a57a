"""Turns a finished flood into arrays, figures, pictures and files, by reading its tiles again."""
