import json
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import sparse_mines
from sparse_mines import Board
from sparse_mines._cli import arguments, main

from ..limits import posix_only

ROOT = Path(sparse_mines.__file__).parent.parent


@pytest.fixture
def pillow():
    return pytest.importorskip("PIL.Image")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        assert main(shlex.split(line)) == status
        out, err = capsys.readouterr()
        if status:
            assert not out and err.count("\n") == 1
            return err
        return json.loads(out) if "--json" in line else out

    return run


def test_a_game_from_start_to_finish(run):
    run("new game.mines --size 1000000x1000000 --mines 100 --seed 1 --safe 5,5")
    assert run("flag game.mines 0 0 --json")["changed"]
    move = run("reveal game.mines 5 5 --json")
    assert (move["kind"], move["at"], move["count"]) == ("reveal", [5, 5], 10**12 - 101)
    assert (move["exploded"], move["complete"], move["state"]) == ([], True, "playing")
    run("unflag game.mines 0 0")
    assert "1 cell revealed; the game is won" in run("chord game.mines 1 1")
    assert "hidden again" in run("undo game.mines")
    facts = run("info game.mines --json")
    assert (facts["mines"], facts["seed"], facts["undo"], facts["redo"]) == (100, 1, 3, 1)
    assert run("redo game.mines --json")["state"] == Board.load("game.mines").state == "won"
    assert "no move to redo" in run("redo game.mines", 1)


def test_a_game_with_no_guess_is_hinted_and_solved(run):
    run("new fair.mines --size 16x30 --mines 99 --safe 3,3 --no-guess --seed 1")
    assert run("hint fair.mines --json")["elsewhere"] == pytest.approx(99 / 480)
    run("reveal fair.mines 3 3")
    hint, mines = run("hint fair.mines --json"), Board.load("fair.mines").mines
    assert hint["chance"] == 0 and hint["cell"] in hint["safe"]
    assert not mines.contains(hint["safe"]).any() and mines.contains(hint["mines"]).all()
    assert f"{tuple(hint['cell'])} is safe" in run("hint fair.mines")
    assert run("solve fair.mines --within 0,0,8,8 --json")["state"] == "playing"
    assert "the game is won" in run("solve fair.mines --flag")
    assert Board.load("fair.mines").flags == mines and "won" in run("hint fair.mines")
    assert run("undo fair.mines").startswith("undo solve: ")
    assert "--safe" in run("new other.mines --size 9x9 --mines 9 --no-guess", 2)


def test_a_hint_for_a_position_from_another_game(run):
    Path("seen.txt").write_text("EEE\n121")
    hint = run("hint seen.txt --json")
    assert (hint["cell"], hint["mines"], hint["state"]) == ([0, 1], [[0, 0], [0, 2]], "playing")
    assert f"(0, 1) is safe, by the digits at {tuple(hint['because'][0])}" in run("hint seen.txt")
    Path("seen.txt").write_text("X1E")  # It is a lost board too, but one with no hidden mine.
    assert "(0, 2) is safe, by the digit at (0, 1)" in run("hint seen.txt")
    Path("seen.txt").write_text("?1??")
    assert "--mines" in run("hint seen.txt", 1)
    assert "(0, 3) is safe, given the number of mines" in run("hint seen.txt --mines 1")
    assert "not the (2, 2)" in run("hint seen.txt --mines 1 --size 2x2", 1)
    for text, words in [("?3?", "digit at (0, 1)"), ("?1.", "F for a flag")]:
        Path("seen.txt").write_text(text)
        assert words in run("hint seen.txt", 1)
    for text, words in [(",X,1,E", "cell 1 is empty"), ("x1E", "F for a flag")]:
        Path("seen.txt").write_text(text)  # As a board it would load, and be called lost.
        assert words in run("hint seen.txt", 1)
    Path("seen.txt").write_text("?1")
    assert "won" in run("hint seen.txt")


def test_the_solver_guesses_only_when_asked(run):
    Path("grid.txt").write_text("M1EEEEM\n")
    assert "(0, 6), with a 25% chance" in run("hint grid.txt")
    assert not run("solve grid.txt --json")["changed"]
    assert run("solve grid.txt --guess --json")["state"] != "playing"
    run("new world.mines --infinite --density 0.15")
    assert "within" in run("solve world.mines --guess", 1)


