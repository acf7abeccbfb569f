# Tests on musl, the C library of Alpine Linux. No registry that the other checks use has a Python
# for it, so this compiles one, and the libraries under it, from the sources of Debian 12.

MUSL=$WORK/python

fetch_sources() {
    mkdir -p "$WORK"/{apt/lists/partial,apt/parts,sources}
    cd "$WORK/sources"
    # The system's own archives, as archives of source, in a list that leaves the system's alone.
    local file
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/*; do
        [ ! -f "$file" ] || sed 's/^deb /deb-src /; s/^Types: deb$/Types: deb-src/' "$file" \
            >"$WORK/apt/parts/${file##*/}"
    done
    local apt=(apt-get -o Dir::Etc::sourcelist=/dev/null -o Dir::Etc::sourceparts="$WORK/apt/parts"
        -o Dir::State::lists="$WORK/apt/lists" -o Dir::Cache="$WORK/apt")
    "${apt[@]}" update
    "${apt[@]}" source --download-only --tar-only {libffi,ncurses,python3.11,sqlite3,zlib}/bookworm
    for file in *.orig.tar.*z*; do
        [[ $file = *.asc ]] || tar -xf "$file"
    done
}

build_libraries() {
    mkdir -p "$MUSL"/{include,lib}
    # musl-gcc does not see the kernel's headers.
    ln -sfn /usr/include/{linux,asm-generic,x86_64-linux-gnu/asm} "$MUSL/include"
    cd "$WORK"/sources/sqlite*/
    CFLAGS=-O0 ./configure --disable-tcl
    make sqlite3.c
    export CC=musl-gcc CFLAGS="-O0 -fPIC" CPPFLAGS=-I$MUSL/include # Their speed does not matter.
    $CC -O0 -fPIC -c sqlite3.c
    ar rc "$MUSL/lib/libsqlite3.a" sqlite3.o
    cp sqlite3.h "$MUSL/include"
    cd ../zlib*/
    ./configure --static --prefix="$MUSL"
    make libz.a
    cp libz.a "$MUSL/lib"
    cp zlib.h zconf.h "$MUSL/include"
    cd ../libffi*/
    [ -f configure ] || ./autogen.sh
    ./configure --prefix="$MUSL" --disable-{shared,docs,multi-os-directory}
    make install
    cd ../ncurses*/
    ./configure --prefix="$MUSL" --enable-{widec,overwrite} --disable-db-install \
        --without-{ada,cxx,debug,manpages,progs,tests} \
        --with-terminfo-dirs=/lib/terminfo:/usr/share/terminfo
    make -C include install
    make -C ncurses install
}

build_python() {
    cd "$WORK"/sources/[Pp]ython*/
    # Python 3.11.2 predates the fix for gh-114492: on musl, tcgetattr returns bytes never set.
    sed -i 's/struct termios mode;/struct termios mode = {0};/' Modules/termios.c
    # Debian's musl-gcc gives glibc's multiarch name, by which glibc's headers would be found.
    write_script "$WORK/cc" 'case $1 in *print-multiarch) exit ;; esac; exec musl-gcc "$@"'
    sed -i 's/self.add_multiarch_paths()$/pass/' setup.py
    # Threads keep musl's own stack of 128 KiB, although Alpine's Python asks for more.
    CC=$WORK/cc OPT="-DNDEBUG -O1" CPPFLAGS=-I$MUSL/include LDFLAGS=-L$MUSL/lib \
        PKG_CONFIG_LIBDIR=$MUSL/lib/pkgconfig ./configure --build=x86_64-linux-musl \
        --prefix="$MUSL" --without-ensurepip --disable-test-modules
    printf '*disabled*\n%s\n' "_decimal _tkinter" >Modules/Setup.local # Slow to build, and unused.
    make
    make altbininstall inclinstall sharedinstall
    cp -r Lib/. build/lib*/_sysconfigdata* "$MUSL/lib/python3.11" # `make install` compiles it all.
    ln -sf /lib/ld-musl-x86_64.so.1 "$MUSL/lib/libc.musl-x86_64.so.1" # The name that wheels ask for.
}

check_musl() {
    need musl-gcc
    local step
    for step in fetch_sources build_libraries build_python; do
        once "$WORK/$step" quietly "$step"
    done
    CC=musl-gcc LDSHARED="musl-gcc -shared" CFLAGS=-I$MUSL/include/python3.11 \
        cross_build linux-x86_64 .cpython-311-x86_64-linux-musl.so
    # Later versions of NumPy crash on musl 1.2.3.
    cross_install x86_64-unknown-linux-musl 3.11 "$MUSL/lib/python3.11/site-packages" 'numpy<2'
    run_tests "$MUSL/bin/python3.11"
}
