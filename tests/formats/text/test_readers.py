"""Files as people save them."""

import csv

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sparse_mines import Board, BoardError, FormatError, OutOfBoundsError
from sparse_mines._formats.text import grid
from sparse_mines._formats.text.rows import Alphabet

from ...limits import peak_bytes
from .samples import FRESH, HEX, LISTS, PLAYED, RAWVF

MINES = Board(3, 4, [(0, 3), (2, 1)])
SHOWN = Board.from_dense(["BB1M", "11EE", "EXEE"])
CASES = (
    [(text, None, MINES) for text in FRESH]
    + [(text, None, SHOWN) for text in PLAYED]
    + [(text, (3, 4), MINES) for text in LISTS]
)


@pytest.mark.parametrize(("text", "size", "board"), CASES)
def test_every_spelling_in_every_encoding(load, text, size, board):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"):
        for newline in ("\n", "\r\n", "\r"):
            for spelled in (text, text.lower(), text.upper(), text + "\n\n"):
                assert load(spelled.replace("\n", newline).encode(encoding), size) == board
    assert load(text, (3, 4)) == board


@pytest.mark.parametrize("dtype", [np.int64, np.uint8, float])
def test_a_pasted_array(load, dtype):
    assert load(repr(np.array([[0, 3], [2, 1]], dtype)), (3, 4)) == MINES


def test_printed_pairs_of_numpy_integers(load):
    pairs = list(map(tuple, np.array([[0, 3], [2, 1]])))
    assert load(str(pairs), (3, 4)) == load("\n".join(map(str, pairs)), (3, 4)) == MINES


def test_an_array_that_numpy_abridged_is_refused(load):
    with pytest.raises(FormatError, match=r"line \d+: Ellipsis"):
        load(repr(np.ones((2000, 2), int)), (3, 4))


def test_binary_mbf(load):
    assert load(bytes.fromhex(HEX), name="board.mbf") == load(bytes.fromhex(HEX)) == MINES
    assert load(bytes([255, 254, 0, 1, 254, 253])) == Board(254, 255, [(253, 254)])


@pytest.mark.parametrize(
    ("text", "size", "board"),
    [
        ("3 4\n   *\n\n *\n", None, MINES),
        ("   *\n\n *\n", (3, 4), MINES),
        ("  \n  \n", None, Board(2, 2)),
        (".,,*\n*,,.", None, Board(2, 3, [(0, 2), (1, 0)])),
        ("2026-03-01\nsize,3,3\nrow,col\n1,2", (3, 3), Board(3, 3, [(1, 2)])),
        ("row,col\n", (2, 2), Board(2, 2)),
        ("[]", (2, 2), Board(2, 2)),
        (",,,\n,M,,\n,,,\n", None, Board(3, 4, [(1, 1)])),
        (",,,\n,M,E,\n,,,\n", None, Board(1, 2, [(0, 0)])),
        ("EEM\n\nEEE", (2, 3), Board(2, 3, [(0, 2)])),
        ("E,E,M\r\r\nE,E,E\r\r\n", None, Board(2, 3, [(0, 2)])),
        ("1,1\n1,M\n1,1", None, Board.from_dense(["11", "1M", "11"])),
        ("Mines by row and col\n1,2", (3, 3), Board(3, 3, [(1, 2)])),
        ("Mine list of March\n\n1,2\n# checked\n", (3, 3), Board(3, 3, [(1, 2)])),
        ('Game 1\n[["E", "M"]]', None, Board(1, 2, [(0, 1)])),
        ("Game 1\nEM\nEE", None, Board(2, 2, [(0, 1)])),
        ("   \n.*.\n...", (3, 3), Board(3, 3, [(1, 1)])),
        ("EE\nEE\nEE\nEE", None, Board(4, 2)),
        ("2 2\nE E\nE M", None, Board(2, 2, [(1, 1)])),
        ("1 1\nM E", None, Board.from_dense(["11", "ME"])),
        ("2 2\nM M\nE E", (2, 2), Board.from_dense(["MM", "EE"])),
        ("2 2\nM M\nE E", (3, 2), Board.from_dense(["22", "MM", "EE"])),
        ("10 11\n12 13\n", (20, 20), Board(20, 20, [(10, 11), (12, 13)])),
        ('x,y\n"1,234",1.2e+01\n', (20, 2000), Board(20, 2000, [(12, 1234)])),
        ("row;col\n999999999999999999.0;0", (10**18, 1), Board(10**18, 1, [(10**18 - 1, 0)])),
    ],
)
def test_edge_cases(load, text, size, board):
    assert load(text, size) == board


