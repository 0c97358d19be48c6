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
(($#)) || set -- grid rle lif mcell macrocell rule rule-file apgcode stats sudoku regions \
    birds flights strategy diff arguments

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

spread=$project/fixtures/ca-run/rules/Spread.rule

soup() {
    ca-run random --size 9x6 "$@"
}

# Makes a first input for the target of each argument, or else of standard input.
keep() {
    local text
    for text; do printf %s "$text" | keep; done
    (($#)) || cat >"$(mktemp -p "inputs/$target")"
}

# Three targets put the start of their format's mark in front.
samples() {
    case $target in
    grid)
        life random --size 8x5 --alive O | life | keep
        keep $'Soup\n3 2\n0 1 0\n1 1 0\n' $',A,B,C\n1,,x,\n2,x,,\n' '{"a": [[0, 1, 0], [1, 1, 0]]}' $'x,y\n-1,0\n4,2\n'
        ;;
    rle)
        soup --rule /2/30 | ca-run | keep
        soup --edge klein | sed '1i#N Name\n#O Author' | keep
        { printf 'x = 2, y = 1, rule = Spread\nAA!\n' && cat "$spread"; } | keep
        ;;
    lif) soup | ca-run convert --to life106 | sed '1s/#Life 1.0//' | keep ;;
    mcell) printf " 4\n#GAME Generations\n#RULE 345/2/4\n#BOARD 9x9\n#WRAP 1\n#L 2A.B\$C\n" | keep ;;
    macrocell) soup --rule WireWorld | ca-run convert --to mc | sed '1s/.M2.//' | keep ;;
    rule)
        keep B3-a/S2-i34q:T9,0 B013/S23H:K9*+1,8 R2,C3,M1,S3..8,B4..5,NM:S9 R1,C0,S2-3,B3,NW111202111 \
            W30:T9+2,9 LifeHistory B3/S23Super:C9,9 MAPARYXfw/3 JvN29 Slime:P30,20
        ;;
    rule-file) keep <"$spread" ;;
    apgcode) keep xq4_153 xs8_33y133 xp2_7zw7 ;;
    stats) for to in tsv csv; do soup | ca-run stats -n 3 --to "$to" | keep; done ;;
    sudoku)
        { sudoku generate --to boxed && echo '@hint; set 1 1 5; clear 1 1; solve; reset'; } | keep
        sudoku generate --size 6 --variant jigsaw | keep
        sudoku generate --size 4 --variant x --to line | keep
        sudoku generate | sudoku show | keep
        sudoku generate --size 4 --variant killer,anti-knight | keep
        sudoku generate --size 4 --variant killer --to fpuzzles | keep
        printf '%s\n' '# arrow: r1c1 = r2c2 r3c3' '# quad: 1 2 = r1c1 r1c2 r2c1 r2c2' '# negative: x v' \
            '# sandwich: 2 = r1c1 r1c2 r1c3 r1c4' ....{,,,} | keep
        echo '2x2k:p,ab_____b_aa_a_a_,3a7a9a5_3_4d9b' | keep
        sudoku generate --to line | sed 's/.*/:0000:x:&:312::/' | keep
        keep '{"a": [[1,0,0,0], [0,0,2,0], [0,3,0,0], [0,0,0,4]]}' $',1,2,3,4\n1,1,,,\n2,,,2,\n3,,3,,\n4,,,,4\n'
        ;;
    regions) keep $'AABB\nACCB\nACDB\nCDDD\n' $'1,1,2,2\n1,1,2,2\n3,3,4,4\n3,3,4,4\n' ;;
    birds)
        for table in birds planets; do birds example "$table" | keep; done
        keep $'# speeds in m/s\nHen 4 30°15′\n' $',A,B\ngravity (g),1,2\nmass (Earth = 1),1,2\nradius,6400,6400\n'
        ;;
    flights) birds example birds | birds --planet Mars --samples 2 | keep ;;
    strategy) for table in dirty six; do keep <"$project/fixtures/strategy/$table.csv"; done ;;
    diff)
        life random --size 6x4 --edge plane | life -n 2 | tee run | sed 's/^!.*/Step/; s/^/|/; s/$/|/' >framed
        { cat run && printf '\f' && cat framed; } | keep
        for speed in 9 8; do birds --speed "$speed" --angle 30 --samples 4 --gravity 9 && printf '\f'; done | head -c -1 | keep
        for to in csv json; do strategy --to "$to" "$project/fixtures/strategy/six.csv" && printf '\f'; done | head -c -1 | keep
        ;;
    arguments)
        keep 'life -n 1e3 --size 9x9 --view 1,1,2x2 --max-memory 1G' 'birds --angle 15:75:15 --speed 9m/s' \
            'sudoku generate --rating 2.0-3.4 --clues 22-30 --box 3x2' 'ca-run transform --move 1,-2 --rotate 90'
        ;;
    esac
}

# The words that the parsers look for are the short strings in their source.
grep -rhoE '"[A-Za-z#@!=/^:_ .-]{2,24}"' "$project/src" | sort -u >words
for target; do
    mkdir -p "inputs/$target"
    samples
    TARGET=$target cargo fuzz run --fuzz-dir fuzz --sanitizer none --codegen-units 16 parser \
        "inputs/$target" -- -max_total_time="$seconds" -dict=words -max_len=2048 -timeout=10 \
        -fork=1 -ignore_crashes=1 -artifact_prefix="finds/$target-" 2>&1 | tee "$target.log" |
        grep '^#' | tail -1 | sed "s/^/$target: /" || true
done
finds=$(ls finds)
[[ -z $finds ]] || { echo "$finds" && exit 1; }