def test_negative_coordinates(run):
    run("new world.mines --infinite --density 0.05 --seed 1 --safe -50,-7")
    assert not run("reveal world.mines -50 -7 --within -60,-20,20,20 --json")["complete"]
    assert run("resume world.mines --within -70,-30,40,40 --json")["count"] > 0
    assert run("resume world.mines --within 1000000000000,0,40,40 --json")["count"] == 0
    assert run("resume world.mines --within 1000000000000,0,40,40 --jump --json")["count"] > 1000
    assert "[B]" in next(
        line for line in run("show world.mines --at -50,-7").splitlines() if line.startswith("-50")
    )
    assert run("show world.mines --rect -50,-7,1,1 --json")["grid"] == ["B"]


def test_the_grid_has_coordinates_and_other_inputs_are_left_alone(run, pillow):
    Path("grid.txt").write_text("EEM\nEEE\n")
    assert run("reveal grid.txt 0 0").splitlines()[1:] == [
        "    0  1  2",
        "0  [B] 1  E",
        "1   B  1  E",
    ]
    assert "input" in run("reveal grid.txt 0 0 --out grid.txt", 1)
    run("reveal grid.txt 0 0 --out game.mines")
    assert Path("grid.txt").read_text() == "EEM\nEEE\n"
    assert run("show game.mines --show-mines --json")["grid"] == ["B1M", "B1E"]
    run("show game.mines --png game.png")
    assert pillow.open("game.png").size == (96, 64)


def test_colour_only_on_a_terminal_that_wants_it(run, monkeypatch):
    Path("grid.txt").write_text("1M")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b" not in run("show grid.txt")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\x1b[94m1" in run("show grid.txt")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in run("show grid.txt")


def test_new_overwrites_only_when_forced(run):
    run("new game.mines --size 9x9 --mines 10")
    assert "--force" in run("new game.mines --size 5x5 --density 0.1", 1)
    assert Board.load("game.mines").bounds.area == 81
    assert run("new game.mines --size 5x5 --density 0.1 --force --json")["rows"] == 5


def test_terrain(run, pillow):
    np.save("slope.npy", np.array([[-2, 0, 0, 0, 7, 0]]))
    result = run(
        "terrain slope.npy --click 0,2 --below -1 --equal 7,8 --out o.npy --png o.png --json"
    )
    assert result["count"] == 3 and Path("o.png").exists()
    assert np.load("o.npy").tolist() == [[255, 1, 0, 1, 255, 255]]
    assert "source" in run("terrain slope.npy --click 0,2 --out slope.npy", 1)
    sea = "terrain slope.npy --above 5 --clearance 0 --starts 0,0;0,4 --connectivity 4"
    mapped = (
        "--crs EPSG:6933 --transform 10,0,0,0,-10,0 --area --out o.npy --values mask --png o.png"
    )
    result = run(f"{sea} --wrap {mapped} --json")
    assert (result["reached"], result["area"]) == (5, pytest.approx(500, rel=1e-3))
    assert np.load("o.npy").tolist() == [[1, 1, 1, 1, 0, 1]]


def test_terrain_says_why_nothing_is_reached(tmp_path, capsys):
    np.save(tmp_path / "port.npy", np.array([[1, 0, 0, 0, 0]]))
    assert main(["terrain", str(tmp_path / "port.npy"), "--click=0,2", "--clearance=3"]) == 0
    assert "within the clearance of a hazard (3 pixels)" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("", 2, "COMMAND"),
        ("reveal game.mines 1", 2, "col"),
        ("new a.mines --size 9 --mines 1", 2, "ROWSxCOLS"),
        ("new a.mines --infinite --mines 1", 2, "--density"),
        ("new absent/a.mines --size 9x9 --mines 1", 1, "No such file"),
        ("reveal absent.mines 1 1", 1, "absent.mines: No such file"),
        ("reveal game.mines -1 1", 1, "outside"),
        ("show game.mines --at 9,9", 1, "outside"),
        ("show game.mines --png game.mines", 1, "input"),
        ("terrain absent.tif --lonlat -7.6,45.9", 1, "absent.tif"),
    ],
)
def test_errors_are_one_line(run, line, status, words):
    Board(3, 3).save("game.mines")
    assert words in run(line, status)
    assert Board.load("game.mines") == Board(3, 3) and not Path("absent").exists()


def test_the_examples_in_the_help_parse():
    for name, examples in arguments._EXAMPLES.items():
        assert all(arguments.parse(example.split()).command == name for example in examples)


def python(*words):
    return subprocess.Popen([sys.executable, *words], cwd=ROOT, stdout=subprocess.PIPE, text=True)


def test_the_demo_and_the_version(run):
    assert run("demo --json")["count"] > 10**12 - 10_100
    assert " 1  M  1" in run("demo")
    out, _ = python("-m", "sparse_mines", "--version").communicate()
    assert out == f"sparse-mines {sparse_mines.__version__}\n"


