"""The games in the version folders, played afresh. Those must open for ever: never rewrite them."""

from sparse_mines import Board


def headline():
    board = Board.random(10**6, 10**6, 100, seed=2**64 - 1, safe=(5, 5))
    board.flag(0, 0)
    board.reveal(5, 5)
    board.unflag(0, 0)
    board.undo()
    return board


def world():
    board = Board.infinite(density=0.05, seed=7, safe=(-3, 4), keep_playing=True, history=3)
    board.reveal(-3, 4, within=(-20, -20, 40, 40))
    board.flag(*next(iter(board.pending)))
    board.reveal(*board.mines.within((-9, -9, 18, 18))[0])
    board.resume((-20, 0, 40, 40))
    board.flag(-(10**18), 10**18 - 1)
    board.reveal(*next(iter(board.pending)), within=(-30, -30, 60, 60))
    board.undo()
    return board


def dense():
    board = Board.from_dense(["B1EE", "B1ME", "EEEE"])
    board.flag(1, 2)
    board.chord(0, 1)
    return board


def batches():
    board = Board.random(30, 30, 60, seed=3, safe=(4, 4), keep_playing=True)
    board.flag_many([(0, 0), (4, 6), (29, 29)])
    board.reveal_many([(4, 4), (20, 20), *board.mines.within(board.bounds)[:2].tolist()])
    board.unflag_many([(0, 0), (29, 29)])
    board.flag_many([(29, 0), (29, 29)])
    board.undo()
    return board


def edited():
    board = Board.infinite(density=0.05, seed=7, safe=(0, 0), history=2)
    board.edit_mines(add=[(9, 9), (10**18 - 1, 0)], remove=board.mines.within((-9, -9, 9, 9)))
    board.reveal_many([(0, 0), (1, 1)], within=(-12, -12, 24, 24))
    board.make_safe(*board.mines.within((30, 30, 9, 9))[0])
    board.flag_many(board.pending.to_array()[:3])
    board.resume((-20, 0, 40, 20))
    return board


def fair():
    board = Board.infinite(density=0.2, seed=7, safe=(5, -3), no_guess=True, keep_playing=True)
    board.reveal(5, -3)
    board.reveal(*board.mines.within((0, -9, 9, 9))[0])
    board.reveal(*board.start_near(10**17, 0))
    board.flag(9, -9)
    board.undo()
    return board


VERSION_OF = {headline: 1, world: 1, dense: 1, fair: 3, batches: 2, edited: 2}
GAMES = list(VERSION_OF)
