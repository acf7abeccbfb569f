"""Languages, keyboards and settings, as a player at the command line meets them."""

# ruff: noqa: RUF001 - other alphabets are the point here

import os
import subprocess
from contextlib import suppress

import pytest

from slide2048 import Direction, InputError
from slide2048.frontends import i18n, settings
from slide2048.frontends.actions import MOVE, QUIT, REDO
from slide2048.frontends.i18n import bidi_text, selection
from slide2048.frontends.i18n.key_layouts import LAYOUTS
from slide2048.frontends.plain.commands import parse
from tests.frontends.cli.program import COMMAND, json_lines, posix_only, run

UP, RIGHT, DOWN, LEFT = Direction
PAIR = "2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0"
GREEK = {"SLIDE2048_LANG": "el"}


def on_a_terminal(*args, **env):
    """What the program sends to a terminal, with nothing to read."""
    import pty

    screen, terminal = pty.openpty()
    env = {**os.environ, "TERM": "xterm", "LC_ALL": "C.UTF-8", **env}
    with subprocess.Popen([*COMMAND, *args], stdin=subprocess.DEVNULL, stdout=terminal, env=env):
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # Linux tells of the end with an error.
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    return shown.decode()


@pytest.mark.parametrize(
    ("code", "lines", "command"),
    [
        ("el", "πάνω ΠΑΝΩ πανω Επάνω πα\u0301νω up w ς", (MOVE, (UP,))),
        ("el", "ΈΞΟΔΟΣ εξοδοσ quit", (QUIT, ())),
        ("he", "ימינה יָמִינָה \u200fימינה\u200e right ג", (MOVE, (RIGHT,))),
        ("he", "' ׳", (MOVE, (UP,))),
        ("ar", "أعلى اعلى اعلي أَعْلَى أعـلى فوق UP", (MOVE, (UP,))),
        ("ar", "يمين ﻳﻤﻴﻦ", (MOVE, (RIGHT,))),
        ("ar", "إعادة اعاده", (REDO, ())),
    ],
)
def test_a_word_counts_however_it_is_written(code, lines, command):
    i18n.use(code)
    assert {parse(line) for line in lines.split()} == {command}


@pytest.mark.parametrize(
    "line",
    ["'", "''", "'w'", "'ש'a", "'σ", "يمين", "تمام", "انا", "שלי", "לך", "род", "лол", "σش", "لا"],
)
def test_a_word_is_not_played_as_a_run_of_keys(line):
    with pytest.raises(InputError, match="not a command"):
        parse(line)


def test_by_hand_a_run_keeps_to_one_set_of_keys():
    assert parse("walk").moves == (UP, LEFT, RIGHT, UP)
    assert parse("wasd", by_hand=True) == parse("khjl", by_hand=True)
    assert parse("wasd").moves == (UP, LEFT, DOWN, RIGHT)
    with pytest.raises(InputError):
        parse("walk", by_hand=True)


def test_greek_capitals_go_by_key_and_not_by_spelling():
    assert parse("ΣΑΣ").moves == (DOWN, LEFT, DOWN)


@pytest.mark.parametrize(
    ("layout", "keys", "leave"), [("azerty", "ZQSD", "a"), ("dvorak", ",aoe", "q")]
)
def test_a_layout_moves_the_keys_and_the_help_shows_them(layout, keys, leave):
    assert run("config", "keys", layout).returncode == 0
    out = run("--seed", 1, stdin=f"help\n{keys}\n{leave}\nleft\n").out
    assert f"a run such as {keys.lower()}." in " ".join(out.split())
    assert f"quit, {leave} " in out
    assert out.endswith(run("--no-save", "--seed", 1, stdin="wasd\n").out.split("+\n", 5)[-1])
    assert " ".join(keys.upper()) in run("rules").out


@pytest.mark.parametrize("layout", LAYOUTS.values())
def test_every_key_can_be_typed_in_every_layout(layout):
    assert all(layout.key(layout.label(key)) == key for key in "abcdefghijklmnopqrstuvwxyz+-?")


