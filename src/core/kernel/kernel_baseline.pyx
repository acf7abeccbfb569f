"""The kernel, built for the platform's baseline: SSE2 on x86-64, NEON on Arm."""

include "kernel.pxi"
