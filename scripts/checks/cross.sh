# What the checks for other platforms share. Each builds a wheel here, through setup.py, with a
# compiler for the other platform and the headers of a Python for it.

TOOLS=$ROOT/build/checks/tools

make_tools() {
    "$PYTHON" -m venv "$TOOLS"
    "$TOOLS/bin/pip" install --quiet 'setuptools>=77.0.1' Babel Cython uv
}

# Zig's Clang comes with the C libraries' headers for Windows and macOS.
need_zig() {
    once "$TOOLS/made" make_tools
    once "$TOOLS/zig" "$TOOLS/bin/pip" install --quiet --no-compile ziglang
    ZIG=$(echo "$TOOLS"/lib/*/site-packages/ziglang/zig)
}

# conda_python PLATFORM VERSION FOLDER [OPTIONS]
conda_python() {
    rm -rf "$3"
    micromamba create --yes --quiet --no-pyc --override-channels --channel conda-forge \
        --platform "$1" --prefix "$3" "python=$2" "${@:4}"
}

# cross_build PLATFORM SUFFIX, with CC, LDSHARED and CFLAGS set. The wheel goes to $WORK/dist.
cross_build() {
    once "$TOOLS/made" make_tools
    rm -rf "$WORK/dist"
    _PYTHON_HOST_PLATFORM=$1 SETUPTOOLS_EXT_SUFFIX=$2 CFLAGS="$CFLAGS -DNDEBUG" quietly \
        "$TOOLS/bin/pip" wheel --verbose --no-deps --no-build-isolation --wheel-dir "$WORK/dist" .
}

# cross_install PLATFORM VERSION SITE [REQUIREMENTS]: that wheel, its dependencies and the tests'.
cross_install() {
    rm -rf "$3"/slide2048*
    "$TOOLS/bin/python" -m zipfile -e "$WORK"/dist/*.whl "$3" # Its tag names our Python.
    sed -n '/extra ==/d; s/^Requires-Dist: //p' "$3"/slide2048-*/METADATA >"$WORK/requirements"
    # Unlike pip, uv reads a requirement's markers as the other platform would.
    "$TOOLS/bin/uv" pip install --quiet --python "$TOOLS/bin/python" --only-binary :all: \
        --python-platform "$1" --python-version "$2" --target "$3" \
        --requirement "$WORK/requirements" --group test "${@:4}"
}
