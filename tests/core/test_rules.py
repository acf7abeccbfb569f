"""The numbered rules of docs/playing.md that belong to the core."""

import itertools
import random
from collections import Counter

import pytest
from hypothesis import given

from slide2048 import Board, Direction, Game, arrays
from tests import model
from tests.strategies import boards

UP, RIGHT, DOWN, LEFT = Direction
GAP = (0, 0, 0, 0)


def top_row(*row):
    return Board([row, GAP, GAP, GAP])


def tiles(board):
    return sorted(tile for row in board.rows for tile in row if tile)


def test_a_game_starts_with_two_small_tiles_and_no_score():
    for seed in range(200):
        game = Game(seed)
        assert tiles(game.board) in ([2, 2], [2, 4], [4, 4])
        assert (game.score, game.moves, game.won, game.over) == (0, 0, False, False)


@pytest.mark.parametrize(
    ("before", "after", "points"),
    [
        ((0, 2, 0, 4), (2, 4, 0, 0), 0),
        ((4, 4, 4, 4), (8, 8, 0, 0), 16),
        ((2, 2, 4, 8), (4, 4, 8, 0), 4),
        ((4, 4, 4, 0), (8, 4, 0, 0), 8),
        ((2, 0, 0, 2), (4, 0, 0, 0), 4),
        ((32768, 32768, 32768, 32768), (65536, 65536, 0, 0), 131072),
        ((65536, 0, 65536, 2), (131072, 2, 0, 0), 131072),
    ],
)
def test_tiles_merge_once_from_the_wall(before, after, points):
    assert top_row(*before).slide(LEFT) == (top_row(*after), points)
    assert top_row(*before[::-1]).slide(RIGHT) == (top_row(*after[::-1]), points)


def test_only_a_move_along_their_line_merges_neighbours():
    assert top_row(2, 2, 0, 0).slide(DOWN) == (Board([GAP, GAP, GAP, (2, 2, 0, 0)]), 0)


def test_every_valid_row_slides_as_the_model_says_in_every_direction():
    values = [0] + [2**e for e in range(1, 18)]
    rows = [row for row in itertools.product(values, repeat=4) if sum(row) < 2**18]
    slid = [model.slide_left(row) for row in rows]
    for direction in Direction:

        def laid(row, line, direction=direction):
            return Board(model.turn((GAP,) * line + (row,) + (GAP,) * (3 - line), direction - LEFT))

        before = [laid(row, i % 4) for i, row in enumerate(rows)]
        expected = [(laid(row, i % 4), points) for i, (row, points) in enumerate(slid)]
        assert [board.slide(direction) for board in before] == expected
        after, points, _ = arrays.afterstates(before)
        found = zip(arrays.to_boards(after[:, direction]), points[:, direction], strict=True)
        assert list(found) == expected


@given(boards)
def test_any_board_slides_as_the_model_says(board):
    for direction in Direction:
        after, points = board.slide(direction)
        assert (after.rows, points) == model.slide(board.rows, direction)
    assert board.legal_moves == model.legal_moves(board.rows)
    assert board.over == (len(tiles(board)) == 16 and not board.legal_moves)


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        ("2 0 0 0/0 0 0 0/0 0 2 0/0 0 0 0", [(112, 111), (11448, 1969), (1115808, 14396)]),
        (
            "65536 32768 16384 16384/4 8 16 32/2 4 8 2/0 2 0 4",
            [(16, 16), (372, 309), (11156, 5693), (364070, 92021)],
        ),
    ],
)
def test_perft(text, levels):
    paths = Counter([Board.parse(text)])
    for level in levels:
        paths, parents = Counter(), paths
        for board, count in parents.items():
            for direction in board.legal_moves:
                for child, _ in board.slide(direction)[0].spawns():
                    paths[child] += count
        assert (paths.total(), len(paths)) == level


def test_a_move_that_changes_nothing_costs_nothing():
    game, twin = Game(1, board=top_row(2, 4, 0, 0)), Game(1, board=top_row(2, 4, 0, 0))
    assert not game.move(UP)
    assert not game.move(LEFT)
    assert (game.board, game.score, game.moves, game.history) == (twin.board, 0, 0, ())
    assert game.move(DOWN)
    assert twin.move(DOWN)
    assert game.board == twin.board


def test_the_score_is_what_the_tiles_earned_less_four_for_each_spawned_four():
    rng, game = random.Random(0), Game(0)
    fours = tiles(game.board).count(4)
    while not game.over:
        before = sum(tiles(game.board))
        game.move(rng.randrange(4))
        fours += sum(tiles(game.board)) - before == 4
    assert game.score == sum(t * (t.bit_length() - 2) for t in tiles(game.board)) - 4 * fours


def test_a_full_board_with_a_pair_goes_on_and_2048_wins():
    game = Game(0, board=Board.parse("1024 1024 4 2/8 16 32 64/2 4 8 16/8 16 32 64"))
    assert (game.won, game.over) == (False, False)
    game.move(LEFT)
    assert (game.won, game.score) == (True, 2048)


def test_a_win_that_fills_the_board_for_good_is_still_a_win():
    game = Game(0, board=Board.parse("1024 1024 128 256/8 16 32 64/16 32 64 128/8 16 32 64"))
    game.move(LEFT)
    assert (game.won, game.over) == (True, True)


def test_play_goes_on_to_131072():
    game = Game(0, board=top_row(65536, 32768, 16384, 16384))
    for _ in range(3):
        game.move(LEFT)
    assert game.board.max_tile == 131072
    assert game.score >= 32768 + 65536 + 131072
