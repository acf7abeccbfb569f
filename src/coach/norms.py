"""How players fare before the usual judge. `python -m benchmarks.coach.fit` writes it."""

# How often good play gives in, on the boards that offer each sign of a habit.
GOOD_PLAY = {
    "left_corner": 0.0006,
    "greedy_merge": 0.0011,
    "walled_in": 0.0056,
    "crowded_board": 0.0625,
    "hurry": 0.0625,
    "any_merge": 0.0672,
    "roomy": 0.0278,
}
# Shares lost, from a key-masher's down, and the accuracy that goes with each.
ACCURACIES = (
    (0.45856, 50.0),
    (0.19824, 57.32564),
    (0.0964, 63.19308),
    (0.05445, 72.50791),
    (0.02688, 79.01973),
    (0.0026, 91.94297),
)
