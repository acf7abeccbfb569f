"""A game as other programs write it, from the formats' descriptions and not from our readers."""

import json
import string

from slide2048.core.trace import trace

DIGITS = string.digits + string.ascii_letters + "".join(map(chr, [*range(0xC0, 0x100), 0xA4, 0xBE]))


def walk(game):
    """The game at its start and after each move."""
    game = game.copy()
    for moves in range(game.moves + 1):
        game.seek(moves)
        yield game


def cells(board):
    return [tile for row in board.rows for tile in row]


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
