# Sourced by the launcher and the scripts, with $root set: creates environments and builds inside the checkout.
home="$root/.inkling"
build="$home/build"

# create_environment FILE DIR: does nothing when DIR was already made from this FILE.
create_environment() {
  cmp -s "$1" "$2/.made-from" && return
  local manager
  manager=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "inkling: micromamba, mamba or conda must be on PATH, to install the compiler and libraries." >&2
    echo "Get micromamba (no root needed): https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2
    exit 1
  }
  echo "inkling: installing $(basename "$1") into $2" >&2
  rm -rf "$2"
  "$manager" env create --yes --quiet --prefix "$2" --file "$1" >&2
  cp "$1" "$2/.made-from"
}

# configure DIR OPTION...: the environment goes first, or CMake pairs the system's headers with its libraries.
configure() (
  export PATH="$home/env/bin:$PATH" CC=cc CXX=c++
  unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS
  cmake -S "$root" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$home/env" -B "$@" >&2
)

# build_in DIR TARGET...
build_in() { PATH="$home/env/bin:$PATH" cmake --build "$1" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${@:2}" >&2; }

# build TARGET...: one build at a time, since two first calls would install over each other.
build() (
  mkdir -p "$home"
  exec 9> "$home/lock"
  if command -v flock > /dev/null; then flock 9; fi
  cmp -s "$root/environment.yml" "$home/env/.made-from" || rm -rf "$build"
  create_environment "$root/environment.yml" "$home/env"
  [ -f "$build/build.ninja" ] || configure "$build"
  build_in "$build" "$@"
)

# Adds the Python module to the build, linked to the libraries that are already there.
python_options=(-DINKLING_PYTHON=ON -DPython_EXECUTABLE="$home/python/bin/python")
create_python() { create_environment "$root/scripts/python.yml" "$home/python"; }
build_python() { create_python && configure "$build" "${python_options[@]}" && build _native; }

# configure_clang DIR FLAGS OPTION...: with the tools' Clang, which brings the sanitizers.
configure_clang() (
  directory=$1 flags=$2
  shift 2
  build embedded
  create_environment "$root/scripts/tools.yml" "$home/tools"
  sysroot=$("$home/env/bin/c++" -print-sysroot)
  configure "$directory" -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_COMPILER="$home/tools/bin/clang++-22" \
    -DCMAKE_CXX_FLAGS="--gcc-toolchain=$home/env --sysroot=$sysroot -isystem$home/env/include $flags" \
    -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath,$home/env/lib" "$@"
)

# build_sanitized DIR FLAGS TARGET...
build_sanitized() { configure_clang "$1" "-O1 -g1 $2" -DINKLING_SANITIZED=ON && build_in "$1" "${@:3}"; }

install_node_tools() (
  cd "$root"
  [ node_modules/.package-lock.json -nt package-lock.json ] ||
    PATH="$home/env/bin:$PATH" npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
)
