# Sourced. Defines `cross PLATFORM COMMAND [FLAG...]`, which runs Cargo with the pinned Rust and Zig.
# shellcheck shell=bash

rust=$(gradle/fetch rust)
zig=$(gradle/fetch zig)

target_of() {
  local architecture=${1#*-}
  case $1 in
    linux-*-musl) echo "${architecture%-musl}-unknown-linux-musl" ;;
    linux-*) echo "$architecture-unknown-linux-gnu" ;;
    macos-*) echo "$architecture-apple-darwin" ;;
    windows-*) echo "$architecture-pc-windows-gnu" ;;
  esac
}

cross() (
  target=$(target_of "$1")
  export PATH=$rust/bin:$zig/bin:$PATH CARGO_ZIGBUILD_PYTHON_PATH=$zig/bin/python3
  LD_LIBRARY_PATH=$(rustc --print sysroot)/lib # For the program that strips macOS binaries.
  export LD_LIBRARY_PATH
  if [ ! -d "$(rustc --print target-libdir --target "$target")" ]; then
    export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std
  fi

  # Panic messages name source files; without the builder's folders in them, the result is reproducible.
  flags=("--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" "--remap-path-prefix=$rust=rust")
  case $target in
    *-linux-gnu) target+=.2.17 ;;
    *-linux-musl) flags+=(-Ctarget-feature=-crt-static) ;; # The library must share the JVM's musl.
  esac
  CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") MACOSX_DEPLOYMENT_TARGET=11.0 \
    cargo-zigbuild "$2" --locked --target "$target" --target-dir target/platforms "${@:3}"
)
