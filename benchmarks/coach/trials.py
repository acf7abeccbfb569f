"""Positions from weak and strong play, and what `Solver(depth=2)` makes of them."""

from slide2048 import Game, Solver

from .players import LADDER, play

PLAYER, JUDGE = Solver(2), Solver(3)


def play_out(game, goal=2**18, moves=10**6):
    """Let the solver play until the goal, the end, or so many moves. Returns the last board."""
    for _ in range(moves):
        board = game.board
        if board.max_tile >= goal or (move := PLAYER.best_move(board)) is None:
            break
        game.move(move)
    return game.board


def after(board, move, dice):
    """A game with fresh spawns, in which `move` has been played from `board`."""
    game = Game(dice.getrandbits(64), board=board)
    game.move(move)
    return game


def weak_games(count, dice):
    """`count` games by each bot but the slowest."""
    players = list(LADDER.values())[:-1]
    return [play(player, dice.getrandbits(64)) for player in players for _ in range(count)]


def solver_games(count, dice):
    games = [Game(dice.getrandbits(64)) for _ in range(count)]
    for game in games:
        play_out(game)
    return games


def boards_of(game):
    """The board before each move."""
    game, boards = game.copy(), []
    while game.undo():
        boards.append(game.board)
    return boards[::-1]


def moves_from(games, dice, reaches):
    """Without end: a legal move at random, from within one of `reaches` of a game's last move."""
    lengths = [game.moves for game in games]
    cursors = [game.copy() for game in games]
    while True:
        which = dice.randrange(len(games))
        game, length = cursors[which], lengths[which]
        game.seek(length - dice.randint(1, min(dice.choice(reaches), length)))
        yield game.board, dice.choice(game.board.legal_moves)
