"""From rows of cells to four rows of four tiles, or an error that names the row."""

from ..errors import BoardError
from .cells import Row, shown, tile_of
from .line import Line
from .readers import numbered


def square(rows: list[Row], titles: list[Line]) -> list[list[int]]:
    """Four rows of four tiles, once the empty rows and columns around them are gone."""
    if len(rows) > 4:
        rows = _without_spacers(rows)
    if len(rows) < 4:
        # A row with a slip in it can pass for a title, so name that before counting rows.
        suspects = [line for line in titles if any(map(str.isdigit, line.text))]
        aside = f"; {shown(suspects[-1].text)} does not read as a row" if suspects else ""
        if not rows:
            raise BoardError(f"found no board of 4 rows of 4 cells{aside}")
        if len(rows) == 1 and len(rows[0]) > 4:
            raise BoardError(f"row 1 has {len(rows[0])} cells: a row has 4, and a board 16")
        _check_widths(rows)
        raise BoardError(f"row {len(rows) + 1} is missing: a board has 4 rows{aside}")
    rows = _without_margins(numbered.without_index(rows))
    _check_widths(rows)
    _check_underscores(rows)
    _check_nans(rows)
    return [[_tile(cell, number) for cell in row] for number, row in enumerate(rows, 1)]


def unclear_row(number: int) -> BoardError:
    """The error for a row of empty cells that may or may not belong to a board."""
    return BoardError(
        f"row {number} is empty, and could be a spacer or one of the board's rows: "
        "remove it, or write 0 for each gap"
    )


def _without_spacers(rows: list[Row]) -> list[Row]:
    filled = [row for row in rows if any(row)]
    if len(filled) > 4:
        raise BoardError(f"row 5 is one too many: a board has 4 rows, and this has {len(filled)}")
    if len(filled) == 4 and all(sum(map(bool, row)) >= 4 for row in filled):
        return filled
    starts = _windows([any(row) for row in rows])
    if len(starts) != 1:
        raise unclear_row(next(number for number, row in enumerate(rows, 1) if not any(row)))
    return rows[starts[0] : starts[0] + 4]


def _without_margins(rows: list[Row]) -> list[Row]:
    """Cut rows down to four cells, where the table shows which four are meant."""
    fits = [_windows([bool(cell) for cell in row]) for row in rows]
    wide = [set(starts) for row, starts in zip(rows, fits, strict=True) if len(row) > 4]
    shared = sorted(set.intersection(*wide)) if wide else []
    cut = []
    for number, (row, own) in enumerate(zip(rows, fits, strict=True), 1):
        starts = own if len(own) <= 1 else shared
        if own and len(starts) != 1:
            raise BoardError(
                f"row {number} has {len(row)} cells, and which of the empty ones are gaps "
                "is unclear: write 0 for each gap"
            )
        cut.append(row[starts[0] : starts[0] + 4] if starts else row)
    return cut


def _windows(filled: list[bool]) -> list[int]:
    """Where a run of four can start and still hold everything that is filled."""
    places = [place for place, is_filled in enumerate(filled) if is_filled]
    lowest, highest = (places[-1] - 3, places[0]) if places else (0, len(filled))
    return list(range(max(lowest, 0), min(highest, len(filled) - 4) + 1))


def _check_widths(rows: list[Row]) -> None:
    for number, row in enumerate(rows, 1):
        if len(row) != 4:
            advice = ": write 0 for each gap" if len(row) < 4 else ""
            count = "1 cell" if len(row) == 1 else f"{len(row)} cells"
            raise BoardError(f"row {number} has {count}, not 4{advice}")


def _check_underscores(rows: list[Row]) -> None:
    """`|____|____|` is a row of gaps where tiles are padded so, and else the floor of a drawing."""
    floors = [set("".join(row)) == {"_"} and "_" not in row for row in rows]
    others = "".join("".join(row) for row, floor in zip(rows, floors, strict=True) if not floor)
    if any(floors) and others and "_" not in others:
        raise unclear_row(floors.index(True) + 1)


def _check_nans(rows: list[Row]) -> None:
    """NaN is how pandas prints an empty cell, but where gaps are 0 it is a tile that was lost."""
    nans = [number for number, row in enumerate(rows, 1) if "nan" in map(str.lower, row)]
    if nans and any(cell[:1].isdigit() and tile_of(cell) == 0 for row in rows for cell in row):
        raise BoardError(f"row {nans[0]}: NaN is not a tile, and this board writes a gap as 0")


def _tile(cell: str, row: int) -> int:
    tile = tile_of(cell)
    if tile is None:
        raise BoardError(
            f"row {row}: {shown(cell)} is not a tile (a power of two from 2 to 131072)"
        )
    return tile
