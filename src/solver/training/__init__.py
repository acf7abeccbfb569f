"""Making what the solver ships with: self-play, drills and checkpoints."""
