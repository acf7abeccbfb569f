"""Plumbing for every layer: argument checks, output files, interrupts and threads."""
