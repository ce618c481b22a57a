import pytest

from sparse_mines import Board


@pytest.fixture
def load(tmp_path):
    def load(content, size=None, name="board.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return Board.load(tmp_path / name, size=size)

    return load
