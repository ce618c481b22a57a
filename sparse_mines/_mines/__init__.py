"""Where mines come from: a list, or a seed and a density."""
