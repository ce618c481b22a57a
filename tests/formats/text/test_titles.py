"""A title is skipped, and no part of a board ever is."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sparse_mines import Board, BoardError, FormatError

BOARD = Board(3, 4, [(0, 3), (2, 1)])
TITLES = ["Game 1", "Example 1:", "EXPERT", "my board", "December 2026", "8x8 field", "[a title]"]


@pytest.mark.parametrize(
    "title",
    [
        *map(str.encode, TITLES),
        "扫雷的棋盘".encode(),
        "扫雷".encode("gbk"),
        "Минное поле".encode("cp1251"),
    ],
)
@pytest.mark.parametrize(
    "body", [b"EEEM\nEEEE\nEMEE", b"...*\n....\n.*..", b'["EEEM", "EEEE", "EMEE"]', b"0,3\n2,1"]
)
def test_every_reader_skips_the_same_titles(load, title, body):
    assert load(title + b"\n" + body, (3, 4)) == BOARD


@pytest.mark.parametrize("title", ["Map", "game", "Game", "GAME"])
def test_a_line_that_two_slips_could_make_of_a_row_is_refused_with_advice(load, title):
    with pytest.raises(FormatError, match=r"line 1: .*if this line is a title, remove it"):
        load(f"{title}\nEEM\nEEE")


@pytest.mark.parametrize(
    "title", ["Beginner", "Board", "Mines", "level 3", "game 1", "Game 1", "Game 123", "扫雷"]
)
@pytest.mark.parametrize("cells", ["EM", "em", ".*"])
@pytest.mark.parametrize("width", [3, 5, 8])
@pytest.mark.parametrize("mark", ["", ","])
def test_ordinary_titles_need_no_size(load, title, cells, width, mark):
    rows = [cells[0] * width] * (width - 1) + [cells[1].ljust(width, cells[0])]
    text = "\n".join([title + mark * (width - 1), *map(mark.join, rows)])
    assert load(text) == Board(width, width, [(width - 1, 0)])


@pytest.mark.parametrize(
    "text",
    [
        "saved by me\nEEE\nEME\nEEM",
        "Level 1,,\n3,3,\n,,\n,M,\n,,M",
        "My board\nEEE\nEME\nEEM",
        "My board\nE E E\nE M E\nE E M",
        "My board,,,\n,,,\n,E,E,E\n,E,M,E\n,E,E,M",
        "Game 1\nE E E\nE M E\nE E M",
        "Beginner 3x3, 2026-03-12\nEEE\nEME\nEEM",
    ],
)
def test_titles_of_several_words(load, text):
    assert load(text) == Board(3, 3, [(1, 1), (2, 2)])


def test_a_spreadsheet_pads_a_title(load):
    assert load("Level 1,,\n,M,\n,,M") == Board(2, 3, [(0, 1), (1, 2)])


@pytest.mark.parametrize(
    "text",
    [
        "flag,,mine\n,*,\n,,*\n",
        ",Flag,\n,*,\n,,*\n",
        ",,flag\n,M,\n,,M\n",
        "flag,,\n,*,\n,,*\n",
        "Flag,\n,*,\n,,*\n",
        "💣,🚩,❓,\n,*,,\n,,*,\n",
        "💣🚩❓\n.*..\n..*.\n",
        "F H Q\nEEM\nEEE\n",
        "FHQ?\nEEMEE\nEEEEE\n",
        "fhq?\neemee\neeeee\n",
        "空雷旗\nEEM\nEEE\n",
        "flag flag mine\n. * .\n. . *\n",
        "QZE 1\nE E M\nE E E\n",
        "Eqa 1\nE E M\nE E E\n",
        "*   *  first row\n  *   \n     *\n",
        " *  # top row\n  *\n*  \n",
        "FFEM (flags)\nEEEE\nEEEE\n",
        "M E mine mine safe\nE E E E E E\n",
        "Flag..\n..*\n...\n",
        "Flag\n*\n.\n",
        "Top: 121\nMEM\nEEE\n",
    ],
)
def test_a_row_with_words_or_unknown_symbols_is_refused(load, text):
    with pytest.raises(FormatError, match="line 1: "):
        load(text)


@pytest.mark.parametrize("first", ["FFFEM", "oooo*", "FHQFH", "?????"])
@pytest.mark.parametrize("mark", ["", " ", ","])
@pytest.mark.parametrize("title", ["", "Beginner board\n"])
def test_a_row_in_another_alphabet_is_never_dropped(load, title, mark, first):
    with pytest.raises(FormatError, match=f"line {2 if title else 1}: "):
        load(title + "\n".join(map(mark.join, [first, "EEEEM", "EEEEE"])))


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("0 0 # note\n4 0", (6, 6)),
        ("1 2 corner mine\n4 0\n3 3", (6, 6)),
        ("first EEMEE row\nEMEEE\nEEEEE", None),
        ("top: EM\nEM\nEE", None),
    ],
)
def test_a_note_does_not_turn_a_first_row_or_mine_into_a_title(load, text, size):
    with pytest.raises(FormatError, match="line 1: "):
        load(text, size)


@pytest.mark.parametrize("width", range(1, 12))
@pytest.mark.parametrize(
    "first", ["QZ", "EQZ", "EEQZ", "EEQZE", "eeqze", "Eqz", "EEEEEasdfEEEEE", "nan nan nan", "----"]
)
def test_a_mistyped_first_row_is_refused_whatever_its_length(load, first, width):
    with pytest.raises(FormatError, match="line 1: "):
        load(f"{first}\n{'E' * width}\n{'M' * width}")


@pytest.mark.parametrize(
    "first",
    [
        "EMQZ",
        "EQEM top row",
        "1221 top row",
        "Top: 1221",
        "Board: EEEM",
        "E,oops,E,M",
        "#REF!,#REF!,#REF!,#REF!",
    ],
)
def test_a_first_row_with_a_word_in_it_is_refused(load, first):
    with pytest.raises(FormatError, match="line 1: "):
        load(f"{first}\nEEEE\nEMEE")


# Each slip inserts, replaces or deletes a character. Early places are drawn most often.
SLIPS = st.lists(
    st.tuples(
        st.integers(0, 60), st.integers(0, 1), st.text("QZqaEM*. ,;\t\n\"'#[]01", max_size=1)
    ),
    min_size=1,
    max_size=2,
)
SPELLINGS = [
    json.dumps,
    *(lambda rows, mark=mark: "\n".join(map(mark.join, rows)) for mark in ("", " ", ",", "\t")),
    lambda rows: f"{len(rows)} {len(rows[0])}\n" + "\n".join(map("".join, rows)) + "\n0 0",
]


@st.composite
def grids(draw):
    """With three rows and columns, two slips cannot remove a whole one of either."""
    cell = st.sampled_from(draw(st.sampled_from(["EM", "em", "EMBX", "EMBX12", ".*"])))
    width = draw(st.integers(3, 6))
    return draw(st.lists(st.lists(cell, min_size=width, max_size=width), min_size=3, max_size=4))


def mistype(text, slips):
    for at, length, char in slips:
        text = text[: at % len(text)] + char + text[at % len(text) + length :]
    return text


@settings(max_examples=10 * settings().max_examples)
@given(grids(), st.sampled_from(SPELLINGS), SLIPS)
def test_slips_never_shrink_a_grid(load, rows, spell, slips):
    text = mistype(spell(rows), slips)
    try:
        board = load(text)
    except FormatError as error:
        assert re.search(r"line \d|no board", str(error))
    else:
        # Two slips can join four rows in pairs, which makes a clean file of a wider grid.
        if len(rows) == 4 and text == spell([rows[0] + rows[1], rows[2] + rows[3]]):
            assert board.bounds == (0, 0, 2, 2 * len(rows[0]))
        else:
            assert board.bounds.height >= len(rows) and board.bounds.width >= len(rows[0])


@settings(max_examples=10 * settings().max_examples)
@given(grids(), st.sampled_from(["", " ", ",", ";", "\t"]), st.booleans(), st.data())
def test_a_row_with_cells_mistyped_missing_or_extra_is_never_dropped(load, rows, mark, empty, data):
    typos = [*"QZqaFo?#09EM*é雷💣"]
    if mark.strip(" "):  # a field can hold a word, or nothing for a safe cell
        typos += ["flag", "Flag", "MINE", "nan", "#REF!"]
        rows = [["" if empty and cell in "Ee." else cell for cell in row] for row in rows]
    for _ in range(data.draw(st.integers(1, 2))):
        at, length = data.draw(st.integers(0, len(rows[0]))), data.draw(st.integers(0, 1))
        rows[0][at : at + length] = data.draw(st.lists(st.sampled_from(typos), max_size=1))
    text = "\n".join(map(mark.join, rows)) + "\n"
    try:
        board = load(text)
    except FormatError as error:
        assert re.search(r"line \d|no board", str(error))
    else:
        # Round a grid of the classic symbols that has more than mines, empty rows are a margin.
        cells = {cell.upper() for row in rows for cell in row if cell}
        has_margin = cells <= set("EMBX12") and cells != {"M"}
        height = sum(map(any, rows)) if has_margin else len(rows)
        is_empty_or_a_size = not "".join(rows[0]).strip("0123456789")
        assert board.bounds.height == height or is_empty_or_a_size


@settings(max_examples=5 * settings().max_examples)
@given(st.sampled_from(["", "row,col\n"]), st.sampled_from(", ;\t"), SLIPS)
def test_slips_never_lose_a_mine(load, header, mark, slips):
    text = mistype(f"{header}234,345\n456,567\n678,789".replace(",", mark), slips)
    try:
        board = load(text, (10**6, 10**6))
    except BoardError as error:
        assert re.search(r"line \d", str(error))
    else:
        # Two slips can make a comment, or a clean file of two mines with spaces between thousands.
        two_mines = r"\d+( \d{3})*[,;\t|]\d+( \d{3})*\n\d+( \d{3})*[,;\t|]\d+( \d{3})*"
        if re.fullmatch(two_mines, text):
            assert len(board.mines) == 2
        else:
            assert len(board.mines) == 3 or re.search(r"(?m)^\W*#", text)
