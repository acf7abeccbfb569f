"""How players fare before the usual judge. `python -m benchmarks.coach.fit` writes it."""

# How often good play gives in, on the boards that offer each sign of a habit.
GOOD_PLAY = {
    "left_corner": 0.0006,
    "greedy_merge": 0.0011,
    "walled_in": 0.0031,
    "crowded_board": 0.0706,
    "hurry": 0.0706,
    "any_merge": 0.3352,
    "roomy": 0.0346,
}
# Shares lost, from a key-masher's down, and the accuracy that goes with each.
ACCURACIES = (
    (0.4621, 50.0),
    (0.1606, 57.0348),
    (0.0772, 67.2141),
    (0.0361, 75.9678),
    (0.022, 81.9051),
    (0.0042, 92.7501),
)
