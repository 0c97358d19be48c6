#!/usr/bin/env bash
# Checks the platforms other than x86-64 Linux, from an x86-64 Linux machine:
#
# - aarch64 Linux: the golden transcripts run under qemu, on tools that use the NEON kernels.
# - macOS: the code passes `cargo check`. Nothing is linked or run.
#
# It needs Rust's rust-src component, and Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and
# qemu-user. The standard library is built from source, so no other target has to be installed.
# CROSS_TOOLCHAIN may name the folder of a second Rust toolchain that has rust-src.
set -euo pipefail
cd "$(dirname "$0")/.."

target=aarch64-unknown-linux-gnu
folder=$(realpath -m "${CARGO_TARGET_DIR:-target}")/platforms

cross() {
    # Stable cargo takes -Zbuild-std only with this variable.
    RUSTC_BOOTSTRAP=1 CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
        PATH=${CROSS_TOOLCHAIN:+$CROSS_TOOLCHAIN/bin:}$PATH \
        cargo "$@" --locked --target-dir "$folder" -Zbuild-std=std,panic_abort
}

cross check --target aarch64-apple-darwin
cross build --release --target $target

mkdir -p "$folder/emulated"
for tool in life ca-run sudoku birds strategy; do
    printf '#!/bin/sh\nexec qemu-aarch64 -L /usr/aarch64-linux-gnu "%s" "$@"\n' \
        "$folder/$target/release/$tool" >"$folder/emulated/$tool"
    chmod +x "$folder/emulated/$tool"
done
PIPELAB_TEST_TOOLS=$folder/emulated cargo test --test commands golden::
