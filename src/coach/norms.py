"""How players fare before the usual judge. `python -m benchmarks.coach.fit` writes it."""

# How often good play gives in, on the boards that offer each sign of a habit.
GOOD_PLAY = {
    "left_corner": 0.0006,
    "greedy_merge": 0.0009,
    "walled_in": 0.0033,
    "crowded_board": 0.0692,
    "hurry": 0.0692,
    "any_merge": 0.0797,
    "roomy": 0.0318,
}
# Shares lost, from a key-masher's down, and the accuracy that goes with each.
ACCURACIES = (
    (0.4568, 50.0),
    (0.1566, 57.0348),
    (0.0772, 67.2141),
    (0.0368, 75.9678),
    (0.0225, 81.9051),
    (0.0042, 92.7501),
)
