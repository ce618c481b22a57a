"""The games in version1/, played afresh. Those files must open for ever: never rewrite them."""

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


GAMES = [headline, world, dense]
