"""Keyboards: which key a typed letter stands for.

The frontends know keys by their QWERTY names: "w" is up and "q" quits on every keyboard. A
layout turns what the player types into that name, and back again for the help.
"""

# ruff: noqa: RUF001 - other alphabets are the point here

# What each alphabet types on these keys, with a space where that is not a letter of its own.
_PLACES = "qwertyuiopasdfghjklzxcvbnm"
_ALPHABETS = {
    "greek": " ςερτυθιοπασδφγηξκλζχψωβνμ",
    "hebrew": " ׳קראטוןםפשדגכעיחלךזסבהנמצ",
    "arabic": "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",
    "russian": "йцукенгшщзфывапролдячсмить",
}
_BY_PLACE = {
    letter: place
    for alphabet in _ALPHABETS.values()
    for letter, place in zip(alphabet, _PLACES, strict=True)
    if letter != " "
} | {"'": "w", "і": "s", "ی": "d", "؟": "?"}  # Hebrew on a PC, Ukrainian, Persian, Arabic.
_ARABIC_B = "لا"  # One key that types two letters, the second of which would move left.


class Layout:
    """A Latin keyboard. Letters of other alphabets go by their place, whatever the layout."""

    def __init__(self, moves: str) -> None:
        """`moves` is what the keyboard types where QWERTY has W, A, S and D."""
        # Those letters trade meanings with W, A, S and D, so that every command keeps a key.
        self._traded = dict(zip(moves + "wasd", "wasd" + moves, strict=True))

    def key(self, letter: str) -> str:
        """The name of the key for a lower-case `letter`, or "" if it is no key."""
        if letter in _BY_PLACE:
            return _BY_PLACE[letter]
        return self.label(letter) if letter.isascii() and letter.isprintable() else ""

    def label(self, key: str) -> str:
        """What the player presses for `key`. A name such as "enter" comes back as it is."""
        return self._traded.get(key, key)


QWERTY = Layout("wasd")
LAYOUTS = {"qwerty": QWERTY, "azerty": Layout("zqsd"), "dvorak": Layout(",aoe")}


def letters(text: str) -> list[str]:
    """One lower-case letter for each press of a key that typed `text`."""
    return [character.lower() for character in text.replace(_ARABIC_B, "b")]


def alphabet_of(letter: str) -> str:
    """The name of the alphabet whose keyboard has `letter`, or "" for Latin and the rest."""
    return next((name for name, alphabet in _ALPHABETS.items() if letter in alphabet), "")
