"""Every screen, without a terminal."""

import re
import threading
from queue import SimpleQueue

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slide2048 import Direction, InputError
from slide2048.coach.coach import Hint
from slide2048.coach.level import Level
from slide2048.frontends import actions
from slide2048.frontends import settings as choices
from slide2048.frontends.terminal.screens.game import GameScreen
from slide2048.save.store.reviews import ACCURACY_SCALE, ReviewSummary
from slide2048.session import Session
from slide2048.session.coaching import Coaching
from tests.frontends.terminal.boards import ABOUT_TO_END, ABOUT_TO_WIN, MIDDLE, played
from tests.frontends.terminal.sitting import Sitting, rows_of

KEYS = [
    *"wasduyrncetm?+-07ipvxgb",
    "delete",
    "tab",
    "enter",
    "escape",
    "space",
    "end",
    "page-up",
    "backspace",
]
STEP = st.tuples(st.sampled_from(KEYS), st.integers(6, 45), st.integers(27, 130))


def begin(board=None, **options):
    return Sitting(Session(played("", board), **options))


@settings(max_examples=60)
@given(
    board=st.sampled_from([MIDDLE, ABOUT_TO_WIN, ABOUT_TO_END]),
    colours=st.sampled_from([256, 16, 8, 0]),
    unicode=st.booleans(),
    steps=st.lists(STEP, min_size=10, max_size=30),
)
def test_any_keys_at_any_size_lose_no_text(board, colours, unicode, steps):
    sitting = Sitting(Session(played("a", board), save=False))
    for tick, (key, height, width) in enumerate(steps):
        sitting.stack.press(key, tick)
        sitting.now = tick + height / 200
        canvas = sitting.draw(height, width, colours, unicode)
        assert canvas.clipped == []
        for _, _, text, style in canvas.runs:
            assert max(style.fg, style.bg) < colours
            # Nothing should have needed the stand-in for a character that ASCII lacks.
            assert unicode or (text.isascii() and not re.search(r"\W\?|^\?.", text))
    sitting.stack.quit()


def test_one_row_gives_a_key_its_effect_its_footer_and_its_help(monkeypatch):
    pressed, effects = [], GameScreen.effects
    row = {actions.Action("b f", "bow", "Take a bow."): lambda: pressed.append(1)}
    monkeypatch.setattr(GameScreen, "effects", lambda self: row | effects(self))
    monkeypatch.setattr(Session, "best", 1000)
    sitting = begin(save=False).press("b f")
    assert pressed == [1, 1]
    assert "B bow" in sitting.text.splitlines()[-1]
    assert re.search(r"B +Take a bow\. Also: F\.", sitting.press("?").text)


def test_a_letter_has_one_meaning_unless_it_answers_a_question():
    # The letters that move go the way of their arrows, and Q always leaves.
    others = actions.YES, actions.NO, actions.SIDEWAYS, actions.UP_DOWN, actions.BACK
    table = [each for each in vars(actions).values() if isinstance(each, actions.Action)]
    keys = " ".join(names for each in table if each not in others for names in each.keys)
    letters = re.findall(r"(?<!\S)[a-z](?!\S)", keys)
    assert len(letters) == len(set(letters)) > 20


@pytest.mark.parametrize("size", [(20, 60), (24, 80), (55, 200)])
def test_the_first_screen_says_what_to_do_and_shows_three_keys(size):
    text = " ".join(" ".join(rows_of(begin(save=False).draw(*size))).split())
    assert all(word in text for word in ("arrow keys", "merge", "Make a 2048"))
    assert text.endswith("↑←↓→ move Q quit ? help")
    assert "stats" not in text


@pytest.mark.parametrize(
    ("layout", "moves", "quit", "replay"),
    [
        ("qwerty", "W A S D", "Q", "E"),
        ("azerty", "Z Q S D", "A", "E"),
        ("dvorak", ", A O E", "Q", "D"),
    ],
)
def test_the_keys_on_show_are_those_in_force(monkeypatch, layout, moves, quit, replay):
    monkeypatch.setattr(Session, "best", 1000)
    choices.apply("keys", layout)
    sitting = begin(save=False)
    assert re.search(f"G +practice.*{replay} +replay.*{quit} quit", sitting.text, re.DOTALL)
    assert moves in sitting.press("?").text