@pytest.mark.parametrize(
    ("content", "size", "words"),
    [
        ("", None, "no board"),
        ("\n", (3, 3), "empty"),
        ("\x0c\nE?", None, "line 2"),
        ("id,row,col\n1,1,1\nTotal,1,1", (3, 3), "line 3: .*totals"),
        ("B,n/a,E\nB,1,M\nB,1,E", None, "line 1: cell 2"),
        ("nan,E\n1,M\n1,E", None, "line 1: cell 1"),
        ("E,E,M,note\nE,E,E,\nE,E,E,", None, "line 1: cell 4"),
        ("E E M  first row\nE E E\nE E E", None, "line 1: "),
        ("EEM first row\nEEE\nEEE", None, "line 1: "),
        ("   \n.*.\n...", None, "line 1: this may be a gap"),
        ("Title,,\n,,\n*,,*\n,*,", None, "line 2: this may be a gap"),
        ("['EEM'\n 'EEE']", None, "line 1: a comma"),
        ("row,col\n1,2\n#N/A,#N/A\n", (3, 3), "line 3: '#N/A'"),
        ("row,col\n###,###\n", (3, 3), "line 2: '###'"),
        ("row,col\n1_0,1\n", (30, 3), "line 2: '1_0'"),
        ("#DIV/0!,2\n1,1\n", (3, 3), "line 1: .*neither"),
        ("x_pos,y_pos,note\n1,2,\n", (3, 3), "line 1: .*neither"),
        ("# columns: x, y\n\n1,2\n", (3, 3), "line 1: .*neither"),
        ("xcoord;ycoord\n1,2\n", (3, 3), "line 1: .*neither"),
        ("1,2\n0,1,2\n1,1,2", (3, 3), "line 2: there are 3 fields"),
        ('row,col,note\n1,2,"5 in\n0,0,x\n1,1,"7 in\n', (3, 3), "line 2: a quote"),
        ("EEE\nEE\n", None, "line 2: the row has 2 cells"),
        ("EEQE\nEEEE\n", None, "line 1: cell 3 is 'Q'"),
        ("EEQZ\nEEEE\n", None, "line 1: cell 3 is 'Q'"),
        ("EEEE\n\nE*EE\n", None, r"line 3: cell 2 is '\*'"),
        ("0,1,0\n0,0,0\n", None, "`array == 1` to Board.from_mask"),
        ("2 3\n0 1 9\n0 1 1\n", None, "== 9"),
        ("1 9\n0 0 0 0 0 0 0 0 1\n", (1, 9), "== 1"),
        ("[[0, 1, -1], [0, 1, 1]]", None, "== -1"),
        ("0,1,M\n0,1,1\n", None, "line 1: cell 1 is '0'"),
        ("M2\nEE", None, r"line 1: cell \(0, 1\) is 2"),
        ("Game 1\n\n2 3\nEEM\n\nE2E", None, r"line 6: cell \(1, 1\) is 2.*B may stand.*to_dense"),
        ('[\n"EEM",\n"E2E"]', None, r"line 3: cell \(1, 1\) is 2"),
        ("EEM\nEEE\n\nMEE\nEEE", None, "line 3: a blank line parts two grids"),
        (".,*\n,\n*,.", None, "line 2: a blank line parts two grids"),
        ("\n  *\n* *\n", None, "line 2: .*trimmed"),
        ("3x2x2\n..*\n...", None, "says 2 mines, but the grid has 1"),
        ("9 9 1\n1 2", (9, 9), "line 1: if this is the size"),
        (",1,2\n0,1,1", (3, 3), "line 2: there are 3 fields"),
        ("lon,lat\n\n1,2", (3, 3), "line 1: .*neither"),
        ("(0, 2)\n(1, 1)", None, "line 1: .*size="),
        ("(0, 2), (1, 1)", None, "line 1: .*size="),
        ("(0, 2)\n(1, 1)\n(1, l)", (3, 3), "line 3: "),
        ("(0, 2), (1, 1),\n(1, 1, 1)", (3, 3), "line 2: .*neither a pair"),
        ("first (0, 2)\n(1, 1)", (3, 3), "line 1: .*neither"),
        ("array([[0, 2]])\narray([[1, 1]])", (3, 3), "line [12]: "),
        ("[[5,2],[5,3],[3,2]]", None, "size="),
        ("[[0, 1],\n [1, 1],\n [1, 1, 1]]", (3, 3), "line 3: .*neither a pair"),
        ("[[0, 1],\n [1.5, 1]]", (3, 3), "line 2: '1.5' is not a whole"),
        ('[{"row": 0, "col": null}]', (3, 3), "line 1: 'None' is not a whole"),
        ('[{"a": 0, "b": 1}]', (3, 3), "line 1: .*`row` and `col`"),
        ("E,,E\nE,E,E\n", None, "line 1: cell 2 is empty"),
        ("3 4\n....\n....\n", None, "line 3: the grid ends after 2 rows"),
        ("2 2\nM M\nE E", None, "line 1: this may be the size or a row"),
        ("1 3\n...", (3, 1), "line 1: the size is"),
        ("   *\n *\n", None, "line 2: .*trimmed"),
        ("* *\n\n* *\n", None, "line 2: .*trimmed"),
        ("*. \n. *\n", None, "line 2: spaces may be"),
        ('[["E", "E"],\n ["E", "Q"]]', None, "line 2: cell 2 is 'Q'"),
        ('[["E", "E"],\n ["E", null]]', None, "line 2: cell 2"),
        ('[["E"],\n ["E"\n', None, "line 2: not a valid list"),
        ('[["E"],\n [E]]', None, "line 2: .*quoted"),
        ('{"board": 1}', None, "list of rows"),
        ("[" * 5000, None, "nested"),
        ("row,col\n1,1\n", None, "size="),
        ("1,1\n0,0\n", None, "size="),
        ("a,b\n1,1\n", (3, 3), "line 1: .*neither"),
        ("1,l\n1,1\n", (3, 3), "line 1: .*neither"),
        ("row,col,row\n1,1,1\n", (3, 3), "line 1: two columns"),
        ("row,col,x,y\n1,2,1,2\n", (3, 3), "line 2: row and col say"),
        ("row,col\n1,1\n1.5,1\n", (3, 3), "line 3: '1.5' is not a whole"),
        ("row,col\n1.000,1\n", (3, 3), "line 2: .*thousands"),
        ("row,col\n1.2E+11,1\n", (10**12, 3), "line 2: .*rounding"),
        ("row,col\n1,\n", (3, 3), "line 2: a number is missing"),
        ("row,col\n1,1,2\n", (3, 3), "line 2: there are 3 fields"),
        ('row,col,note\n1,1,"open\n2,2,x\n', (3, 3), "line 2: a quote"),
        ("04 03 00 02 03 00", None, "cut off"),
        ("04 03 00 01 04 00", None, "x=4"),
        (b"\x89PNG\r\n\x1a\n\0\0", None, "not text"),
        ("EM".encode("utf-16")[:-1], None, "not valid utf-16"),
        (b"EEE\nE\xe9E", None, "line 2: cell 2 is '\ufffd'"),
        ('Input: board = [["E"]], click = [0,0]\nOutput: [["B"]]', None, "line 1: .*more than one"),
        ('[["E"]]\n[["B"]]', None, "line 2: .*more than one"),
        ('[1, "M"]\n[1, 1]', None, "line 1: "),
        ("['EEM'  # top\n 'EEE']", None, "line 1: a comma"),
        ('EEE\n["EEM"]', None, "line 2: "),
        ("1 2\n.*\n1 2\n*.\n0 0", None, "line 3: "),
        ("..\n.*\n0 0", None, "line 3: "),
        ("```\nEM\n```\n```\nEE\n```", None, "line 4: cell 1"),
        (f"{RAWVF}\n{RAWVF}", None, "line 6: .*exactly one `Board:`"),
        (RAWVF.replace("Width", "Wide"), None, "line 6: .*`Width:`"),
        (RAWVF.replace("0000\n", ""), None, "line 8: the grid ends after 2 rows"),
        ("2 3\n..o\no..", None, "line 2: cell 3 is 'o'"),
        (". *\n   \n*..", None, "line 2: this may be a gap"),
        ("0,1\n1,1\nrow,col", (3, 3), "line 1: a mine stands above the header"),
        ("EEM\nEEE\nrow,col", (2, 3), "line 3: "),
        ("Mines: 0 1\n1 1", (3, 3), "line 1: .*neither"),
        ("#lon,lat\n1,1", (3, 3), "line 1: .*neither"),
        ("#0 1\n1 1", (3, 3), "line 1: .*neither"),
    ],
)
def test_wrong_or_ambiguous_files_are_explained(load, content, size, words):
    with pytest.raises(FormatError, match=f"board.txt: .*{words}"):
        load(content, size)


