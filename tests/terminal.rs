//! What changes on a terminal, seen through a pseudo-terminal.

use crate::pty::Pty;
use crate::shell::Shell;

/// All that a script shows on a terminal, and its status.
fn on_terminal(script: &str) -> (String, Option<i32>) {
    Pty::start(script).finish("")
}

#[test]
fn the_viewer_says_that_it_needs_a_terminal() {
    let outcome = Shell::new(".").run("TERM=xterm setsid --wait life play");
    assert!(outcome.status == 2 && outcome.stderr.contains("needs a terminal"), "{outcome:?}");
}

#[test]
fn without_input_each_tool_gives_an_example_that_works() {
    for tool in ["life", "ca-run", "sudoku", "birds", "strategy"] {
        let (shown, status) = on_terminal(tool);
        assert_eq!(status, Some(2));
        let example = shown.trim_end().split_once("as in: ").unwrap().1;
        assert!(!Shell::new(".").output(example).is_empty(), "{example}");
    }
}

#[test]
fn paced_frames_are_redrawn_in_place_only_where_that_works() {
    let script = "life new --size 5 | life -n 2 --delay 1";
    assert_eq!(on_terminal(script).0.matches("\x1b[H").count(), 3);
    for plain in [format!("export TERM=dumb; {script}"), format!("{script} | cat")] {
        let shown = on_terminal(&plain).0;
        assert!(shown.contains("generation=2") && !shown.contains('\x1b'), "{shown}");
    }
}

#[test]
fn progress_is_shown_for_work_and_not_for_waiting() {
    let work = "sudoku count --limit 1e18 --timeout 2 fixtures/sudoku/awkward/empty.msk";
    let scripts = [
        work.to_owned(),
        format!("{work} -q"),
        format!("TERM=dumb {work}"),
        "(sleep 2; sudoku generate) | sudoku".into(),
    ];
    let runs = scripts.map(|script| std::thread::spawn(move || on_terminal(&script).0));
    assert_eq!(
        runs.map(|run| run.join().unwrap().contains("0 puzzles")),
        [true, false, false, false]
    );
}

#[test]
fn a_search_shows_its_speed_and_after_ctrl_c_its_table_so_far() {
    let mut pty = Pty::start(
        "trap : INT; ca-run search --prefix a --soups 1e12 -o table; echo status $?; head -2 table",
    );
    pty.expect("", " a second");
    let shown = pty.finish("\x03").0;
    for text in ["stopped after", "go on with --first", "status 130", "xs4_33\t"] {
        assert!(shown.contains(text), "{shown}");
    }
}

#[test]
fn a_picture_on_a_terminal_is_text_and_in_colour_only_if_that_is_wanted() {
    for (source, command) in [
        ("birds example birds", "birds plot --planet 3"),
        ("ca-run random --size 9", "ca-run render"),
    ] {
        let shown = |prefix: &str, flags: &str| {
            on_terminal(&format!("{source} | {prefix} {command} {flags}"))
        };
        assert!(shown("", "").0.contains("\x1b[38;5;"));
        for prefix in ["NO_COLOR=1", "TERM=dumb"] {
            let (text, status) = shown(prefix, "");
            assert!(
                status == Some(0) && text.lines().count() > 4 && !text.contains('\x1b'),
                "{text}"
            );
        }
        let (text, status) = shown("", "--to png");
        assert!(status == Some(2) && text.contains("not for a terminal"), "{text}");
    }
}
