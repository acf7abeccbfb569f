"""The errors that bad input raises."""


class InputError(ValueError):
    """A value of the right type that cannot be used. The message names the cause."""


class BoardError(InputError):
    """A board that is malformed, or that holds tiles which no game can."""
