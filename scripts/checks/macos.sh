# Compiles and links the wheel for both kinds of Mac. Nothing can be run.

# link_for_mac CONDA_PLATFORM ZIG_TARGET WHEEL_PLATFORM
link_for_mac() {
    once "$WORK/$1.made" conda_python "$1" 3.12 "$WORK/$1" --no-deps
    write_script "$WORK/$1-cc" "exec '$ZIG' cc -target $2 \"\$@\""
    CC=$WORK/$1-cc LDSHARED="$WORK/$1-cc -shared -undefined dynamic_lookup" \
        CFLAGS=-I$WORK/$1/include/python3.12 cross_build "$3" .cpython-312-darwin.so
    echo "$3: $("$PYTHON" -m zipfile -l "$WORK"/dist/*.whl | grep -c darwin.so) modules linked"
}

check_macos() {
    need micromamba
    need_zig
    link_for_mac osx-arm64 aarch64-macos.11.0 macosx-11.0-arm64
    link_for_mac osx-64 x86_64-macos.10.13 macosx-10.13-x86_64
}
