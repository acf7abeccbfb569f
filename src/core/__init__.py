"""The rules: boards, moves, spawns, games and batches. No I/O."""
