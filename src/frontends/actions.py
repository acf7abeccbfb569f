"""Everything that a player can ask for, with its keys, its typed word and its help.

A screen or a dialogue gives each action that it offers an effect. That one table then decides what
a key or a word does, what the footer lists and what the help says. Keys are named only here, so
that each has the same meaning everywhere.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from ..core.direction import Direction
from . import settings
from .i18n import N_, pgettext

_ARROWS = {"up": "↑", "left": "←", "down": "↓", "right": "→"}
_CAPS = {"escape": "Esc", "page-up": "PgUp", "page-down": "PgDn", "delete": "Del"}
_UNLISTED = ("=", "_")  # The other halves of the keys for + and -.


class Action:
    """One row of the table."""

    def __init__(
        self, keys: str | Mapping[str, object], label: str = "", help: str = "", *, word: str = ""
    ) -> None:
        """`keys` has names with spaces between, the usual key first.

        A mapping makes one action of several that belong together, and gives the argument that each
        passes to the effect. Without a `label` the footer leaves the action out, and without `help`
        the help does. `word` is what to type in plain mode, in English.
        """
        self.keys = {keys: None} if isinstance(keys, str) else keys
        self.label, self.help, self.word = label, help, word

    def called(self, label: str, help: str = "") -> Action:
        """The same action, in the words that suit one screen."""
        return Action(self.keys, label, help, word=self.word)

    def spellings(self, *, unicode: bool = True) -> list[str]:
        """Each way to press it on the player's keyboard, the usual one first."""
        if len(self.keys) > len(Direction):
            return [f"{min(self.keys)}-{max(self.keys)}"]
        ways = zip(*(names.split() for names in self.keys), strict=False)
        return [
            ("" if way[0] in _ARROWS else " ").join(map(cap, way))
            for way in ways
            if way[0] not in _UNLISTED and (unicode or way[0] not in _ARROWS)
        ]


Effects = Mapping[Action, Callable[..., object] | None]
"""What each action does, most important first. None if it cannot be done just now."""


def effect_of(key: str, effects: Effects) -> Callable[[], object] | None:
    """What pressing `key` does, if anything. Of two actions that have the key, the first counts."""
    for action, effect in effects.items():
        for names, argument in action.keys.items():
            if effect and key in names.split():
                return effect if argument is None else partial(effect, argument)
    return None


def effect_for(wanted: Action, effects: Effects) -> Callable[..., object] | None:
    """What an action does, under any of its labels."""
    for action, effect in effects.items():
        if effect and action.keys is wanted.keys:
            return effect
    return None


def offered(effects: Effects) -> list[Action]:
    """The actions to list: those with a label, unless an earlier one has taken their keys."""
    return [
        action
        for action, effect in effects.items()
        if effect and action.label and effect_for(action, effects) is effect
    ]


def cap(key: str) -> str:
    """What is printed on the player's key for `key`."""
    if key == "space":
        return pgettext("key", "Space")
    return _ARROWS.get(key) or _CAPS.get(key) or settings.layout().label(key).title()


_UP, _LEFT, _DOWN, _RIGHT = "up w k", "left a h", "down s j", "right d l"

# Playing
MOVE = Action(
    {_UP: Direction.UP, _LEFT: Direction.LEFT, _DOWN: Direction.DOWN, _RIGHT: Direction.RIGHT},
    N_("move"),
    N_("Slide the tiles."),
)
UNDO = Action("u z backspace", N_("undo"), N_("Undo, as far as you like."), word="undo")
REDO = Action("y ctrl-r", "", N_("Play an undone move again."), word="redo")
HINT = Action("i", N_("hint"), N_("Show the best move, and your chances."), word="hint")
AUTOPLAY = Action("p", N_("autoplay"), N_("Start or stop autoplay."))
NEW_GAME = Action("r", N_("new game"), N_("New game. The old one is kept."), word="new")
CONTINUE = Action("c", "", N_("Keep going after a win."), word="continue")
BOARD = Action("", "", N_("Show the board."), word="board")

# Opening another screen
REVIEW = Action("v", N_("review"), N_("See where the game went wrong."), word="review")
REPLAY = Action("e", N_("replay"), N_("Replay the game."))
PRACTICE = Action("g", N_("practice"), N_("Practise your own mistakes, or take a lesson."))
EXPLORE = Action("x", N_("explore"), N_("Try moves from here on an analysis board."))
STATS = Action("t", N_("stats"), N_("Stats and past games."), word="stats")
SETTINGS = Action("o", N_("settings"), N_("Change the language, the keys and other settings."))
HELP = Action("?", N_("help"), word="help")

# Getting about
NEXT = Action("enter")
"""Whatever the screen offers next. In plain mode, a blank line."""
BACK = Action("escape q", N_("back"), N_("Go back."))
DISMISS = Action("escape", "", N_("Close a hint or a notice, or stop autoplay."))
QUIT = Action("q", N_("quit"), N_("Quit."), word="quit")
SIDEWAYS = Action({_LEFT: -1, _RIGHT: 1}, N_("step"), N_("Go one move back or on."))
UP_DOWN = Action({_UP: -1, _DOWN: 1}, N_("choose"))
WHEEL = Action({"wheel-up": -1, "wheel-down": 1})
PAGE = Action({"page-up": -1, "page-down": 1}, "", N_("Go a page up or down."))
ENDS = Action({"home": -1, "end": 1}, "", N_("Go to the start or the end."))

# On a few screens
PAUSE = Action("space", N_("pause"), N_("Play the moves, or pause."))
MORE_LESS = Action({"+ =": 1, "- _": -1}, N_("speed"), N_("Play faster or slower."))
DIGIT = Action({str(digit): digit for digit in range(10)})
COMPARE = Action("b", N_("compare"), N_("Show the result of each move on the large board."))
NEW_TILE = Action("tab", N_("new tile"), N_("Put the new tile in the next free cell."))
NEW_VALUE = Action({"2": 2, "4": 4}, N_("its value"), N_("Make the new tile a 2 or a 4."))
DELETE = Action("delete", N_("delete"))
ANIMATION = Action("m", "", N_("Turn animation off or on."))

# While a question is open
YES = Action("y")
NO = Action("n escape", N_("cancel"))
