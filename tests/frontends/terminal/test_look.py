from itertools import combinations, pairwise
from math import dist
from operator import mul

import pytest

from slide2048.core.trace import trace
from slide2048.frontends.blocks import Chart
from slide2048.frontends.terminal.render.animation import SLIDE, Motion, Sprite, at_rest
from slide2048.frontends.terminal.render.canvas import Canvas, Rect
from slide2048.frontends.terminal.render.digits import FONTS, big_number, font_for
from slide2048.frontends.terminal.render.layout import layout_of
from slide2048.frontends.terminal.render.painter import paint
from slide2048.frontends.terminal.render.palette import palette_for, rgb
from slide2048.frontends.terminal.render.tiles import draw_board
from tests.frontends.terminal.boards import LADDER, MIDDLE, played, read_board
from tests.frontends.terminal.sitting import rows_of

MODES = [(colours, unicode) for colours in (256, 16, 8, 0) for unicode in (True, False)]
SIZES = [
    (6, 27),
    (10, 30),
    (17, 33),
    (20, 40),
    (24, 80),
    (32, 100),
    (42, 120),
    (50, 140),
    (70, 250),
]


def linear(colour):
    channels = [(rgb(colour) >> shift & 255) / 255 for shift in (16, 8, 0)]
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]


def xyz(colour):
    matrix = ((0.4124, 0.3576, 0.1805), (0.2126, 0.7152, 0.0722), (0.0193, 0.1192, 0.9505))
    return [sum(map(mul, row, linear(colour))) / sum(row) for row in matrix]


def lab(colour):
    """A colour in CIELAB, where a distance of about 2 can just be seen."""
    x, y, z = (v ** (1 / 3) if v > 0.008856 else 7.787 * v + 16 / 116 for v in xyz(colour))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def contrast(style):
    dark, light = sorted((xyz(style.fg)[1], xyz(style.bg)[1]))
    return (light + 0.05) / (dark + 0.05)


def cells(canvas):
    """The character and style in every place that was drawn on."""
    return {
        (y, x): (character, style)
        for y, left, text, style in canvas.runs
        for x, character in enumerate(text, left)
    }


def test_colour_numbers_are_xterms():
    assert [rgb(n) for n in (1, 16, 209, 231, 238)] == [0xCD0000, 0, 0xFF875F, 0xFFFFFF, 0x444444]


@pytest.mark.parametrize("colours", [256, 16, 8])
def test_all_text_on_our_colours_is_readable(colours):
    palette = palette_for(colours)
    tiles = [palette.tile(value) for value in LADDER]
    for style in (*tiles, palette.box, palette.good, palette.bad):
        assert contrast(style) >= 4.5, style
        assert max(style.fg, style.bg) < colours
    assert not {palette.board, palette.empty} & {style.bg for style in tiles}
    assert all(a.bg != b.bg for a, b in pairwise(tiles))


