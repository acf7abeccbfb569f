"""The network's arithmetic, built for the platform's baseline instructions."""

include "kernel.pxi"
