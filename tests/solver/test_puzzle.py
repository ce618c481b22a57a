"""`Puzzle`."""

import itertools
import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import Board, BoardError, FormatError
from sparse_mines.solver import Puzzle, certain, chances, play

from ..reference import around, cells_in
from ..strategies import rects
from .games import answers, games

ROWS = ["EF1B", "X21B"]


@given(games(), st.none() | rects(-1, 6, 5))
def test_it_gets_the_answers_of_a_board_that_looks_like_it(gears, played, rect):
    board, game = played
    if board.density is None:
        puzzle = Puzzle(board.view(), mines=len(game.mines))
    elif game.cells - game.revealed <= game.mines:
        return  # The board says that it is won, which its cells do not show.
    else:
        puzzle = Puzzle(board.view(), density=board.density)
    assert answers(puzzle, rect) == answers(board, rect)


@given(st.sampled_from([(1, 8), (2, 5), (3, 4)]), st.randoms(use_true_random=True))
def test_it_is_refused_exactly_if_no_layout_fits(gears, shape, rng):
    cells = sorted(cells_in((0, 0, *shape)))
    shows = dict(zip(cells, rng.choices("??????X011223", k=len(cells)), strict=True))
    total = rng.choice([None, rng.randrange(6)])
    known, hidden = ({c for c in cells if shows[c] == symbol} for symbol in "X?")
    digits = {cell: int(shows[cell]) for cell in cells if shows[cell].isdigit()}
    totals = {
        len(known) + size
        for size in range(len(hidden) + 1)
        for mines in itertools.combinations(hidden, size)
        if all(len(known.union(mines) & set(around(c))) == n for c, n in digits.items())
    }
    grid = np.reshape(list(shows.values()), shape)
    if total in totals or (totals and total is None):
        Puzzle(grid, mines=total)
        return
    with pytest.raises(BoardError, match="total" if totals else "digit at") as caught:
        Puzzle(grid, mines=total)
    if not totals:
        assert tuple(map(int, re.findall(r"\d+", str(caught.value)))) in digits


@pytest.mark.parametrize(
    ("rows", "total", "words"),
    [
        (["?" * 92, "1" * 91 + "2"], None, "digit at"),  # Only the two ends together disagree.
        (["?1??"], 0, "at least 1 more"),
        (["?1??"], 3, "at least 1 more than"),
        (["?1?"], 4, "from 0 to 3"),
    ],
)
def test_a_refusal_names_its_cause(rows, total, words):
    with pytest.raises(BoardError, match=words):
        Puzzle(rows, mines=total)


@pytest.mark.parametrize(
    "grid",
    [
        ["?f10", "*21b"],
        [["#", "F", 1, 0], ("X", "2", "1", "B")],
        np.array([list("hF1B"), list("X21B")]),
        np.array([b"eF1B", b"X21B"]),
        np.array([[255, 10, 1, 0], [9, 2, 1, 0]], np.uint8),
        [[255, 10, 1, 0], [9, 2, 1, 0]],
    ],
)
def test_each_way_to_write_a_grid(grid):
    assert str(Puzzle(grid)).split() == ROWS


@pytest.mark.parametrize("cell", [".", "x", "M", "9", " ", "", 11, 254, -1, 1.0, True, None])
def test_any_other_symbol_is_refused_with_the_legend(cell):
    with pytest.raises(BoardError, match=r"cell \(0, 1\).*F for a flag"):
        Puzzle([["?", cell]])


def test_other_mistakes():
    for grid in ([], [""], ["??", "?"]):
        with pytest.raises(BoardError):
            Puzzle(grid)
    for call in (lambda: Puzzle("?1"), lambda: Puzzle([1, 2]), lambda: play(Puzzle(["?"]))):
        with pytest.raises(TypeError):
            call()
    with pytest.raises(BoardError, match="not both"):
        Puzzle(["?"], mines=1, density=0.1)
    with pytest.raises(BoardError, match="`mines`"):
        chances(Puzzle(["?1?"]))


