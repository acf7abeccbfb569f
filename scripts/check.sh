#!/usr/bin/env bash
# Builds and tests the package in one of the ways that users get it: `scripts/check.sh NAME`.
# It works on a copy in a temporary folder. docs/platforms.md says what each check needs.
set -euo pipefail

PYTHON=${PYTHON:-python3}
ROOT=$(cd "$(dirname "$0")/.." && pwd)
WORK=$(mktemp -d)
BIN=$WORK/env/bin
COMPILED_TESTS=(tests/core tests/solver tests/test_threads.py)
export PIP_DISABLE_PIP_VERSION_CHECK=1
unset PYTHONDONTWRITEBYTECODE # The tests start hundreds of interpreters.
trap 'rm -rf "$WORK"' EXIT

pip_install() { "$BIN/python" -m pip install --quiet --no-compile "$@"; }

run_tests() {
    pip_install --group test
    "$BIN/python" -m pytest -q "$@"
}

check_wheel() {
    pip_install build auditwheel patchelf
    "$BIN/python" -m build --outdir "$WORK/dist" >"$WORK/log" 2>&1 || { cat "$WORK/log"; false; }
    PATH="$BIN:$PATH" auditwheel repair --wheel-dir "$WORK/repaired" "$WORK"/dist/*.whl
    wc -c "$WORK"/repaired/*.whl
    (($(cat "$WORK"/repaired/*.whl | wc -c) < 15 << 20)) || { echo "Over 15 MiB." >&2; false; }

    BIN=$WORK/clean/bin
    "$PYTHON" -m venv "$WORK/clean"
    PATH=$BIN pip_install 'pip>=25.1' "$WORK"/repaired/*.whl # No compiler is on this PATH.
    PATH=$BIN SLIDE2048_HOME=$WORK/home slide2048 --plain --seed 1 <<<'a'
    tar -xzf "$WORK"/dist/*.tar.gz -C "$WORK"
    cd "$WORK"/slide2048-*/ # The sdist has to hold all that the tests read.
    run_tests
}

check_git() {
    pip_install "git+file://$ROOT"
    run_tests "${COMPILED_TESTS[@]}"
}

check_clang() { CC=clang check_git; }

check_free_threading() {
    "$BIN/python" -c 'import sys; assert not sys._is_gil_enabled(), "PYTHON is not free-threaded"'
    pip_install .
    run_tests # tests/test_threads.py checks that the GIL stays off.
}

check_oldest() {
    # Every "name>=version" that the project declares, as name==version.
    sed -n 's/>=/==/gp' pyproject.toml setup.py | grep -oE '"[A-Za-z]+==[0-9.]+"' | tr -d '"' |
        sort -u | tee "$WORK/floors"
    pip_install --requirement "$WORK/floors"
    pip_install --no-build-isolation .
    run_tests "${COMPILED_TESTS[@]}" tests/bots
}

check_portable() {
    CFLAGS=-DSLIDE2048_NO_VECTORS pip_install .
    run_tests tests/core/test_cpu.py
}

check_sanitizers() {
    local flags="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer"
    # Python's own flags define signed overflow, which MSVC does not.
    SLIDE2048_CHECKED=1 CC=gcc CFLAGS="$flags -fno-wrapv" LDFLAGS=$flags pip_install .
    pip_install --group test
    # Python's allocator would hide small overruns, and Python does not free everything at exit.
    LD_PRELOAD="$(gcc -print-file-name=libasan.so) $(gcc -print-file-name=libstdc++.so)" \
        PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0 "$BIN/python" -m pytest -q --capture=sys
}

# The arguments start a Python, whose kernel has to be the baseline and give the pinned bytes.
expect_pinned() {
    local found pinned
    found=$("$@" -m tests.core.signature)
    pinned=$(sed -n 's/^PINNED = "\(.*\)"/\1/p' tests/core/signature.py)
    echo "$found"
    [ "$found" = "baseline $pinned" ] || { echo "Expected: baseline $pinned" >&2; false; }
}

check_old_x86() {
    # Nehalem has no AVX, and is the oldest CPU that NumPy runs on.
    # An inherited OPENBLAS_CORETYPE would make NumPy itself use AVX.
    OPENBLAS_CORETYPE=Nehalem expect_pinned qemu-x86_64 -cpu Nehalem "$ROOT/.venv/bin/python"
}

check_aarch64() {
    local version arm=$WORK/arm
    version=$("$BIN/python" -c 'import sysconfig; print(sysconfig.get_python_version())')
    micromamba create --yes --quiet --no-pyc --prefix "$arm" --platform linux-aarch64 \
        --channel conda-forge "python=$version"
    _PYTHON_HOST_PLATFORM=linux-aarch64 CC=aarch64-linux-gnu-gcc \
        LDSHARED="aarch64-linux-gnu-gcc -shared" CFLAGS="-I$arm/include/python$version" \
        SETUPTOOLS_EXT_SUFFIX=.cpython-${version/./}-aarch64-linux-gnu.so \
        "$BIN/python" -m pip wheel --quiet --no-deps --wheel-dir "$WORK/dist" .
    pip_install --target "$arm/lib/python$version/site-packages" --only-binary :all: \
        --platform linux_aarch64 --platform manylinux_2_28_aarch64 "$WORK"/dist/*.whl
    QEMU_LD_PREFIX=$(dirname "$(aarch64-linux-gnu-gcc -print-file-name=libc.so.6)")/.. \
        expect_pinned qemu-aarch64 "$arm/bin/python$version"
}

check=check_${1:-}
check=${check//-/_}
[ "$(type -t "$check")" = function ] || { echo "No such check: ${1:-}" >&2; exit 2; }

mkdir "$WORK/tree"
cd "$ROOT"
git ls-files -z --cached --others --exclude-standard |
    tar -c --null --ignore-failed-read -T - | tar -x -C "$WORK/tree"
cd "$WORK/tree"
"$PYTHON" -m venv "$WORK/env"
pip_install 'pip>=25.1'
"$check"
echo "check-$1 passed."
