"""The random stream can never change. If a pinned value here fails, the code is wrong."""

import numpy as np
import pytest

from slide2048 import Batch, Game
from slide2048.core.batch.games import next_seed
from tests import model


@pytest.mark.parametrize(
    ("seed", "draws"),
    [
        (0, [0xEA67CAEC, 0xB07DE31A, 0x07A939C8]),
        (1, [0x25498059, 0x9029248C, 0xA7BCD6DF]),
        (2**64 - 1, [0xF82CE72A, 0x76D68DE4, 0x00C5DD88]),
    ],
)
def test_the_model_draws_the_published_vectors(seed, draws):
    assert [model.draw(seed, n) for n in range(3)] == draws


@pytest.mark.parametrize(
    ("seed", "moves", "score", "rows"),
    [
        (0, 149, 1496, ((2, 4, 2, 4), (64, 128, 16, 2), (4, 16, 64, 8), (8, 2, 4, 2))),
        (1, 149, 1424, ((2, 8, 4, 2), (64, 128, 8, 32), (2, 8, 16, 4), (4, 32, 8, 2))),
        (2048, 136, 1316, ((4, 16, 2, 4), (8, 32, 64, 2), (128, 2, 16, 4), (2, 4, 8, 2))),
        (2**64 - 1, 139, 1352, ((4, 2, 8, 4), (64, 16, 4, 2), (8, 128, 16, 8), (2, 16, 32, 4))),
    ],
)
def test_pinned_games(seed, moves, score, rows):
    game = Game(seed)
    while not game.over:
        for direction in range(4):
            game.move(direction)
    assert (game.moves, game.score, game.board.rows) == (moves, score, rows)


@pytest.mark.parametrize("seed", [0, 1, 2**64 - 1])
def test_derived_seeds_follow_the_model(seed):
    assert Batch(5, seed).seeds.tolist() == [model.child_seed(seed, i) for i in range(5)]
    assert next_seed(seed) == model.next_seed(seed)


def assert_fits(outcomes, odds):
    """A chi-squared test, at about six standard deviations."""
    expected = len(outcomes) * np.ravel(odds)
    seen = np.bincount(outcomes, minlength=len(expected))
    freedom = len(expected) - 1
    assert ((seen - expected) ** 2 / expected).sum() < freedom + 6 * (2 * freedom) ** 0.5


def spawn_odds(cells):
    return np.tile([0.9, 0.1], cells) / cells


def spawned(seeds, cells=15):
    """What each seed spawns among `cells` empty cells: twice the cell's rank, plus 1 for a 4."""
    # Only the first tile moves, and the others are all different.
    after = np.array([*range(3, 19 - cells), *[0] * cells], np.uint8)
    before = after.copy()
    before[15 - cells : 17 - cells] = before[15 - cells : 17 - cells][::-1]
    batch = Batch(len(seeds), auto_reset=False)
    batch.reset(boards=before.reshape(4, 4), seeds=seeds)
    new = batch.step(np.full(len(seeds), 3)).boards.reshape(-1, 16)[:, 16 - cells :]
    assert ((new > 0).sum(axis=1) == 1).all()
    return 2 * new.argmax(axis=1) + (new.max(axis=1) == 2)


@pytest.mark.parametrize("cells", [1, 2, 3, 5, 6, 7, 9, 10, 11, 13, 14, 15])
def test_spawns_are_uniform_and_one_in_ten_is_a_four(cells):
    assert_fits(spawned(np.arange(200_000), cells), spawn_odds(cells))


def test_every_start_is_as_likely_as_it_should_be():
    cells = Batch(500_000, 0).boards.reshape(-1, 16)
    places = cells.nonzero()[1].reshape(-1, 2)
    pairs = np.unique(places[:, 0] * 16 + places[:, 1], return_inverse=True)[1]
    fours = cells[cells > 0].reshape(-1, 2) - 1
    odds = np.outer(np.full(120, 1 / 120), [0.81, 0.09, 0.09, 0.01])
    assert_fits(4 * pairs + 2 * fours[:, 0] + fours[:, 1], odds)


@pytest.mark.parametrize("distance", [1, 2, 2**16, 2**32, 2**63])
def test_neighbouring_seeds_are_unrelated(distance):
    seeds = np.arange(300_000, dtype=np.uint64) * np.uint64(3)
    both = 30 * spawned(seeds) + spawned(seeds + np.uint64(distance))
    assert_fits(both, np.outer(spawn_odds(15), spawn_odds(15)))


@pytest.mark.parametrize("lag", [1, 2, 3, 16])
def test_the_draws_of_one_game_are_unrelated(lag):
    draws = np.array([model.draw(7, n) for n in range(60_000)])
    assert_fits((draws[lag:] >> 27) * 32 + (draws[:-lag] >> 27), np.full(1024, 1 / 1024))


def test_batches_of_neighbouring_seeds_share_no_game():
    assert len({int(s) for seed in range(50) for s in Batch(1000, seed).seeds}) == 50_000
