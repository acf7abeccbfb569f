# ruff: noqa: RUF001 - other alphabets are the point here


from wcwidth import wcwidth

from slide2048.frontends.i18n import text_width


def test_the_short_cut_to_a_width_agrees_with_wcwidth():
    for character in filter(str.isprintable, map(chr, range(0x10000))):
        assert text_width.width(character) == wcwidth(character), ascii(character)


def test_text_is_measured_in_columns():
    assert text_width.clip("πα\u0301νω", 2) == "πα\u0301"
    assert text_width.pad("二", 3) == "二 "
    assert text_width.wrap("a b 4 4 4 `c d` efghijk", 6) == ["a b 4", "4 4", "`c d`", "efghij", "k"]
    assert text_width.wrap("to make 2048.", 10) == ["to", "make 2048."]