def test_it_keeps_its_own_copy():
    codes = Board.from_dense(["M1"]).view()
    puzzle = Puzzle(codes)
    codes[0, 1] = 255
    assert certain(puzzle).mines.tolist() == [[0, 0]]


@pytest.mark.parametrize(
    "text",
    [
        "?F10\n*210\n",
        "# F 1 0\r\nX 2 1 0\r\n",
        "My game\n\nH,F,1,0\nX,2,1,0",
        "4x2x2\nHF10\nX210",
        json.dumps(ROWS),
        json.dumps([["#", "F", 1, 0], ["X", 2, 1, 0]]),
        json.dumps([[255, 10, 1, 0], [9, 2, 1, 0]]),
        "255,10,1,0\n9,2,1,0",
    ],
)
def test_each_way_to_write_a_file(tmp_path, text):
    (path := tmp_path / "game").write_bytes(text.encode())
    puzzle = Puzzle.load(path, mines=2)
    assert str(puzzle).split() == ROWS and chances(puzzle).values.tolist() == [0, 1]


def test_the_first_line_of_a_file(tmp_path):
    (path := tmp_path / "game.mine").write_text("4x1x2\n1HHH")
    assert chances(Puzzle.load(path)).elsewhere == 0.5
    for other in ({"mines": 1}, {"density": 0.1}):
        with pytest.raises(BoardError, match="gives 2 mines"):
            Puzzle.load(path, **other)
    path.write_text("1 1\n? ?")
    assert str(Puzzle.load(path)).split() == ["11", "EE"]
    path.write_text("[[10, 1, 0]]")
    assert str(Puzzle.load(path)) == "F1B"
    path.write_text("2 2\n? ?\n? ?")
    with pytest.raises(FormatError, match="the size or a row"):
        Puzzle.load(path)
    path.write_text("?1?\n1.1")
    with pytest.raises(FormatError, match=r"line 2.*F for a flag"):
        Puzzle.load(path)


def test_the_advice_for_a_blank_line_can_be_followed(tmp_path):
    (path := tmp_path / "game").write_text("?F10\n\n*210")
    with pytest.raises(FormatError, match=r"line 2.*WIDTHxHEIGHTxMINES"):
        Puzzle.load(path)
    path.write_text("4x2x2\n?F10\n\n*210")
    assert str(Puzzle.load(path)).split() == ROWS


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (",1,?\n,1,?", 1),  # If the first column is hidden cells, the last need hold no mine.
        ("?;1;\n?;1;", 1),
        ("?\t1\t\n?\t1\t", 1),
        (",,\n1,1,1\n?,?,?", 1),
        ("?,?,?\n1,1,1\n,,", 3),
        ("My game\n,,\n?,1,?", 2),
        ("| |1|?|\n| |1|?|", 1),
        ("?1 1?\n?1 1?", 1),  # The space is a column of blanks.
        ("? 1   1 ?\n? 1   1 ?", 1),
        ("?1 \n 1?", 2),
        ('["?1 1?",\n"?1 1?"]', 1),
    ],
)
def test_what_could_be_a_cell_is_never_dropped(tmp_path, text, line):
    (path := tmp_path / "game").write_text(text)
    with pytest.raises(FormatError, match=rf"line {line}: .*write 0 for a blank"):
        Puzzle.load(path)


@pytest.mark.parametrize(
    "text",
    [
        "4x2x2\n,,,,,\n,?,F,1,0,\n,*,2,1,0,",
        "4x2x2\n?F 10\n*2 10",
        "| ? | F | 1 | 0 |\n| * | 2 | 1 | 0 |",
        "?F10,,\n*210,,",
        "    ?F10\n    *210  ",
        "?  F 1 0\n * 2 1  0",
        "255  10   1   0\n  9   2   1   0",
    ],
)
def test_padding_that_cannot_be_cells_is_dropped(tmp_path, text):
    (path := tmp_path / "game").write_text(text)
    assert str(Puzzle.load(path)).split() == ROWS
