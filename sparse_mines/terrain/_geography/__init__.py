"""Where a raster's pixels lie on the map and on the globe, and how much ground they cover."""
