//! Hostile input under a memory cap of 1 GB: one line and status 2, and never a crash.

use crate::shell::{Outcome, Shell};

const TOOLS: [&str; 5] = ["life", "ca-run", "sudoku", "birds", "strategy"];

#[track_caller]
fn assert_refused(shell: &Shell, script: &str, cause: &str) {
    let Outcome { stderr, status, .. } =
        shell.run(&format!("ulimit -v 1000000; {script} >/dev/null"));
    assert_eq!((status, stderr.lines().count()), (2, 1), "{script}: {stderr}");
    assert!(stderr.contains(cause), "{script}: {stderr}");
}

#[test]
fn what_is_no_text_is_refused() {
    let shell = Shell::new(".");
    let noise =
        (1..100_000u64).map(|at| (at.pow(3).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8);
    shell.write("noise", b"PK\x03\x04\x14\0".iter().copied().chain(noise).collect::<Vec<_>>());
    shell.output("ca-run random | ca-run render -o soup.png");
    for tool in TOOLS {
        assert_refused(&shell, &format!("{tool} soup.png"), "this is not text");
        assert_refused(
            &shell,
            &format!("{tool} noise"),
            &format!("{tool}: noise: this is not text"),
        );
        let endless_line = format!("(tr '\\0' 1 </dev/zero 2>&- || true) | {tool}");
        assert_refused(&shell, &endless_line, "the line is longer");
    }
}

#[test]
fn absurd_sizes_are_refused() {
    let shell = Shell::new(".");
    for (script, cause) in [
        ("life new --size 1e9", "1000000"),
        ("life new --size 1e6", "too large for a grid"),
        ("ca-run random --size 1e6", "2^30"),
        ("echo '99999999999o!' | ca-run", "2^30"),
        ("echo '1050000000C!' | ca-run --rule WireWorld", "too large for the memory"),
        ("ca-run new --rule Transport --size 1e6", "2^28"),
        ("ca-run new | ca-run paint 1 disc 0 0 1e18", "a whole number within 2^60"),
        ("ca-run random | ca-run render --to png --scale 1000", "pixels"),
        ("ca-run random --rule B3/S23:T1,1000000000", "2^30"),
        ("echo 'o3000000000bo!' | ca-run --edge torus", "2000000000"),
        ("echo '99999999o!' | ca-run transform --rule Life:T99999999,1 --move 0,1", "2^24"),
        ("echo '99999999o!' >p; ca-run new | ca-run find p", "2^21"),
        ("ca-run random | ca-run render --strip -n 1000 --to png", "1000 frames"),
        (
            "ca-run random --size 600 --rule B2/S34H | ca-run render --hex --grid --to png",
            "hexagons",
        ),
        ("ca-run random --size 1000 | ca-run render --label --scale 9 --to png", "2^25"),
        ("(echo o!; yes Fin 2>&- || true) | ca-run convert --keep-comments", "16 MiB"),
        ("ca-run random --size 2500 | ca-run render --to svg", "use png"),
        ("(yes \"$(printf %9999s)\" 2>&- || true) | life", "256 MiB"),
        ("(yes sep=, 2>&- || true) | ca-run plot --to text", "limited to a million rows"),
        ("(yes reset 2>&- || true) | sudoku edit -f - fixtures/sudoku/known.msk", "moves"),
        ("(yes Io,9e22,1822 2>&- || true) | birds list planets -", "100000 rows"),
        ("printf 'Hen%99999s1 2' | birds", "64 KiB"),
        (r"printf 'planet\tbird\tt\tx\ty\nIo\t%09999d\t0\t0\t0' | birds plot --to svg", "a name"),
        ("sudoku generate --size 1e9", "expected a side from 4 to 64"),
        ("birds example birds | birds --samples 1e18", "1000000000"),
        ("birds example birds | birds plot --to pdf --samples 1e9", "limited to 10000000 samples"),
        (
            "head -c 5000000 /dev/zero | tr '\\0' , | sed 's/^/Name,Price/' | strategy",
            "at most 1 MiB",
        ),
    ] {
        assert_refused(&shell, script, cause);
    }
}

#[test]
fn memory_that_runs_out_is_trouble_and_spares_the_output_file() {
    let shell = Shell::new(".");
    let endless_line = "(tr '\\0' 1 </dev/zero 2>&- || true) | (ulimit -d 40000; sudoku -o out)";
    assert_refused(
        &shell,
        &format!("echo old >out; {endless_line}"),
        "more memory than the system",
    );
    assert_eq!(shell.output("cat out"), "old\n");
}

#[test]
fn a_pattern_is_not_copied_to_centre_it() {
    let file = r"printf '#MCell\n#RULE /2/3\n#L 60000000B\n'";
    let script = format!("{file} | (ulimit -d 130000; ca-run stats -n 0) | cut -f 2");
    assert_eq!(Shell::new(".").output(&script), "population\n60000000\n");
}

#[test]
fn many_threads_fit() {
    let script = "ulimit -v 1000000; birds example birds | birds -j 64 --samples 50000 | wc -l";
    assert_eq!(Shell::new(".").output(script), "2500001\n");
}

#[test]
fn a_long_listing_is_written_in_pieces() {
    let script = "ulimit -v 1000000; echo '500000000o!' | ca-run convert --to life106 | head -2";
    assert_eq!(Shell::new(".").output(script), "#Life 1.06\n0 0\n");
}

#[test]
fn scattered_cells_take_little_memory() {
    let shell = Shell::new(".");
    let scattered = "awk 'BEGIN { print \"#Life 1.06\"; for (; n < 250000; n++) print n % 500 * 200, int(n / 500) * 200 }'";
    for (pattern, population) in [(scattered, "0\n"), ("echo '5000000o!'", "14999994\n")] {
        let script = format!(
            "{pattern} | (ulimit -v 250000; ca-run stats -n 1 --last --no-header) | cut -f 2"
        );
        assert_eq!(shell.output(&script), population);
    }
}
