"""The vector kernel: one source, a build for each instruction set, and the choice of one."""
