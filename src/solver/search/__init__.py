"""Looking ahead: expectimax, its clock and its stop signal."""
