"""The network's arithmetic, built for AVX2."""

include "kernel.pxi"
