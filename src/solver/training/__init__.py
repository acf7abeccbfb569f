"""Making what the solver ships with: the learner and its checkpoints."""
