"""Positions as other programs print them."""

import pytest

from sparse_mines import Board, BoardError, FormatError
from sparse_mines._cli.output import print_grid
from sparse_mines.solver import Puzzle


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "position.txt").write_text(text)
        return Puzzle.load(tmp_path / "position.txt")

    return load


@pytest.mark.parametrize("mark", ["", " ", ","])
def test_a_line_with_rows_cols_and_mines_is_read_or_named(load, mark):
    def under(line, rows, cols):
        return load("\n".join([(mark or " ").join(line.split()), *[mark.join("?" * cols)] * rows]))

    assert repr(under("2 4 3", 2, 4)) == "<Puzzle 2 x 4, 3 mines>"
    assert repr(under("9 3 10", 9, 3)) == "<Puzzle 9 x 3, 10 mines>"
    with pytest.raises(FormatError, match="size"):
        under("4 2 3", 2, 4)
    if mark:  # The line is then spelled just as a row is.
        with pytest.raises(FormatError, match="the size or a row"):
            under("2 3 2", 2, 3)
    else:
        assert repr(under("2 3 2", 2, 3)) == "<Puzzle 2 x 3, 2 mines>"


def test_three_digits_that_are_no_size_are_a_row(load):
    assert str(load("1 2 1\n? ? ?\n? ? ?")).split() == ["121", "EEE", "EEE"]


@pytest.mark.parametrize("corner", [(0, 0), (-2, -12), (998, 95)])
@pytest.mark.parametrize("size", [(1, 4), (3, 2), (3, 3), (12, 14)])
def test_numbered_axes_are_named(load, capsys, corner, size):
    board = Board.infinite(density=0.2, seed=1)
    print_grid(board, board.bounds._make((*corner, *size)), corner)
    with pytest.raises(FormatError, match="axes are numbered"):
        load(capsys.readouterr().out)


def test_x_for_a_hidden_cell_is_named():
    with pytest.raises(BoardError, match=r"X and \* are mines; write \?"):
        Puzzle(["XX2X", "1XXX", "XXX1"])
