# Shared by the project's commands: finds what a build needs, and installs only what is missing.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${FERRY_BUILD_DIR:-$root/build}
cache=${XDG_CACHE_HOME:-$HOME/.cache}/ferry

say() { echo "ferry: $*" >&2; }
die() { say "$@"; exit 1; }
has_command() { command -v "$1" >/dev/null 2>&1; }
has_header() { echo "#if !__has_include(<$1>)
#error
#endif" | "${CXX:-g++}" -E -x c++ - >/dev/null 2>&1; }

# Installs the first of the named system packages that exists.
install_package() {
  has_command apt-get || return 1
  local as_root=() name
  [[ $EUID == 0 ]] || as_root=(sudo)
  if [[ -z ${package_lists_fresh:-} ]]; then
    "${as_root[@]}" apt-get update -qq -o Acquire::Retries=0 -o Acquire::http::Timeout=10 >/dev/null 2>&1 || true
    package_lists_fresh=1
  fi
  for name; do
    apt-cache show "$name" >/dev/null 2>&1 || continue
    say "installing $name"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$name" >/dev/null
    return
  done
  return 1
}

need_command() {
  has_command "$1" || install_package "${2:-$1}" || die "$1 is missing: install it and run this again"
}

# Prints the folder of a conda-forge environment, which it creates if that lacks these packages.
conda_environment() {
  local folder=$cache/$1 client
  shift
  if [[ $(cat "$folder/.complete" 2>/dev/null) != "$*" ]]; then
    for client in micromamba mamba conda ""; do has_command "$client" && break; done
    [[ -n $client ]] || return 1
    say "installing $* from conda-forge in $folder"
    rm -rf "$folder"
    "$client" create -y -q -p "$folder" --override-channels -c conda-forge "$@" >&2 || return 1
    echo "$*" >"$folder/.complete"
  fi
  echo "$folder"
}

# The oldest supported toolkit: its programs run on the most drivers.
oldest_toolkit() {
  conda_environment cuda-12.8 cuda-nvcc=12.8 cuda-cudart-dev=12.8 cuda-cudart-static=12.8 \
    cuda-nvtx-dev=12.8 ||
    die "no CUDA Toolkit: install 12.8 or later and put nvcc on PATH, or install a conda client"
}

need_toolkit() {
  local candidate
  for candidate in "${CUDACXX:-}" nvcc "${CUDA_HOME:-/usr/local/cuda}/bin/nvcc"; do
    CUDACXX=$(command -v "$candidate") && break
  done
  if [[ -z $CUDACXX ]]; then
    candidate=$(oldest_toolkit) || exit 1
    CUDACXX=$candidate/bin/nvcc
  fi
  export CUDACXX
}

need_everything() {
  need_command "${CXX:-g++}" g++
  need_command cmake
  has_command ninja || need_command make
  has_header boost/hana.hpp || install_package libboost1.81-dev libboost-dev ||
    die "Boost's headers are missing: install them and run this again"
  # The library itself builds without range-v3, so its absence stops nothing.
  has_header range/v3/version.hpp || install_package librange-v3-dev ||
    say "range-v3 is not installed; going on without it"
  has_header dlpack/dlpack.h || install_package libdlpack-dev ||
    say "DLPack is not installed; going on without it"
  has_header nlohmann/json.hpp || install_package nlohmann-json3-dev ||
    say "nlohmann/json is not installed; going on without it"
  need_toolkit
}

need_sanitizers() {
  need_command clang++-19 clang-19
  [[ -n $(find "$(clang++-19 -print-resource-dir)" -name 'libclang_rt.tsan*') ]] ||
    install_package libclang-rt-19-dev || die "clang 19's sanitizer runtimes are missing"
}

# For test/compatibility/check: clang 19 with libclang, and CUDA headers that it can parse.
need_clang_for_cuda() {
  need_command clang++-19 clang-19
  oldest_toolkit >/dev/null
}

need_aarch64_compiler() { need_command aarch64-linux-gnu-g++ g++-aarch64-linux-gnu; }

# Puts a Python with the packages of .ci/requirements.txt first on PATH.
need_python_tools() {
  local folder=$cache/python wanted=$root/.ci/requirements.txt
  if ! cmp -s "$wanted" "$folder/.complete"; then
    need_command python3
    python3 -c 'import ensurepip' 2>/dev/null || install_package python3-venv
    say "installing Python's tools in $folder"
    python3 -m venv --clear "$folder"
    "$folder/bin/pip" install --quiet --disable-pip-version-check -r "$wanted"
    cp "$wanted" "$folder/.complete"
  fi
  PATH=$folder/bin:$PATH
}

# Configures $build, with these options, the first time.
configure() {
  need_everything
  [[ -e $build/build.ninja || -e $build/Makefile ]] && return
  local generator=()
  has_command ninja && generator=(-G Ninja)
  cmake -S "$root" -B "$build" "${generator[@]}" --log-level=WARNING "$@" >&2
}

# Builds the named targets. The log goes to standard error.
build_targets() {
  configure
  cmake --build "$build" --parallel "$(nproc)" --target "$@" >&2
}
