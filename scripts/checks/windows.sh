# Tests on CPython for Windows, with windows-curses, under Wine. Clang compiles, in place of MSVC.

WINDOWS=$WORK/python

make_windows() {
    conda_python win-64 3.12 "$WINDOWS"
    rm -rf "$WINDOWS/lib" # It holds only pip and the like, and Wine may take it for Lib.
    # Wine 8 crashes in WMI and lacks CopyFile2. The standard library can do without both.
    rm -f "$WINDOWS/DLLs/_wmi.pyd"
    echo 'import _winapi; vars(_winapi).pop("CopyFile2", 0)' >"$WINDOWS/Lib/site-packages/wine.pth"
    wine wineboot --init
    wine winecfg -v win10
}

check_windows() {
    need wine micromamba
    need_zig
    export WINEPREFIX=$WORK/wine WINEPATH=Z:$WINDOWS/Library/bin WINEDEBUG=-all LC_ALL=C.UTF-8
    # NumPy needs Microsoft's C runtime, which came with Python. The rest would open windows.
    export WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml,winedbg.exe="
    once "$WORK/made" quietly make_windows

    write_script "$WORK/cc" "exec '$ZIG' cc -target x86_64-windows-gnu \"\$@\""
    CC=$WORK/cc LDSHARED="$WORK/cc -shared $WINDOWS/libs/python312.lib" CFLAGS=-I$WINDOWS/include \
        cross_build mingw_x86_64 .cp312-win_amd64.pyd
    cross_install x86_64-pc-windows-msvc 3.12 "$WINDOWS/Lib/site-packages"
    # With pipes for streams, Wine keeps off the real terminal.
    : | run_tests wine "$WINDOWS/python.exe" 2>&1 | tee "$WORK/log"
    # A Windows process ends with status 0 when Wine's server is stopped.
    tail -n 1 "$WORK/log" | grep -qE '[0-9]+ passed' || fail "the tests did not reach their end."
}
