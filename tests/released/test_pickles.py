"""What the first release pickled still loads. `facts.json` is what that release said of each."""

import json
import pickle
from pathlib import Path

from slide2048 import Board, Habit, Mistake, Review, Solver

FIXTURES = Path(__file__).parent / "fixtures"
FACTS = json.loads((FIXTURES / "facts.json").read_text("ascii"))


def load(name):
    return pickle.loads((FIXTURES / f"{name}.pickle").read_bytes())


def test_board():
    assert load("board") == Board.parse("131072 65536 2 0/4 8 0 0/0 0 2048 0/0 0 0 2")


def test_game_keeps_its_redo_line():
    game = load("game")
    rows, score, moves = FACTS["game"]
    assert (game.board, game.score, game.moves) == (Board(rows), score, moves)
    assert game.seed == 2**64 - 1
    assert [game.redo() for _ in range(3)] == [True, True, False]


def test_game_from_a_custom_board():
    game = load("custom")
    rows, score = FACTS["custom"]
    assert (game.board, game.score) == (Board(rows), score)


def test_batch_plays_on_alike():
    batch = load("batch")
    for _ in range(30):
        batch.step(batch.legal.argmax(axis=1))
    assert batch.boards.tolist() == FACTS["batch"]


def test_solver():
    solver = load("solver")
    assert isinstance(solver, Solver)
    assert (solver.depth, solver.time_ms) == (2, 30)


def test_random_simulation_gives_its_games_back():
    simulation = load("random")
    assert simulation.scores.tolist() == FACTS["random"]
    assert [simulation.game(i).score for i in range(6)] == FACTS["random"]


def test_solver_simulation():
    simulation = load("solved")
    assert simulation.scores.tolist() == FACTS["solved"]
    assert "Mean score" in str(simulation)


def test_review():
    review, facts = load("review"), FACTS["review"]
    assert isinstance(review, Review)
    assert (review.accuracy, len(review.values)) == (facts["accuracy"], facts["moves"])
    assert isinstance(review.mistakes[0], Mistake)
    assert review.mistakes[0].move == facts["worst"]
    assert review.habit is Habit(facts["habit"])
    assert (review.turning_point, review.chances, review.mistakes[0].recovered) == (None, (), False)
    assert pickle.loads(pickle.dumps(review)) == review
