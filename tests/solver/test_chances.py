"""`Solver.chances`, and the hints made of them."""

import json
import os
import select
import signal
from itertools import pairwise

import pytest

from slide2048 import Board, Direction, Game, InputError, Solver
from slide2048.coach.hint import Hint
from slide2048.frontends.wording.hint import sentence
from slide2048.session import Session
from slide2048.solver.analysis import risk_of, value_of
from slide2048.solver.chances import Outlook, strays
from slide2048.solver.engine import Engine
from tests.coach.games import boards_of, random_game
from tests.frontends.cli.program import json_lines, posix_only, run
from tests.save.playing import stats

UP, RIGHT, DOWN, LEFT = Direction
OPENING = "2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0"
ONE_WAY_OUT = "8 16 32 64/16 32 64 128/8 16 32 256/64 128 512 0"
WINNING = "0 16 0 0/32 8 0 0/1024 4 2 2/1024 2 4 4"
SOLVER = Solver(3)


def hint(text, goal=None):
    return Hint.of(SOLVER, Board.parse(text), goal)


def test_a_move_that_wins_is_the_hint_and_is_certain():
    found = hint(WINNING)
    assert found.best in (UP, DOWN)
    assert next(iter(found.values)) == next(iter(found.chances)) == found.best
    assert found.chances[UP] == found.chances[DOWN] == 1 > found.chances[LEFT]
    assert "It wins the game. Chance of 2048: " in sentence(found)


def test_a_move_that_must_lose_has_no_chance():
    chances = SOLVER.chances(Board.parse(ONE_WAY_OUT))
    assert list(chances) == [RIGHT, DOWN]
    assert chances[RIGHT] == 0 < chances[DOWN]
    assert not hint(ONE_WAY_OUT).safe


def test_no_chance_is_above_that_of_surviving_the_next_tile():
    gambles = 0
    for seed in range(30):
        board = boards_of(random_game(seed))[-1]
        for move, chance in SOLVER.chances(board).items():
            survives = sum(odds for after, odds in board.slide(move)[0].spawns() if not after.over)
            gambles += 0 < survives < 0.95
            assert chance <= survives
    assert gambles


def test_where_all_is_safe_the_best_move_is_still_named():
    found = hint(OPENING)
    assert sentence(found).startswith(f"Best move: {found.best.name.lower()}. Every move is safe.")


def test_the_goal_is_2048_and_then_the_next_tile():
    goals = [hint(f"{tile} 0 0 0/0 0 0 0/0 0 0 0/0 0 0 2").goal for tile in (4, 1024, 2048, 65536)]
    assert goals == [2048, 2048, 4096, 131072]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("0 0 0 0/0 256 0 0/0 0 0 128/0 0 0 0", 0),
        ("4096 2048 1024 0/0 0 512 0/0 0 0 0/0 0 0 2", 0),
        ("2 4096 2048 0/0 0 0 0/0 0 0 0/0 0 0 0", 1),
        ("4096 2 2048 1024/0 0 0 0/0 0 0 0/0 0 0 0", 1),
        ("2 4096 4 2048/0 0 0 0/0 0 0 0/512 0 0 0", 2),
    ],
)
def test_large_tiles_out_of_place_are_counted(text, count):
    assert strays(Board.parse(text)) == count


def test_a_further_goal_is_never_likelier():
    board = Board.parse(WINNING)
    chances = [SOLVER.chances(board, 2**power)[LEFT] for power in range(10, 18)]
    assert chances == sorted(chances, reverse=True)
    assert chances[0] == 1 > chances[1] > 0.2 > chances[-1] > 0


