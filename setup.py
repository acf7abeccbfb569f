"""Builds the Cython extensions. Everything else is in pyproject.toml.

SLIDE2048_CHECKED=1 builds with bounds checks on.
"""

import os
import shutil
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

SOURCE = Path("src")
INCLUDE = Path("build/include")
CHECKED = os.environ.get("SLIDE2048_CHECKED") == "1"
PLATFORM = sysconfig.get_platform()
MSVC = PLATFORM.startswith("win")

# No fused multiply-add, so that the solver picks the same moves on every CPU.
FLAGS = [] if MSVC else ["-O3", "-ffp-contract=off"] + ([] if CHECKED else ["-g0"])

# Only these modules may use more than the platform's baseline instructions.
# core/cpu.pyx imports one once it knows that the CPU can run it.
X86_KERNELS = {
    "kernel_avx2": ["/arch:AVX2"] if MSVC else ["-mavx2"],
    "kernel_avx512": ["/arch:AVX512"] if MSVC else ["-mavx512f", "-mavx512bw", "-mavx512dq"],
}


def stage_declarations():
    """Cython finds a .pxd by its dotted name, so mirror them under the package's real name."""
    for path in [*SOURCE.rglob("*.pxd"), *SOURCE.rglob("__init__.py")]:
        target = INCLUDE / "slide2048" / path.relative_to(SOURCE)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(path, target)  # Keeps the time stamp, which decides what is rebuilt.


def extensions():
    for path in sorted(SOURCE.rglob("*.pyx")):
        if path.stem in X86_KERNELS and not PLATFORM.endswith(("x86_64", "amd64")):
            continue
        yield Extension(
            ".".join(["slide2048", *path.relative_to(SOURCE).with_suffix("").parts]),
            [path.as_posix()],
            include_dirs=["src/core"],
            depends=[header.as_posix() for header in SOURCE.rglob("*.h")],
            extra_compile_args=FLAGS + X86_KERNELS.get(path.stem, []),
        )


stage_declarations()
setup(
    packages=["slide2048", *(f"slide2048.{name}" for name in find_packages("src"))],
    ext_modules=cythonize(
        list(extensions()),
        build_dir="build/checked" if CHECKED else "build/cython",
        include_path=[str(INCLUDE)],
        compiler_directives={
            "language_level": 3,
            "auto_pickle": False,
            "binding": False,  # Plain method descriptors, which CPython calls fastest.
            "boundscheck": CHECKED,
            "cdivision": True,
            "embedsignature": True,
            "embedsignature.format": "clinic",
            "freethreading_compatible": True,
            "initializedcheck": CHECKED,
            "wraparound": False,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
