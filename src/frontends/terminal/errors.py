"""How the full-screen game declines to start."""


class Unusable(Exception):
    """This terminal, or this Python, cannot show the full-screen game. The text says why."""
