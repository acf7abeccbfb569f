"""Plumbing that knows nothing of 2048: argument checks, output files, interrupts and threads."""
