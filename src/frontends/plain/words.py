"""A game put into words."""

from collections.abc import Iterator

from ...core.trace import Trace
from ...session import Session
from .. import settings
from ..i18n import _, listed, ngettext, vocabulary
from ..i18n.text_width import pad, width, wrap
from ..wording import directions

_COLUMNS = 80


def opening(session: Session) -> str:
    """Which game this is, and how to play it."""
    game = _("Resumed game {id}.").format(id=session.game_id) if session.resumed else _("New game.")
    how = _("Move with {keys} and Enter, or type {help}.")
    return f"{game} {how.format(keys=_keys('wasd'), **vocabulary.shown())}"


def commands(*, by_hand: bool = False, for_json: bool = False) -> str:
    """The help: every command, with the words and keys in force. JSON has no reports."""
    word, label = vocabulary.shown(), settings.layout().label
    run = "".join(map(label, "wasd"))
    moving = _("move; so do {keys} and {others}, or a run such as {run}")
    with_key = _("{word} (or {key})")
    new = with_key.format(word=word["new"], key=label("r")) if by_hand else word["new"]
    reports = {
        word["review"]: _("say where this game went wrong"),
        word["stats"]: _("show your best scores and past games"),
    }
    table = {
        listed([word[name] for name in ("up", "down", "left", "right")]): moving.format(
            keys=_keys("wsad"), others=_keys("kjhl"), run=run
        ),
        listed([word["undo"], word["redo"]]): _("take a move back, or play it again"),
        word["hint"]: _("ask for the best move"),
        new: _("start a new game; the old one is kept if saving is on"),
        word["continue"]: _("keep going after a win"),
        word["board"]: _("show the board"),
        **({} if for_json else reports),
        word["help"]: _("show this; `slide2048 rules` has the rules and advice"),
        with_key.format(word=word["quit"], key=label("q")): _("leave"),
    }
    margin = max(map(width, table)) + 3
    heading = _("Slide the tiles. Equal tiles merge, and a 2048 wins. One command to a line:")
    lines = [heading]
    for typed, does in table.items():
        first, *rest = [does] if for_json else wrap(does, _COLUMNS - margin - 2)
        lines += [f"  {pad(typed, margin)}{first}", *(f"  {'':{margin}}{more}" for more in rest)]
    return "\n".join(lines)


def move(trace: Trace) -> str:
    """What a move did: what merged, and where the new tile is."""
    direction, points = directions.name(trace.direction), trace.points
    if points:
        moved = ngettext(
            "Moved {direction} for {n} point.", "Moved {direction} for {n} points.", points
        )
        text = moved.format(direction=direction, n=points) + "\n"
    else:
        text = _("Moved {direction}.").format(direction=direction) + " "
    for at, tile in trace.merges:
        merged = _("Merged two {half}s into {tile} at row {row}, column {column}.")
        text += merged.format(half=tile // 2, tile=tile, row=at // 4 + 1, column=at % 4 + 1) + "\n"
    at, tile = trace.spawn
    spawned = _("New {tile} at row {row}, column {column}.")
    return text + spawned.format(tile=tile, row=at // 4 + 1, column=at % 4 + 1)


def status(session: Session) -> str:
    """The score, the best score of the game's kind, and the moves."""
    game = session.game
    if session.assisted:
        text, best = _("Score {score}, best assisted {best}, moves {moves}."), session.best_assisted
    else:
        text, best = _("Score {score}, best {best}, moves {moves}."), session.best
    text = text.format(score=game.score, best=best, moves=game.moves)
    return text + " " + _("Not saving.") if session.not_saving else text


def outcome(session: Session) -> Iterator[str]:
    """The lines of the win banner and of the end of the game, if either is here."""
    game = session.game
    if session.at_banner:
        choice = _("Type {continue} to keep going, or {new}.").format_map(vocabulary.shown())
        yield _("You win! You made 2048.") + ("" if game.over else f" {choice}")
    if game.over:
        end = ngettext(
            "Game over, with {n} point and a top tile of {tile}.",
            "Game over, with {n} points and a top tile of {tile}.",
            game.score,
        ).format(n=game.score, tile=game.board.max_tile)
        yield end + " " + _("A new record!") if session.set_record else end
        yield after_the_end()


def after_the_end() -> str:
    """What a player can do once the game is over."""
    return _("Type {new}, {undo} or {quit}.").format_map(vocabulary.shown())


def _keys(keys: str) -> str:
    labels = [*map(settings.layout().label, keys)]
    return (" " if "," in labels else ", ").join(labels)
