# ruff: noqa: RUF001 - other alphabets are the point here
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slide2048.frontends.terminal.driver.keys import Decoder, wait_for_more


def decode(*chunks, gap=0.001):
    """The keys in `chunks`, which arrive `gap` seconds apart."""
    decoder, keys, data = Decoder(), [], b""
    for chunk in chunks:
        data += chunk if isinstance(chunk, bytes) else chunk.encode()
        if wait_for_more(data) < gap:
            keys, data = keys + decoder.feed(data), b""
    return keys + decoder.feed(data)


@pytest.mark.parametrize("lead", ["\x1b[", "\x1bO"])
def test_arrows_in_both_cursor_modes(lead):
    assert decode("".join(lead + end for end in "ABCD")) == ["up", "down", "right", "left"]


@pytest.mark.parametrize("typed", ["wasd", "WASD", "ςασδ", "'שדג", "׳שדג", "صشسي", "цфыв", "ЦФЫВ"])
def test_wasd_by_position(typed):
    assert decode(typed) == list("wasd")


@pytest.mark.parametrize("typed", ["ηξκλρθυιπ;", "יחלךרוטןפ/", "اتنمقعغهحض", "ролдкгншзй"])
def test_other_keys_by_position(typed):
    assert decode(typed) == list("hjklruyipq")


def test_punctuation_is_not_q_on_a_latin_layout():
    assert decode(";/αl;") == [";", "/", "a", "l", ";"]


def test_the_arabic_key_that_types_two_letters_is_one_key():
    assert decode("لا") == ["b"]


def test_a_legacy_encoding():
    assert Decoder("koi8-r").feed("цфыв".encode("koi8-r")) == list("wasd")


@pytest.mark.parametrize(
    "noise",
    [
        b"\x1b[1;5A",
        b"\x1b[15~",
        b"\x1bOS",
        b"\x1b[[D",
        b"\x1b[7$",
        b"\x1b[?62;4c",
        b"\x1b[I",
        b"\x1bq",
        "\x1bф".encode(),
        b"\x1b]11;rgb:dada/adad/0000\x07",
        b"\x1bP>|a terminal's name\x1b\\",
        b"\x1b[M as",
        b"\x1b[<2;10;10M\x1b[<2;30;10m",
        b"\xff\xfe\x00",
        "é😀".encode(),
    ],
)
def test_unknown_input_is_dropped_whole(noise):
    assert decode(noise + b"w") == ["w"]


def test_escape_alone_is_named_within_100_ms():
    assert 0 < wait_for_more(b"\x1b") < 0.1
    assert decode("\x1b", "w", gap=0.1) == ["escape", "w"]


def test_an_arrow_cut_by_a_slow_line_is_never_read_as_letters():
    assert decode("\x1b", "[", "A", gap=0.1) == ["escape", "up"]


def test_a_bracket_typed_by_mistake_swallows_no_key():
    assert decode("[", "a", "[q", gap=0.1) == ["[", "a", "[", "q"]


def test_the_number_pad_in_application_mode():
    assert decode("\x1bOk\x1bOm\x1bOM") == ["+", "-", "enter"]


def test_a_sequence_that_never_ends_does_not_swallow_the_keyboard():
    assert decode("\x1b]", *"ww", gap=0.6) == ["w", "w"]


@pytest.mark.parametrize(
    ("x", "y", "keys"),
    [(30, 11, ["right"]), (10, 9, ["left"]), (21, 4, ["up"]), (19, 13, ["down"]), (21, 10, [])],
)
def test_a_drag_is_a_swipe(x, y, keys):
    assert decode(f"\x1b[<0;20;10M\x1b[<0;{x};{y}m") == keys
    assert decode(b"\x1b[M " + bytes([52, 42]) + b"\x1b[M#" + bytes([32 + x, 32 + y])) == keys


def test_a_long_drag_swipes_once_and_before_its_release():
    drag = "\x1b[<0;20;10M" + "".join(f"\x1b[<32;{x};10M" for x in range(21, 40))
    assert decode(drag) == decode(drag + "\x1b[<0;40;10m") == ["right"]


@given(st.lists(st.sampled_from(["w", "Ф", "\x1b[A", "\x1bOD", "\x1b[1;5C", "\x1b]0;sad\x1b\\"])))
def test_how_input_is_cut_up_makes_no_difference(parts):
    data = "".join(parts).encode()
    assert decode(*(bytes([byte]) for byte in data)) == decode(data)


@given(st.lists(st.lists(st.sampled_from(b"\x1b\x1b[[O]M<;1A$\\\a\xd1\x84")).map(bytes)))
def test_keys_work_after_any_input(chunks):
    assert decode(*chunks, "w", gap=1)[-1] == "w"