@pytest.mark.heavy
def test_racing_commands_lose_no_move(tmp_path):
    path = tmp_path / "game.mines"
    Board.random(10**6, 10**6, 100_000, seed=1).save(path)
    racers = [python("-m", "sparse_mines", "flag", str(path), "0", str(col)) for col in range(8)]
    assert all("done" in racer.communicate()[0] for racer in racers)
    assert Board.load(path).flags == {(0, col) for col in range(8)}


def test_importing_loads_no_extra():
    out, _ = python("-c", "import sys, sparse_mines.terrain; print(*sys.modules)").communicate()
    assert "numpy" in out.split()
    assert not {"PIL", "rasterio", "zarr", "dask", "tqdm", "sqlite3"} & set(out.split())


def test_outputs_replace_no_file_of_another_kind(run):
    Path("grid.txt").write_text("EM")
    Path("notes.csv").write_text("a,b")
    run("reveal grid.txt 0 0 --out game.mines")
    assert "no saved game" in run("reveal grid.txt 0 0 --out notes.csv", 1)
    assert "saved game" in run("show grid.txt --png game.mines", 1)
    np.save("a.npy", np.zeros((2, 2)))
    assert "saved game" in run("terrain a.npy --click 0,0 --png game.mines", 1)
    assert "both" in run("terrain a.npy --click 0,0 --out o.npy --png o.npy", 1)
    assert "source" in run("terrain a.npy --click 0,0 --png a.npy", 1)


def test_a_bad_output_is_refused_before_the_flood(run, monkeypatch, pillow):
    monkeypatch.setattr("sparse_mines.terrain._reveal.Spread", None)
    np.save("a.npy", np.zeros((2, 2)))
    assert "suffix" in run("terrain a.npy --click 0,0 --out o.png", 1)
    assert "source" in run("terrain a.npy --click 0,0 --out a.npy", 1)
    assert "No such file" in run("terrain a.npy --click 0,0 --png absent/o.jpg", 1)


@posix_only
def test_a_piped_board_is_read_whole():
    command = [sys.executable, "-m", "sparse_mines", "reveal", "/dev/stdin", "0", "0", "--json"]
    done = subprocess.run(command, input=(b"E" * 63 + b"\n") * 100, cwd=ROOT, capture_output=True)
    assert json.loads(done.stdout)["count"] == 6300


def test_new_replaces_any_file_when_forced(run):
    Path("notes.txt").write_text("notes")
    run("new notes.txt --size 5x5 --mines 0 --force")
    assert Board.load("notes.txt") == Board(5, 5)


@pytest.mark.parametrize("command", ["show grid.txt", "terrain a.npy --click 0,0"])
def test_a_picture_replaces_only_an_earlier_one(run, command, pillow):
    Path("grid.txt").write_text("EM")
    np.save("a.npy", np.zeros((2, 2)))
    pillow.new("L", (7, 7)).save("photo.png")
    assert "File exists" in run(f"{command} --png photo.png", 1)
    assert pillow.open("photo.png").size == (7, 7)
    run(f"{command} --png ours.png")
    run(f"{command} --png ours.png")


@pytest.mark.parametrize(
    ("line", "module", "extra"),
    [
        ("play", "uvicorn", "play"),
        ("terrain a.npy --click 0,0 --scheduler unused", "distributed", "dask"),
        ("terrain a.npy --click 0,0 --png a.png", "PIL.Image", "image"),
    ],
)
def test_a_missing_extra_is_named(run, monkeypatch, line, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    assert f"sparse-mines[{extra}]" in run(line, 1)


def test_a_bug_is_not_passed_off_as_a_mistake_of_the_user(monkeypatch):
    monkeypatch.setattr(Board, "load", None)
    with pytest.raises(TypeError, match="not callable"):
        main(["info", "game.mines"])


def test_a_new_world_may_need_no_guess(tmp_path):
    path = tmp_path / "world.mines"
    assert main(["new", str(path), "--infinite", "--density", "0.2", "--no-guess"]) == 0
    assert Board.load(path).no_guess


@pytest.mark.parametrize("position", ["1??\n???", "1XE\n11E\nEEE"])
def test_solve_on_a_position_points_to_hint(run, position):
    Path("position.txt").write_text(position)
    for option in ("", "--keep-playing"):
        assert "`sparse-mines hint`" in run(f"solve position.txt {option}", 1)


def test_a_jump_shows_its_target(run):
    run("new world.mines --infinite --density 0.01 --seed 1 --safe 0,0")
    run("reveal world.mines 0 0 --within 0,0,9,9")
    shown = run("resume world.mines --within 7000,9000,11,21 --jump")
    assert "columns 9000 to 9020" in shown and "\n7010 " in shown
