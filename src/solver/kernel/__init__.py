"""The network's arithmetic, built once for each instruction set."""
