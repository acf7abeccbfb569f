"""The coach: hints, the verdict on a game, and practice."""