def test_settings_take_effect_at_once_and_are_remembered():
    sitting = begin().press("o down right down enter down left escape")
    assert "A quit" in sitting.text
    sitting.session.close()
    with Session() as session:
        saved = [session.setting(name, "") for name in ("keys", "animation", "assist")]
    assert saved == ["azerty", "off", "off"]


def test_a_terminal_without_block_characters_keeps_the_players_letters():
    sitting = begin(save=False)
    assert re.search(
        "English +ar +el +he", "".join(rows_of(sitting.press("o").draw(unicode=False)))
    )
    choices.apply("language", "el")
    assert "Βαθμολογία" in "".join(rows_of(sitting.press("q").draw(unicode=False)))


@pytest.mark.parametrize("key", ["u", "z", "backspace", "i", "p"])
@pytest.mark.parametrize("answer", ["n", "escape", "left"])
def test_a_slip_does_not_make_a_game_assisted(key, answer):
    sitting = begin(save=False).press(f"a s {key} {key}")
    assert "Use assistance?" in sitting.text
    assert "Use assistance?" not in sitting.press(answer).settle().text
    assert (sitting.session.assisted, sitting.session.game.moves) == (False, 2)


@pytest.mark.parametrize(
    ("assist", "keys", "moves"), [("ask", "u y u", 0), ("on", "u", 1), ("off", "u y i p", 2)]
)
def test_assistance_is_asked_for_once_or_never_or_refused(assist, keys, moves):
    choices.apply("assist", assist)
    sitting = begin(save=False).press(f"a s {keys}").settle()
    assert (sitting.session.game.moves, sitting.session.assisted) == (moves, moves < 2)
    assert ("Assistance is off" in sitting.text) == (assist == "off")


def test_time_on_other_screens_is_not_the_moves(monkeypatch):
    sitting = Sitting(Session(played("as"), save=False))
    monkeypatch.setattr("slide2048.save.clock.monotonic", lambda: sitting.now)
    for sitting.now, key in ((0, "x"), (3, "?"), (50, "q"), (52, "r"), (70, "n")):
        sitting.press(key)
    sitting.now = 71
    assert sitting.session.clock.take() == 6000


def two_games():
    """Game 1 is the player's own, and game 2, in hand, is not."""
    sitting = begin().press("a s")
    sitting.session.play_from(played("a", MIDDLE))
    return sitting


def test_stats_list_the_games_and_resume_one():
    sitting = two_games().press("t")
    assert re.findall(r"\n +(\d) +\d+ +\d+ +\d+ ", sitting.text) == ["2", "1"]
    assert "current, custom board" in sitting.text
    assert "Back to game 1." in sitting.press("down c").text
    assert sitting.session.game.board == played("as").board
    sitting.session.close()


def test_stats_show_the_totals_and_progress_in_tabs_or_all_at_once():
    sitting = two_games()
    totals = r"(?s)Custom board +1 +0 .*How often your own games reach.* 128 +0%"
    assert re.search(totals, sitting.press("t right").text)
    assert "Press V on a game" in sitting.press("right").text
    summary = ReviewSummary(1, 2, 71.5, {"walled_in": 3}, 0, scale=ACCURACY_SCALE)
    sitting.session.reviews().add_review(summary, [])
    progress = r"(?s)1 reviewed game: 71\.5%.*━.*Walling in small tiles +1 +3"
    assert re.search(progress, sitting.press("? q").text)
    wide = "\n".join(rows_of(sitting.draw(55, 200)))
    assert all(re.search(part, wide) for part in (totals, progress, r"\n +1 .* 71\.5% "))
    sitting.session.close()


def test_the_chosen_game_is_always_on_show():
    sitting = begin().press("a s r y " * 30 + "t")
    for game_id in range(31, 0, -1):
        (band, *_) = (run for run in sitting.draw(12, 60).runs if run[3].reverse and run[0] > 1)
        assert rows_of(sitting.draw(12, 60))[band[0]].split()[0] == str(game_id)
        sitting.press("down")
    sitting.session.close()


@pytest.mark.parametrize(
    ("keys", "left"), [("delete enter n", [1, 2]), ("down delete y", [2]), ("delete y", [1])]
)
def test_stats_delete_a_game_only_on_a_yes(keys, left):
    sitting = two_games().press(f"t {keys}")
    assert ("Deleted game" in sitting.text) == (len(left) == 1)
    assert [game.id for game in sitting.session.stats().games if game.moves] == left
    sitting.session.close()


