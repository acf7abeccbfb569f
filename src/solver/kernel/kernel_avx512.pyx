"""The network's arithmetic, built for AVX-512."""

include "kernel.pxi"
