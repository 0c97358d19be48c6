#!/usr/bin/env bash
# Fuzzes the parsers: tests/fuzz.sh FOLDER SECONDS [TARGET...]
#
# It needs cargo-fuzz, and a release build to make the first inputs. The fuzzer is a package of its
# own, so it lives in FOLDER, outside the repository. What it finds is in FOLDER/finds. src/fuzz.rs
# has the targets.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
PATH=$project/target/release:$PATH
mkdir -p "$1/fuzz" "$1/finds"
cd "$1"
seconds=$2
shift 2
(($#)) || set -- grid rle lif mcell macrocell rule rule-file stats sudoku birds flights strategy arguments

cat >fuzz/Cargo.toml <<END
[package]
name = "pipelab-fuzz"
edition = "2024"
metadata.cargo-fuzz = true

[dependencies]
libfuzzer-sys = "0.4"
pipelab = { path = "$project", features = ["fuzzing"] }

[[bin]]
name = "parser"
path = "parser.rs"
END
cat >fuzz/parser.rs <<'END'
#![no_main]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    pipelab::fuzz::run(&std::env::var("TARGET").unwrap(), bytes);
});
END
[[ -e fuzz/Cargo.lock ]] || cp "$project/Cargo.lock" fuzz/

soup() {
    ca-run random --size 9x6 "$@"
}

# Prints one valid input for a target. Three targets put the start of their format's mark in front.
sample() {
    case $1 in
    grid) life random --size 8x5 --alive O | life ;;
    rle) soup --rule /2/30 | ca-run ;;
    lif) soup | ca-run convert --to life106 | sed '1s/#Life 1.0//' ;;
    mcell) printf " 4\n#GAME Generations\n#RULE 345/2/4\n#BOARD 9x9\n#WRAP 1\n#L 2A.B\$C\n" ;;
    macrocell) soup --rule WireWorld | ca-run convert --to mc | sed '1s/.M2.//' ;;
    rule) printf 'B3-a/S2-i34q:T9,0' ;;
    rule-file) cat "$project/fixtures/ca-run/rules/Spread.rule" ;;
    stats) soup | ca-run stats -n 3 ;;
    sudoku) sudoku generate --to boxed && echo '@hint; set 1 1 5; clear 1 1; solve; reset' ;;
    birds) birds example birds ;;
    flights) birds example birds | birds --planet Mars --samples 2 ;;
    strategy) cat "$project/fixtures/strategy/dirty.csv" ;;
    arguments) printf 'life -n 1e3 --size 9x9 --view 1,1,2x2 --max-memory 1G' ;;
    esac
}

# The words that the parsers look for are the short strings in their source.
grep -rhoE '"[A-Za-z#@!=/^:_ .-]{2,24}"' "$project/src" | sort -u >words
for target; do
    mkdir -p "inputs/$target"
    sample "$target" >"inputs/$target/sample"
    TARGET=$target cargo fuzz run --fuzz-dir fuzz --sanitizer none --codegen-units 16 parser \
        "inputs/$target" -- -max_total_time="$seconds" -dict=words -max_len=2048 -timeout=10 \
        -fork=1 -ignore_crashes=1 -artifact_prefix="finds/$target-" 2>&1 | tee "$target.log" |
        grep '^#' | tail -1 | sed "s/^/$target: /" || true
done
finds=$(ls finds)
[[ -z $finds ]] || { echo "$finds" && exit 1; }
