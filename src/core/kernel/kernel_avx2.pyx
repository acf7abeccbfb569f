"""The kernel, built for AVX2."""

include "kernel.pxi"
