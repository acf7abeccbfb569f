"""Only tables for other Cython modules: see features.pxd."""
