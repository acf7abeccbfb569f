"""How players fare before this judge. `python -m benchmarks.coach.fit` writes it."""

GOOD_PLAY = {"left_corner": 0.02, "greedy_merge": 0.03, "walled_in": 0.05, "crowded_board": 0.1}