@pytest.mark.parametrize("large_tiles", range(8))
@pytest.mark.parametrize("rest", [0, 256])
def test_more_risk_is_always_less_chance(large_tiles, rest):
    tiles = [512 << n for n in range(large_tiles)] + [rest, rest // 2, rest // 4, 2] + [0] * 12
    board = Board([tiles[row : row + 4] for row in range(0, 16, 4)])
    risks = (0, 1e-4, *(n / 200 for n in range(1, 201)))
    outlook = Outlook(board, max(512, 2 * board.max_tile))
    chances = [outlook.chances({DOWN: risk}, 3)[DOWN] for risk in risks]
    assert all(outlook.ceiling >= more > less >= 0 for more, less in pairwise(chances))


@pytest.mark.parametrize("risk", [0, 1e-5, 0.3, 1])
def test_a_value_gives_its_risk_back(risk):
    assert risk_of(value_of(risk)) == pytest.approx(risk)


@pytest.mark.parametrize("goal", [0, 4, 1000, -2048, 2**18])
def test_a_goal_must_be_a_tile(goal):
    with pytest.raises(InputError, match="goal"):
        SOLVER.chances(Board.parse(OPENING), goal)


def test_the_chances_come_true_from_a_random_players_last_moves():
    player, given, made = Solver(2), [], []
    for seed in range(60):
        for board in boards_of(random_game(seed))[-3:]:
            move, game = board.legal_moves[0], Game(seed, board=board)
            given.append(SOLVER.chances(board, 512)[move])
            while move is not None and game.move(move) and game.board.max_tile < 512:
                move = player.best_move(game.board)
            made.append(game.board.max_tile == 512)
    assert 0.2 < sum(made) / len(made) < 0.9
    assert sum(given) / len(given) == pytest.approx(sum(made) / len(made), abs=0.1)


def test_the_command_takes_a_goal_and_says_whose_chance_it_is():
    (found,) = json_lines("hint", OPENING, "--depth", 3, "--goal", 32768, "--json")
    assert found["goal"] == 32768
    assert found["chances"]["down"] == SOLVER.chances(Board.parse(OPENING), 32768)[DOWN]
    assert "A chance is the solver's" in run("hint", "--help").out


def test_a_refused_hint_or_one_for_a_finished_game_is_no_assistance():
    run("--seed", 1, stdin="wasd\n")
    assert run("hint", "--goal", 100).returncode == 2
    run("--seed", 2, stdin="wasd" * 400 + "\n")
    assert run("hint").out == "No move: the game is over.\n"
    assert [game.assisted for game in stats().games] == [False, False]


def test_a_game_played_on_during_the_search_is_marked_and_not_forked(monkeypatch, capsys):
    from slide2048.frontends.cli.main import main

    search, seen = Engine.analysis, []
    with Session(Game(1)) as window:

        def slow_search(solver, board, *rest):
            if not seen:
                window.move(board.legal_moves[0])
            seen.append(board)
            return search(solver, board, *rest)

        monkeypatch.setattr(Engine, "analysis", slow_search)
        assert main(["hint", "--depth", "1", "--json"]) == 0
        assert seen[-1] == window.game.board
    assert json.loads(capsys.readouterr().out)["best"]
    assert [(game.moves, game.assisted) for game in stats().games] == [(1, True)]


@posix_only
def test_a_long_search_shows_progress_on_a_terminal():
    import subprocess
    import sys
    import termios

    # How long a real search takes depends on the machine, so this one never ends.
    program = (
        "import time; from slide2048.solver.engine import Engine\n"
        "from slide2048.frontends.cli.main import main\n"
        "def search(solver, board, goal, stop, progress):\n"
        "    while True: progress(3, 9); time.sleep(0.02)\n"
        f"Engine.analysis = search; raise SystemExit(main(['hint', {OPENING!r}]))"
    )
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with subprocess.Popen([sys.executable, "-c", program], stderr=terminal) as process:
        try:
            shown = b""
            while b"3 of 9 passes done (Ctrl-C stops)" not in shown:
                assert select.select([screen], [], [], 60)[0]
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
        finally:
            process.kill()
            os.close(screen)
            os.close(terminal)
