"""Rasters for the terrain tests."""

import numpy as np


class Virtual:
    """A source that computes its pixels, and notes each read."""

    def __init__(self, shape, pixels):
        self.shape, self.pixels, self.reads = shape, pixels, []

    def __getitem__(self, index):
        self.reads.append(tuple(side.start for side in index))
        return self.pixels(*index)


def mask_of(rows, cols, mines):
    mask = np.zeros((rows, cols), bool)
    for mine in mines:
        mask[mine] = True
    return mask


def noise(shape, density, clear, seed=1):
    mask = np.random.default_rng(seed).random(shape) < density
    row, col = clear
    mask[max(row - 3, 0) : row + 4, max(col - 3, 0) : col + 4] = False
    return mask


def codes_of(game, bounds):
    return [[255 if code == 254 else code for code in row] for row in game.view(bounds)]


def assert_matches(result, game):
    assert (result.count, result.exploded) == (len(game.revealed), game.state == "lost")
    assert result.view().tolist() == codes_of(game, result.bounds)
