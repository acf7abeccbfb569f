"""The verdict on a game, and the habits that it names."""
