"""Film the real game for the README: `python -m scripts.picture` writes docs/images/game.gif.

It plays through a pseudo-terminal and paints what a terminal emulator then holds. It needs pyte,
Pillow and the font DejaVu Sans Mono.
"""

from __future__ import annotations

import os
import tempfile
import time
from functools import cache
from itertools import pairwise
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

from slide2048 import Direction, Game
from slide2048.session import Session
from tests.frontends.terminal.emulator import GAME, Terminal

TARGET = Path(__file__).parent.parent / "docs" / "images" / "game.gif"
SEED = 2048
FILMED = 14  # The last moves before the win.
WIDTH, HEIGHT = 10, 20
DARK = ("#e4e0da", "#1b1a19")

# Terminals draw these themselves, so that they join up. Blocks are (top, bottom) in eighths,
# and heavy lines are the ways that they leave the middle of the cell.
BLOCKS = {"▀": (0, 4)} | {block: (7 - n, 8) for n, block in enumerate("▁▂▃▄▅▆▇█")}
WAYS = "rd ld ru lu lr ud udr udl lru r l d u"
LINES = dict(zip("┏┓┗┛━┃┣┫┻╺╸╻╹", WAYS.split(), strict=True))
NAMED = dict(
    zip(
        ("black", "red", "green", "brown", "blue", "magenta", "cyan", "white"),
        zip(pyte.graphics.FG_BG_256[:8], pyte.graphics.FG_BG_256[8:16], strict=True),
        strict=True,
    )
)


def colour(name: str, default: str) -> str:
    """One of pyte's colours as Pillow writes it."""
    if name == "default":
        return default
    basic = NAMED.get(name.removeprefix("bright").removeprefix("bfight"))
    return "#" + (basic[name not in NAMED] if basic else name)


@cache
def paint_cell(cell: pyte.screens.Char, theme: tuple[str, str]) -> Image.Image:
    """One character cell."""
    ink, paper = colour(cell.fg, theme[0]), colour(cell.bg, theme[1])
    if cell.reverse:
        ink, paper = paper, ink
    image = Image.new("RGB", (WIDTH, HEIGHT), paper)
    draw = ImageDraw.Draw(image)
    if cell.data in BLOCKS:
        top, bottom = (HEIGHT * eighths // 8 for eighths in BLOCKS[cell.data])
        draw.rectangle((0, top, WIDTH, bottom - 1), ink)
    elif cell.data in LINES:
        x, y, ways = WIDTH // 2, HEIGHT // 2, LINES[cell.data]
        draw.rectangle(
            (0 if "l" in ways else x - 2, y - 2, WIDTH if "r" in ways else x + 1, y + 1), ink
        )
        draw.rectangle(
            (x - 2, 0 if "u" in ways else y - 2, x + 1, HEIGHT if "d" in ways else y + 1), ink
        )
    else:
        font = ImageFont.truetype(f"DejaVuSansMono{'-Bold' if cell.bold else ''}.ttf", 16)
        draw.text((0, 15), cell.data, ink, font, anchor="ls")
    if cell.underscore:
        draw.line((0, HEIGHT - 2, WIDTH, HEIGHT - 2), ink)
    return image


def paint(screen: pyte.Screen, theme: tuple[str, str] = DARK) -> Image.Image:
    """The whole screen, in a terminal whose own text and background colours are `theme`."""
    image = Image.new("RGB", (screen.columns * WIDTH, (screen.lines + 1) * HEIGHT), theme[1])
    for y in range(screen.lines):
        for x in range(screen.columns):
            image.paste(paint_cell(screen.buffer[y][x], theme), (x * WIDTH, y * HEIGHT + 5))
    return image


def set_up() -> tuple[Direction, ...]:
    """Save a game that is nearly won, and return the moves that win it."""
    game = Game(SEED)
    with Session(Game(SEED)) as session:
        while not game.won:
            game.move(session.solver(2).best_move(game.board))
        for direction in game.history[:-FILMED]:
            session.move(direction)
    return game.history[-FILMED:]


def film(moves: tuple[Direction, ...]) -> list[tuple[Image.Image, int]]:
    """Each frame that the game draws for these moves, and the milliseconds to show it for."""
    with Terminal(GAME) as terminal:
        terminal.see("help")
        frames = [(paint(terminal.screen), 900)]
        for direction in moves:
            terminal.send("wdsa"[direction])
            # Painting is slower than the game, so first take all it sends, cut at the pauses.
            bursts = []
            while data := terminal.receive(0.3):
                while more := terminal.receive(0.004):
                    data += more
                bursts.append((data, time.monotonic()))
            for (data, start), (_, end) in pairwise([*bursts, (b"", time.monotonic())]):
                terminal.show(data)
                frames.append((paint(terminal.screen), max(20, round(1000 * (end - start)))))
        terminal.see("You win")
        return [*frames, (paint(terminal.screen), 2500)]


def main() -> None:
    """Write the animation."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["SLIDE2048_HOME"] = home
        images, times = zip(*film(set_up()), strict=True)
    # One palette for all the frames lets each be stored as its difference from the last.
    some = images[::-8]
    strip = Image.new("RGB", (some[0].width, some[0].height * len(some)))
    for index, image in enumerate(some):
        strip.paste(image, (0, index * image.height))
    palette = strip.quantize(128)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    first.save(TARGET, save_all=True, append_images=rest, duration=times, loop=0)
    print(f"{TARGET.name}: {len(images)} frames, {TARGET.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
