"""slide2048.h and its .pxd, compiled as a user would, against the installed package."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from slide2048 import Board, Game, get_include
from slide2048.arrays import from_boards
from tests import model
from tests.test_examples import EXAMPLES

STRICT = ["-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror"]
GIANTS = Board.parse("65536 65536 32768 32768/0 4 0 0/0 0 0 0/0 0 0 2")
BOT = """
from slide2048 cimport *

cdef slide2048_table table
slide2048_fill_table(&table)

def play(bytes exponents, int direction, seed):
    cdef slide2048_board board = slide2048_pack(exponents)
    cdef unsigned char[16] after
    legal = slide2048_legal_moves(&table, board)
    points = slide2048_slide(&table, &board, direction)
    slide2048_unpack(slide2048_spawn(board, seed, 0), after)
    return SLIDE2048_API_VERSION, legal, points, after[:16]
"""


def compile_with(name, *arguments):
    if os.name != "posix" or not shutil.which(name):
        pytest.skip(f"needs {name}")
    subprocess.run([name, "-I", get_include(), *arguments], check=True)


@pytest.mark.parametrize("compiler", [("cc", "-std=c99"), ("c++", "-std=c++11", "-xc++")], ids=str)
def test_the_example_plays_the_game_of_its_seed(compiler, tmp_path):
    compile_with(*compiler, *STRICT, "-O1", EXAMPLES / "expectimax.c", "-o", tmp_path / "bot")
    seed = 2**64 - 1
    moves, score = subprocess.check_output(
        [tmp_path / "bot", str(seed), "2"], text=True
    ).splitlines()
    game = model.Game(seed)
    for letter in moves:
        game.move("URDL".index(letter))
    assert (game.moves, f"Score {game.score}") == (len(moves), score)
    assert not model.legal_moves(game.board)
    assert game.score > 5012  # The best of 10,000 random games.


def test_cython_gets_the_rules_up_to_the_largest_tile(tmp_path):
    pytest.importorskip("Cython")
    source = tmp_path / "bot.pyx"
    source.write_text(BOT)
    subprocess.run([sys.executable, "-m", "cython", "-3", "-I", get_include(), source], check=True)
    flags = ["-shared", "-fPIC", "-I", sysconfig.get_path("include")]
    flags += ["-undefined", "dynamic_lookup"] if sys.platform == "darwin" else []
    compile_with("cc", *flags, tmp_path / "bot.c", "-o", tmp_path / "bot.so")
    program = f"import bot; print(bot.play({from_boards(GIANTS).tobytes()}, 3, 7))"
    found = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    game = Game(7, board=GIANTS)
    game.move(3)
    assert found.strip() == str((1, 0b1111, 131072 + 65536, from_boards(game.board).tobytes()))


def test_the_pxd_declares_every_public_function():
    header, pxd = (Path(get_include(), f"slide2048.{end}").read_text() for end in ("h", "pxd"))
    public = r"\b(slide2048_\w*[a-z])\("
    assert set(re.findall(public, header)) == set(re.findall(public, pxd)) != set()
