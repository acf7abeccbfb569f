"""A game as other programs write it, from the formats' descriptions and not from our readers."""

import json
import string
from functools import partial
from itertools import pairwise

from slide2048.core.trace import trace

DIGITS = string.digits + string.ascii_letters + "".join(map(chr, [*range(0xC0, 0x100), 0xA4, 0xBE]))


def walk(game):
    """The game at its start and after each move."""
    game = game.copy()
    for moves in range(game.moves + 1):
        game.seek(moves)
        yield game


def course(game):
    return [(now.board, now.score) for now in walk(game)]


def cells(board):
    return flat(board.rows)


def tiles(game):
    """Each tile that appears: the move before it ("up" for the deal), its x, y and value."""
    for now in walk(game):
        if move := trace(now):
            cell, value = move.spawn
            yield move.direction.name.lower(), cell % 4, cell // 4, value
        else:
            yield from (("up", at % 4, at // 4, v) for at, v in enumerate(cells(now.board)) if v)


def verse_tile(move, x, y, value, scale=7, count=255):
    word = ["up", "down", "left", "right"].index(move) + 4 * (value // 4) + 16 * x + 128 * y
    word += 1024 * scale + 8192 * count
    return DIGITS[word // 128**2] + DIGITS[word // 128 % 128] + DIGITS[word % 128]


def verse_new(game):
    """Tile n takes count n of scale n, each as far as it goes."""
    written = (verse_tile(*tile, n % 8, n % 256) for n, tile in enumerate(tiles(game)))
    return "4x4-1_" + "".join(written)


def verse_old(game):
    codes = [
        32 * ["", "up", "right", "down", "left"].index(move) + 16 * (value == 4) + 4 * x + y
        for move, x, y, value in tiles(game)
    ]
    return "replay_" + bytes(code + (code >= 127) for code in codes).decode("cp850")


def rows(game):
    """For each position: a counter, the score, sixteen tiles, and the move played from it."""
    moves = [*(move.name.title() for move in game.history), ""]
    return [[now.moves, now.score, *cells(now.board), moves[now.moves]] for now in walk(game)]


def table(rows, separator=",", header=""):
    return header + "".join(separator.join(map(str, row)) + "\n" for row in rows)


def android(game):
    """Move n is made after n * n // 7 seconds, and lists where its tiles went."""

    def square(cell):
        return {"x": cell % 4, "y": cell // 4}

    def piece(cell, value):
        return {"piece": value.bit_length() - 1, "square": square(cell)}

    def place(cell, value, seconds):
        return {"seconds": seconds, "moves": [{"move": "place", "first": piece(cell, value)}]}

    final = {"pieces": list(game.board.exponents), "score": game.score // 2}
    plies = [
        {"note": "[1] {2}", "finalBoard": final, "type": "org.andstatus.game2048:GameRecord:2"}
    ]
    for now in walk(game):
        if move := trace(now):
            seconds, name = now.moves**2 // 7, move.direction.name.lower()
            slid = [
                {"move": "one", "first": piece(start, value), "destination": square(end)}
                for start, end, value in move.slides[:5]
            ]
            plies.append({"seconds": seconds, "moves": slid, "player": "user", "ply": name})
            plies.append(place(*move.spawn, seconds))
        else:
            plies += [place(at, value, 0) for at, value in enumerate(cells(now.board)) if value]
    return "".join(json.dumps(ply, separators=(",", ":")) for ply in plies)


def android_1(text, *, inside=False):
    """`text` in the app's version 1, where the plies may be a list inside the header."""
    text = text.replace("Record:2", "Record:1").replace('"ply"', '"moveEnum"')
    text = text.replace('"move"', '"moveName"')
    if not inside:
        return text
    header, plies = text.split('"}{', 1)
    return header + '","playersMoves":[{' + plies.replace("}{", "},{") + "]}"


def gnome(game):
    return table([[4, 4], *game.board.rows, [game.score]], " ")


def steps(game):
    """For each move: its name, the rows before and after it, and the score after it."""
    return [
        {"before": before.rows, "move": move.name.lower(), "after": after.rows, "score": score}
        for ((before, _), (after, score)), move in zip(
            pairwise(course(game)), game.history, strict=True
        )
    ]


def positions(game):
    """For each position: its rows, and the move played from it."""
    log = steps(game)
    return [(step["before"], step["move"]) for step in log] + [(log[-1]["after"], None)]


def flat(rows):
    return [tile for row in rows for tile in row]


def grid(rows):
    return "\n".join(" ".join(map(str, row)) for row in rows)


def array_of_steps(games, indent=None):
    log = [
        {"step": number, "board": rows, "move": move}
        for game in games
        for number, (rows, move) in enumerate(positions(game))
    ]
    return json.dumps(log, indent=indent)


def document(games):
    prose = {"reasoning": "merge the 2 and 2, then 4", "messages": [{"role": "user"}]}
    return "\n".join(
        json.dumps({"model": "x", "moves": [prose | step for step in steps(game)]})
        for game in games
    )


def episodes(games):
    def state(rows):
        return [max(tile.bit_length() - 1, 0) for tile in flat(rows)]

    def transition(step):
        action = ["left", "up", "right", "down"].index(step["move"])
        return {
            "state": state(step["before"]),
            "action": action,
            "next_state": state(step["after"]),
        }

    log = [
        {"episode_id": number, "steps": list(map(transition, steps(game)))}
        for number, game in enumerate(games, 1)
    ]
    return json.dumps({"metadata": {"size": 4}, "episodes": log})


def first_board_apart(games):
    def one(log):
        moves = [{"move": step["move"], "board": step["after"]} for step in log]
        return {"initial_board": log[0]["before"], "moves": moves}

    return json.dumps({f"game_{number}": one(steps(game)) for number, game in enumerate(games)})


def parallel_lists(games):
    logs = (zip(*positions(game), strict=True) for game in games)
    return json.dumps([{"states": boards, "actions": moves[:-1]} for boards, moves in logs])


def pandas_records(games):
    return "".join(
        json.dumps({f"c{at}": tile or None for at, tile in enumerate(flat(rows))} | {"move": move})
        + "\n"
        for game in games
        for rows, move in positions(game)
    )


def game_column(games, gap=0):
    header = ",".join(["game", *(f"r{at // 4}c{at % 4}" for at in range(16)), "move\n"])
    log = (
        [number, *(tile or gap for tile in flat(rows)), move]
        for number, game in enumerate(games)
        for rows, move in positions(game)
    )
    return table(log, header=header)


def chain_afresh(games):
    return table([*flat(rows), move] for game in games for rows, move in positions(game))


def transcript(games):
    text = ""
    for game in games:
        text += "Welcome to 2048! Keys: w a s d\n"
        for rows, move in positions(game):
            drawn = (f"|{'|'.join(f'{tile or chr(32):>5}' for tile in row)}|" for row in rows)
            text += "\x1b[2J\x1b[HBest score: 2048\n" + "\n".join(drawn) + "\n"
            key = {"up": "w", "left": "a", "down": "s", "right": "d"}.get(move)
            text += f"Your move (w/a/s/d): {key}\n\n" if key else "Game over.\n"
    return text


def board_in_a_string(games):
    log = (
        {"observation": grid(rows), "action": move} for g in games for rows, move in positions(g)
    )
    return "\n".join(map(json.dumps, log))


def board_in_a_cell(games):
    log = ([f'"{grid(rows)}"', move] for game in games for rows, move in positions(game))
    return table(log, header="board,move\n")


LOGS = {
    "an array of steps": array_of_steps,
    "an indented array": partial(array_of_steps, indent=1),
    "a document": document,
    "episodes in exponents": episodes,
    "the first board apart": first_board_apart,
    "parallel lists": parallel_lists,
    "pandas records": pandas_records,
    "a game column": game_column,
    "None for a gap": partial(game_column, gap=None),
    "NA for a gap": partial(game_column, gap="NA"),
    "a chain that starts afresh": chain_afresh,
    "a transcript": transcript,
    "a board in a string": board_in_a_string,
    "a board in a cell": board_in_a_cell,
}
"""Ways to log several games, each a function from the games to the file's text."""
