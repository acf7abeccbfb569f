"""What `chances.py` knows of the built-in weights. `python -m benchmarks.coach.fit` writes it."""

HAZARDS = (0.0, 0.0, 0.0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.04, 0.3, 1.0, 2.0)
CURVES = ((-8.0, -6.0, -4.0, -2.0, 0.0, 2.0, 4.0),) * 4