@pytest.mark.parametrize(
    ("key", "owner", "name", "error"),
    [
        *((key, Session, "solver", MemoryError()) for key in "ipv"),
        ("v", threading.Thread, "start", RuntimeError("can't start new thread")),
    ],
)
def test_short_of_memory_the_game_goes_on(monkeypatch, key, owner, name, error):
    def fail(*args):
        raise error

    monkeypatch.setattr(owner, name, fail)
    if owner is Session:
        monkeypatch.setattr(Coaching, "hint", fail)
        monkeypatch.setattr(Coaching, "review", fail)
    sitting = begin(MIDDLE, save=False).press(f"a {key}").settle()
    assert "memory ran out" in sitting.text
    assert sitting.press("escape w").session.game.moves == 2


def test_a_notice_outlasts_a_burst_of_keys_but_not_the_game():
    sitting = Sitting(Session(played(""), save=False), "Mind this.")

    def shown_after(key, now):
        sitting.now = now
        return "Mind this." in sitting.press(key).text

    presses = (("a", 0), ("s", 0.1), ("d", 1), ("x", 60), ("a", 61))
    assert [shown_after(*press) for press in presses] == [True, True, True, True, False]


def hint_of(*chances, safe=False):
    moves = dict(zip((Direction.DOWN, Direction.LEFT, Direction.UP), chances, strict=True))
    return Hint(Direction.DOWN, 2048, moves, safe, False, Level(30_000, "games"))


def test_a_hint_gives_each_moves_chance_and_says_when_all_are_safe(monkeypatch):
    monkeypatch.setattr(Coaching, "hint", lambda *args: hint_of(0.97, 0.95, 0.5, safe=True))
    text = begin(save=False).press("i").settle().text
    bars = re.findall(r"(\w+) +(\d+)%  (━+)", text)
    assert bars == [("down", "97", "━" * 9), ("left", "95", "━" * 9), ("up", "50", "━" * 4)]
    assert re.search("(?s)Hint: down.*Chance of 2048.*No move here", text)


@pytest.mark.parametrize("keys", ["v", "ev", "tv"])
def test_every_way_to_the_review_uses_the_players_weights(monkeypatch, keys):
    asked = SimpleQueue()

    def review(game, level, *, solver, progress):
        asked.put(solver)
        raise InputError("no need to go on")

    monkeypatch.setattr("slide2048.solver.Solver", lambda depth, *, weights: weights)
    monkeypatch.setattr("slide2048.session.coaching.review", review)
    Sitting(Session(played("as"), save=False, weights="mine")).press(" ".join(keys))
    assert asked.get(timeout=60) == "mine"


@pytest.mark.parametrize("save", [True, False])
@pytest.mark.parametrize("assist", ["ask", "off"])
def test_undo_takes_back_a_restart_and_is_no_assistance(save, assist):
    choices.apply("assist", assist)
    sitting = begin(save=save).press("a s d")
    game = sitting.session.game.copy()
    assert "Back to the last game." in sitting.press("r y r u").text
    session = sitting.session
    assert (session.game.board, session.game.moves) == (game.board, game.moves)
    assert not session.assisted
    session.close()


def test_undo_stays_in_a_new_game_once_it_is_begun():
    choices.apply("assist", "on")
    sitting = begin(save=False).press("a s d r y a s d w " + "u " * 6)
    assert sitting.session.game.moves == 0
    assert "Nothing to undo." in sitting.text


@pytest.mark.parametrize("keys", ["e end c", "e right right c", "t enter end c"])
def test_playing_on_from_a_replay_does_not_show_the_tiles_to_come(keys):
    sitting = begin(save=False).press("a s d w a s")
    original = sitting.session.game.copy()
    copy = sitting.press(keys).session.game
    original.seek(copy.moves)
    assert (copy.board, copy.history) == (original.board, original.history)
    assert copy.seed != original.seed


def test_fast_autoplay_searches_no_further_than_a_win(monkeypatch):
    asked = []

    def best_move(solver, board):
        asked.append(board)
        return Direction.LEFT

    monkeypatch.setattr("slide2048.Solver.best_move", best_move)
    sitting = begin(ABOUT_TO_WIN)
    for key in "p+++++":  # With no frame between them, so the first step is of 40 moves.
        sitting.stack.press(key, sitting.now)
    assert "You win!" in sitting.text
    assert len(asked) == 1
