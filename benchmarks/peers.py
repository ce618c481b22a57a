"""The same work, done as a user of other tools would do it."""

from collections import deque
from typing import Any

import numpy as np

from sparse_mines import Board, Cell

AROUND = [(dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc]
BLOCK = np.ones((3, 3), np.uint8)


def textbook(board: list[list[str]], click: tuple[int, int]) -> list[list[str]]:
    """A breadth-first search on lists. It checks nothing and keeps no history."""
    rows, cols = len(board), len(board[0])
    row, col = click
    if board[row][col] == "M":
        board[row][col] = "X"
    if board[row][col] != "E":
        return board
    board[row][col] = "B"
    queue = deque([(row, col)])
    while queue:
        row, col = queue.popleft()
        mines, hidden = 0, []
        for dr, dc in AROUND:
            r, c = row + dr, col + dc
            if 0 <= r < rows and 0 <= c < cols:
                if board[r][c] == "M":
                    mines += 1
                elif board[r][c] == "E":
                    hidden.append((r, c))
        if mines:
            board[row][col] = str(mines)
            continue
        for r, c in hidden:
            board[r][c] = "B"
            queue.append((r, c))
    return board


def textbook_on_strings(board: list[str], click: tuple[int, int]) -> list[str]:
    """The same on a list of strings, for a click on a hidden, safe cell."""
    rows, cols, queue = len(board), len(board[0]), deque([click])
    seen = {click}
    while queue:
        row, col = queue.popleft()
        mines, hidden = 0, []
        for dr, dc in AROUND:
            r, c = row + dr, col + dc
            if 0 <= r < rows and 0 <= c < cols:
                if board[r][c] == "M":
                    mines += 1
                elif board[r][c] == "E":
                    hidden.append((r, c))
        board[row] = f"{board[row][:col]}{mines or 'B'}{board[row][col + 1 :]}"
        for cell in () if mines else hidden:
            if cell not in seen:
                seen.add(cell)
                queue.append(cell)
    return board


def textbook_click(
    board: list[list[str]], click: tuple[int, int], flags: set[tuple[int, int]], chord: bool
) -> list[tuple[int, int]]:
    """The same search with flags and chords. It returns the cells that changed."""
    rows, cols = len(board), len(board[0])

    def around(row: int, col: int) -> list[tuple[int, int]]:
        return [
            (row + r, col + c) for r, c in AROUND if 0 <= row + r < rows and 0 <= col + c < cols
        ]

    symbol, changed = board[click[0]][click[1]], []
    if symbol in "EM":
        queue = deque([click] if click not in flags else [])
    else:
        near = around(*click)
        marked = sum((r, c) in flags or board[r][c] == "X" for r, c in near)
        fits = chord and symbol == "B12345678"[marked]
        queue = deque(cell for cell in near if fits and cell not in flags)
    while queue:
        row, col = cell = queue.popleft()
        if board[row][col] == "M":
            board[row][col] = "X"
            changed.append(cell)
        elif board[row][col] == "E":
            near = around(row, col)
            mines = sum(board[r][c] in "MX" for r, c in near)
            board[row][col] = "B12345678"[mines]
            changed.append(cell)
            if not mines:
                queue += [(r, c) for r, c in near if board[r][c] == "E" and (r, c) not in flags]
    return changed


def numpy_batch(boards: np.ndarray, clicks: np.ndarray) -> None:
    """One click on each board, by dilating the blanks reached until no board gains a cell."""

    def sum_round(cells: np.ndarray) -> np.ndarray:
        padded = np.pad(cells.view(np.uint8), ((0, 0), (1, 1), (1, 1)))
        columns = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
        return columns[:, :, :-2] + columns[:, :, 1:-1] + columns[:, :, 2:]

    letters = boards.view(np.uint8)
    mines, hidden = (letters == ord("M")) | (letters == ord("X")), letters == ord("E")
    counts, clicked = sum_round(mines), np.zeros(boards.shape, bool)
    clicked[np.arange(len(boards)), clicks[:, 0], clicks[:, 1]] = True
    opened, blank, active = clicked & hidden, counts == 0, np.arange(len(boards))
    while len(active):
        before = opened[active]
        after = before | (sum_round(before & blank[active]) > 0) & hidden[active]
        opened[active], active = after, active[(after != before).any(axis=(1, 2))]
    letters[opened] = np.frombuffer(b"B12345678", np.uint8)[counts[opened]]
    letters[clicked & mines] = ord("X")


def numpy_bot(board: Board) -> Board:
    """Plays every pocket out by the rule of one digit, with a guess whenever that sticks."""
    while len(digits := board.frontier()):
        near = digits[:, None, :2] + AROUND
        codes = board.at(near.reshape(-1, 2)).reshape(-1, 8)
        hidden = codes == Cell.HIDDEN
        need = digits[:, 2] - np.isin(codes, (Cell.FLAGGED, Cell.EXPLODED)).sum(axis=1)
        risk = need / hidden.sum(axis=1)
        safe, mines = (np.unique(near[hidden & (risk == r)[:, None]], axis=0) for r in (0, 1))
        if not (len(safe) or len(mines)):  # one guess in each 100 x 100 cells
            order = risk.argsort()
            best = order[np.unique(digits[order, :2] // 100, axis=0, return_index=True)[1]]
            safe = near[best, hidden[best].argmax(axis=1)]
        for cell in mines.tolist():
            board.flag(*cell)
        for cell in safe.tolist():
            board.reveal(*cell)
    for cell in board.hidden() - board.flags:  # walled in by mines
        board.reveal(*cell)
    return board


def shapely_opening(side: int, mines: np.ndarray, click: tuple[int, int]) -> Any:
    """The polygon of the blank area round the click: the board less the union of 3 x 3 boxes."""
    import shapely

    rows, cols = mines.T
    halos = shapely.union_all(shapely.box(cols - 1, rows - 1, cols + 2, rows + 2))
    parts = shapely.get_parts(shapely.box(0, 0, side, side).difference(halos))
    return parts[shapely.contains_xy(parts, click[1] + 0.5, click[0] + 0.5)][0]


def shapely_count(side: int, opening: Any) -> int:
    import shapely

    grown = opening.buffer(1, join_style="mitre").intersection(shapely.box(0, 0, side, side))
    return round(grown.area)


def opencv(hazard: np.ndarray, click: tuple[int, int], clearance: int = 1) -> int:
    """With no clearance it skips both dilations."""
    import cv2

    block = np.ones((2 * clearance + 1,) * 2, np.uint8)
    near = cv2.dilate(hazard.view(np.uint8), block) if clearance else hazard.view(np.uint8)
    filled = np.zeros((hazard.shape[0] + 2, hazard.shape[1] + 2), np.uint8)
    flags = 8 | cv2.FLOODFILL_MASK_ONLY | 1 << 8
    cv2.floodFill(near, filled, click[::-1], 1, flags=flags)
    reached = filled[1:-1, 1:-1]
    return int(cv2.countNonZero(cv2.dilate(reached, block) if clearance else reached))


def cc3d(hazard: np.ndarray, click: tuple[int, int]) -> int:
    """cc3d only labels, so it borrows the quickest dilation, OpenCV's."""
    import cv2
    from cc3d import connected_components

    blank = cv2.dilate(hazard.view(np.uint8), BLOCK) == 0
    labels = connected_components(blank, connectivity=8)
    return int(cv2.countNonZero(cv2.dilate((labels == labels[click]).view(np.uint8), BLOCK)))


def scipy(hazard: np.ndarray, click: tuple[int, int]) -> int:
    from scipy import ndimage

    labels, _ = ndimage.label(~ndimage.binary_dilation(hazard, BLOCK), BLOCK)
    return int(np.count_nonzero(ndimage.binary_dilation(labels == labels[click], BLOCK)))


def scipy_counts(mined: np.ndarray) -> np.ndarray:
    from scipy import ndimage

    return ndimage.convolve(mined, BLOCK, mode="constant")


def scipy_count_and_label(mined: np.ndarray) -> np.ndarray:
    """The least that a dense engine does with a grid: its digits, and its openings."""
    from scipy import ndimage

    return ndimage.label(scipy_counts(mined.view(np.uint8)) == 0, BLOCK)[0]


def dask_image(hazard: np.ndarray, click: tuple[int, int]) -> int:
    import dask.array as da
    from dask_image import ndmeasure, ndmorph

    blank = ~ndmorph.binary_dilation(da.from_array(hazard, chunks=2048), BLOCK)
    labels, _ = ndmeasure.label(blank, BLOCK)
    return int(ndmorph.binary_dilation(labels == labels[click], BLOCK).sum().compute())