@pytest.mark.parametrize("spell", ["{}".format, '"{}",'.format, ",".join, " ".join])
def test_a_row_may_be_longer_than_a_csv_field(load, spell):
    width = csv.field_size_limit() + 1
    row = spell("." * (width - 1) + "*")
    assert load(f"{row}\n{row}") == Board(2, width, [(0, width - 1), (1, width - 1)])


def test_a_mine_off_the_board_names_its_line(load):
    with pytest.raises(OutOfBoundsError, match=r"line 3: mine \(0, -1\)"):
        load("x,y\n0,0\n-1,0\n", (3, 3))


def test_a_line_that_may_be_another_size_is_not_just_called_a_mine(load):
    with pytest.raises(OutOfBoundsError, match="line 1: this is not the size asked for"):
        load("9 16\n1 2\n", (16, 9))


def test_a_large_binary_file_is_refused_from_its_start(tmp_path):
    with open(tmp_path / "film.bin", "wb") as file:
        file.truncate(10**8)
    with peak_bytes() as peak, pytest.raises(FormatError, match="not text"):
        Board.load(tmp_path / "film.bin")
    assert peak.bytes < 10**7


@pytest.mark.parametrize(
    ("text", "mines"),
    [("3x2x1\n01#\n01?", 1), ("A puzzle\n0;1;#\n0;1;?", None), ('[[0, 1, "#"], "01?"]', None)],
)
def test_a_grid_in_the_callers_own_alphabet(text, mines):
    found = grid.read(text, [Alphabet("012345678#?", "only digits, # and ?")])
    assert (found.rows, found.bounds[2:], found.mines) == (["01#", "01?"], (2, 3), mines)
    with pytest.raises(FormatError, match="cell 3 is '#'; no hashes"):
        grid.read(text, [Alphabet("012345678?", "no hashes")])


