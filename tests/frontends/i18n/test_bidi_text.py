# ruff: noqa: RUF001 - other alphabets are the point here


import pytest

from slide2048.frontends.i18n import bidi_text, text_width
from slide2048.frontends.i18n.bidi_stream import arranged


@pytest.mark.parametrize(
    ("logical", "cells"),
    [
        ("אב 8 4 גד.", ".דג 8 4 בא"),
        ("אב (גד) f(x)", "f(x) (דג) בא"),
        ("אב `a --b 1`.", ".`a --b 1` בא"),
        ("אב slide2048 גד UTF-8.", ".UTF-8 דג slide2048 בא"),
        ("slide2048: 'πά!' אב", "בא 'πά!' :slide2048"),
        ("אב (/a/b) ~/.c/d-1.db.", ".~/.c/d-1.db (/a/b) בא"),
        ("  אב   2 | 4  גד ", "  בא   2 | 4  דג "),
        ("في 2026-01-02، 50%", "50% ،2026-01-02 \ufef2\ufed3"),
        ("مربّع", "\ufeca\ufe91\ufeae\ufee3"),
        ("لا", "\ufe8e\ufedf"),
        ("Κίνηση (1)", "Κίνηση (1)"),
    ],
)
def test_letters_are_ordered_and_joined_but_numbers_and_columns_stay(logical, cells):
    assert bidi_text.visual(logical) == cells
    assert text_width.width(logical) == len(cells)


@pytest.mark.parametrize(
    ("cells", "sent"),
    [
        (".והד 2048-גבא", ".דהו 2048-אבג"),
        ("12 .\ufeca\ufe91 (\ufeae\ufee3", "12 \ufe91\ufeca. \ufee3\ufeae)"),
        ("Κίνηση (1)", "Κίνηση (1)"),
    ],
)
def test_kitty_gets_each_word_turned_round_for_it_to_turn_back(cells, sent):
    assert bidi_text.for_kitty(cells) == sent


@pytest.mark.parametrize(
    ("environment", "setting"),
    [
        ({"TERM": "xterm-kitty"}, "kitty"),
        ({"TERM": "tmux-256color", "KITTY_WINDOW_ID": "1"}, "kitty"),
        ({"TERM": "alacritty", "KITTY_WINDOW_ID": "1"}, "game"),
        ({"TERM": "xterm", "VTE_VERSION": "7006"}, "game"),
        ({"TERM": "screen", "VTE_VERSION": "7006"}, "terminal"),
    ],
)
def test_the_terminal_is_known_by_its_variables(environment, setting):
    assert bidi_text.guess_setting(environment) == setting


def test_a_long_line_is_wrapped_before_it_is_ordered():
    assert arranged("אב גד הו\n1 2 3 4 5", 5) == "דג בא\nוה\n1 2 3 4 5"