@pytest.mark.parametrize(
    ("environment", "code"),
    [
        ({"LANG": "he_IL.UTF-8"}, "he"),
        ({"LANG": "iw_IL"}, "he"),
        ({"LANG": "el_GR@euro", "LC_MESSAGES": "ar_EG.UTF-8"}, "ar"),
        ({"LANG": "el_GR.UTF-8", "LC_ALL": "C", "LANGUAGE": "el"}, None),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "xx:el:en"}, "el"),
        ({"LANG": "el_GR.UTF-8", "LANGUAGE": "en_GB:el"}, "en"),
        ({"LANG": "../el"}, None),
    ],
)
def test_the_locale_names_a_language(environment, code):
    assert selection.first_known(selection.of_the_system(environment)) == code


def test_the_variable_outranks_the_setting():
    assert run("config", "Language", "עברית").out == "language he\n"
    assert run("config", "language").out == "he\n"
    assert run("rules").out.startswith("חוקים")
    assert run("rules", env=GREEK).out.startswith("Κανόνες")
    assert run("rules", env={"SLIDE2048_LANG": "en"}).out.startswith("Rules")
    assert "SLIDE2048_LANG" in run("config", "language", "ar", env=GREEK).err


@posix_only
def test_the_locale_counts_last_and_only_on_a_terminal():
    locale = {"LC_ALL": "C.UTF-8", "LANGUAGE": "el"}
    assert run("rules", env=locale).out.startswith("Rules")
    assert on_a_terminal("rules", **locale).startswith("Κανόνες")
    run("config", "language", "en")
    assert on_a_terminal("rules", **locale).startswith("Rules")


@posix_only
def test_output_that_lacks_the_letters_gets_english():
    assert run("rules", env={**GREEK, "PYTHONIOENCODING": "latin-1"}).out.startswith("Rules")
    assert on_a_terminal("rules", **GREEK, LC_ALL="C").startswith("Rules")


def test_json_is_the_same_whatever_the_settings():
    lines = "help\nw\nq\u200f\nπάνω\na\nhint!\nq\n"
    before = json_lines("--json", "--save", "--seed", 1, stdin=lines)
    run("config", "keys", "azerty")
    run("config", "language", "el")
    assert json_lines("--json", "--save", "--seed", 1, stdin=lines) == before


def test_a_game_in_greek():
    done = run("--board", PAIR, stdin="ΑΡΙΣΤΕΡΑ\nπρος\x1b\n", env=GREEK)
    assert "Κίνηση αριστερά για 4 βαθμούς.\n" in done.out
    assert "'προς\\x1b' δεν είναι εντολή" in done.err
    assert "'προς' is not a command" in run(stdin="προς\n").err


@pytest.mark.parametrize("args", [("colour",), ("keys", "colemak"), ("language", "../el")])
def test_config_refuses_what_it_does_not_know(args, home):
    done = run("config", *args)
    assert (done.returncode, "choose from" in done.err, home.exists()) == (2, True, False)


def test_config_lists_every_setting_and_writes_nothing(home):
    firsts = [line.split()[:2] for line in run("config").out.splitlines() if line[0] != " "]
    assert firsts == [[name, settings.choices(name)[0]] for name in settings.SETTINGS]
    assert not home.exists()


@posix_only
def test_a_terminal_gets_cell_order_unless_it_reorders_or_is_read_aloud():
    def opening(*args, **env):
        return on_a_terminal("--plain", "--new", *args, SLIDE2048_LANG="he", **env)

    assert opening().startswith(bidi_text.STOP_REORDERING)
    assert ".שדח קחשמ\r\n" in opening()
    assert opening("--screen-reader").startswith("משחק חדש.")
    assert opening(KONSOLE_VERSION="230805").startswith("משחק חדש.")
    assert ".חדש משחק\r\n" in opening(TERM="xterm-kitty")
    run("config", "bidi", "game")
    assert ".שדח קחשמ\r\n" in opening(KONSOLE_VERSION="230805")


def test_the_sessions_refusal_of_assistance_is_translated():
    run("config", "assist", "off")
    assert "η υποβοήθηση είναι ανενεργή" in run("--plain", stdin="hint\n", env=GREEK).err