@pytest.mark.parametrize("mark", ", ;\t")
def test_a_long_list_is_read_whole(load, mark):
    mines = [(row, row * 7 % 1000) for row in range(20_000)]
    text = "\n".join(f"{row}{mark}{col}" for row, col in mines)
    assert list(load(text, (20_000, 1000)).mines) == mines


def test_a_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError):
        Board.load(tmp_path / "absent.mines")


JUNK = st.binary(max_size=3) | st.text('EM*. ,;\t"\n[]\\-e0199', max_size=6).map(str.encode)


@settings(max_examples=10 * settings().max_examples)
@given(
    st.sampled_from([*(text.encode() for text, _, _ in CASES), bytes.fromhex(HEX)]),
    st.lists(st.tuples(st.integers(0, 80), st.integers(0, 4), JUNK), min_size=1, max_size=4),
    st.sampled_from([None, (3, 4)]),
    st.sampled_from(["a.txt", "a.mbf", "a.mines"]),
)
def test_damaged_input_gives_a_board_or_a_board_error(load, data, edits, size, name):
    for at, length, junk in edits:
        data = data[:at] + junk + data[at + length :]
    try:
        board = load(data, size, name)
    except BoardError as error:
        assert name in str(error)
    else:
        assert size in (None, board.bounds[2:]) and board.bounds.area > 0


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("1,2\n3,\n", "line 3: a number is missing"),
        ("1,2\n3\n4,5,6\n", "line 3: there are 1 fields"),
        ("1,2\n3,9\n", "line 3: mine"),
        (f"1,2\n3,{2**64 + 1}\n", "line 3: mine"),
    ],
)
def test_a_slip_in_a_tidy_table_is_named_by_its_line(tmp_path, body, words):
    (tmp_path / "mines.csv").write_text(f"row,col\n{body}")
    with pytest.raises(ValueError, match=words):
        Board.load(tmp_path / "mines.csv", size=(9, 9))


@pytest.mark.parametrize("form", ["{},1", "[[{}, 1]]", "[({}, 1)]", '[{{"row": {}, "col": 1}}]'])
def test_a_number_means_the_same_in_every_form(load, form):
    size = (10**18, 10**18)
    for number, row in [("9007199254740993.0", 2**53 + 1), ("1.20e+01", 12), ("7.", 7)]:
        assert list(load(form.format(number), size).mines) == [(row, 1)]
    for number, words in [("1.23457E+11", "lost digits"), ("3.00000000000000001", "not a whole")]:
        with pytest.raises(FormatError, match=words):
            load(form.format(number), size)


def test_a_line_with_rows_cols_and_mines(load):
    assert load("2 4 1\n..*.\n....") == Board(2, 4, [(0, 2)])
    assert load("2 3 2\nM M M\nE E E").bounds[2:] == (3, 3)
    for rows in ("..*\n...\n...", "E E M\nE E E\nE E E", "  *\n   \n   "):
        assert load(f"3 3 1\n{rows}") == Board(3, 3, [(0, 2)])
    assert load("1.0,1.0,1.0\n1.0,M,1.0").bounds[2:] == (2, 3)
    assert load("111 111 111\n1M1 1M1 1M1").bounds[2:] == (2, 9)
    with pytest.raises(FormatError, match="says 2 mines"):
        load("2 4 2\n..*.\n....")