@pytest.mark.parametrize(("colours", "unicode"), MODES)
@pytest.mark.parametrize("size", SIZES)
def test_every_tile_fits_its_cell_and_differs_from_its_neighbours(size, colours, unicode):
    def draw(sprites):
        canvas = Canvas(*size, palette_for(colours), unicode=unicode)
        draw_board(canvas, layout_of(canvas), sprites)
        return cells(canvas), layout_of(canvas)

    empty, layout = draw([])
    cell, looks = layout.cell(5), []
    for value in LADDER:
        drawn, _ = draw([Sprite(value, 5, 5)])
        changed = [place for place in drawn if drawn[place] != empty.get(place)]
        assert all(cell.top <= y < cell.bottom and cell.left <= x < cell.right for y, x in changed)
        rows = [
            "".join(drawn.get((y, x), " ")[0] for x in range(size[1])) for y in range(cell.bottom)
        ]
        assert read_board(rows + [" " * size[1]] * size[0], layout)[1][1] == value
        assert unicode or "".join(rows).isascii()
        looks.append(drawn[cell.top + cell.height // 2, cell.left + (cell.width - 1) // 2][1])
    assert all(a != b for a, b in pairwise(looks))


@pytest.mark.parametrize("unicode", [True, False])
def test_the_layout_fits_is_centred_and_grows_with_the_window(unicode):
    for height in range(6, 72):
        tile = 0
        for width in range(27, 200, 3):
            layout = layout_of(Canvas(height, width, palette_for(256), unicode=unicode))
            board, right = layout.board, (layout.panel or layout.board).right
            assert board.top >= (layout.panel is None)
            assert layout.cell(15).bottom <= layout.message_row <= layout.keys_row < height
            assert board.left >= 0
            assert 0 <= width - right - board.left <= 1
            assert layout.grid.tile_height >= tile
            tile = layout.grid.tile_height


@pytest.mark.parametrize("font", FONTS)
def test_no_two_digits_look_alike(font):
    assert len({big_number(digit, font) for digit in range(10)}) == 10


def test_big_digits():
    assert big_number(2048, font_for(2, 5, 12)) == ("╺┓┏┓╻╻┏┓", "┏┛┃┃┗┫┣┫", "┗╸┗┛ ╹┗┛")
    assert big_number(64, font_for(64, 7, 17)) == ("█▀▀ █ █", "█▀█ ▀▀█", "█▄█   █")
    assert big_number(64, font_for(64, 3, 8)) == ("64",)


@pytest.mark.parametrize("size", SIZES[4:])
@pytest.mark.parametrize("largest", [2048, 32768, 131072])
def test_a_board_has_one_style_of_digits_centred_with_a_margin(size, largest):
    values = [value for value in LADDER if value <= largest][-16:]
    canvas = Canvas(*size, palette_for(256), unicode=True)
    layout = layout_of(canvas)
    draw_board(canvas, layout, [Sprite(value, at, at) for at, value in enumerate(values)])
    rows, styles = rows_of(canvas), set()
    for cell in map(layout.cell, range(len(values))):
        lines = [row[cell.left : cell.right] for row in rows[cell.top + 1 : cell.bottom - 1]]
        inked = [y for y, line in enumerate(lines) if line.strip()]
        assert inked[0] == len(lines) - 1 - inked[-1]
        left = min(len(lines[y]) - len(lines[y].lstrip()) for y in inked)
        right = min(len(lines[y]) - len(lines[y].rstrip()) for y in inked)
        assert min(left, right) >= 1
        assert abs(left - right) <= 1
        styles.add((len(inked), any("█" in line for line in lines)))
    assert len(styles) == 1


def test_neighbours_on_the_ladder_are_told_apart_at_a_glance():
    backgrounds = [lab(palette_for(256).tile(value).bg) for value in LADDER]
    assert min(dist(a, b) for a, b in combinations(backgrounds, 2)) >= 20


@pytest.mark.parametrize("count", [1, 7, 60, 5000])
def test_a_chart_fills_its_room_and_shows_a_fall_of_one_move(count):
    canvas = Canvas(6, 65, palette_for(256), unicode=True)
    chart = Chart("Title", [1.0] * count + [0.25] + [1.0] * count, [], [(count, "1")], count)
    paint(canvas, canvas.area, [chart], canvas.palette.box)
    _, *bars, axis = rows_of(canvas)
    assert bars[0].startswith("100% █")
    assert bars[0].endswith("█")
    assert [row[axis.index("▲")] for row in bars] == [" ", " ", " ", "█"]


def test_text_is_cut_to_fit_and_carries_no_escape_sequence():
    canvas = Canvas(1, 6, palette_for(0), unicode=False)
    canvas.write(0, canvas.area, "\x1b[2Jé and more")
    canvas.fill(Rect(1, 0, 3, 3), palette_for(0).box)
    assert [run[:3] for run in canvas.runs] == [(0, 0, "?[2J?.")]
    assert canvas.clipped == ["?[2Jé and more"]


def test_text_is_measured_in_columns_and_keeps_its_marks():
    canvas = Canvas(1, 6, palette_for(0), unicode=True)
    assert canvas.write(0, canvas.area, "e\u0301\u200d数") == 3
    canvas.write_at_end(0, canvas.area, "数")
    assert [run[1:3] for run in canvas.runs] == [(0, "e\u0301\u200d数"), (4, "数")]


def test_tiles_slide_then_the_merge_swells_and_the_new_tile_grows():
    game, clock = played("a", MIDDLE), [0.0]
    move, motion = trace(game), Motion(lambda: clock[0])

    def sprites(now):
        clock[0] = now
        return motion.sprites(game.board)

    def progress(now):
        return next(s.progress for s in sprites(now) if (s.start, s.end) == (3, 0))

    motion.start(move)
    assert 0 < progress(0.0) < progress(SLIDE / 2) < 1
    assert {s.end: s.size for s in sprites(SLIDE) if s.size} == {0: 1, move.spawn[0]: -2}
    assert motion.wait() is not None
    assert (sprites(1.0), motion.wait()) == (at_rest(game.board), None)
    motion.rewind(move)
    assert 1 > progress(1.0) > progress(1 + SLIDE / 2) > 0
