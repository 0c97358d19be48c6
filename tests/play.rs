//! The four interactive front ends, driven as a user would drive them.

use crate::pty::Pty;

const LEFT: u8 = 0;
const RIGHT: u8 = 2;

/// What a terminal sends for a press at the first point and a drag to the last. They count from 0.
fn drag(button: u8, from: (usize, usize), to: (usize, usize)) -> String {
    let event = |code: u8, (x, y): (usize, usize), end: char| {
        format!("\x1b[<{code};{};{}{end}", x + 1, y + 1)
    };
    event(button, from, 'M') + &event(button + 32, to, 'M') + &event(button, to, 'm')
}

/// A click on a label in the last lines of the screen.
fn click(pty: &mut Pty, label: &str) -> String {
    pty.expect("", label);
    let rows: Vec<String> = pty.screen().rows(0, 80).collect();
    let (y, before) = rows
        .iter()
        .enumerate()
        .rev()
        .find_map(|(y, row)| Some((y, row.split_once(label)?.0)))
        .unwrap();
    drag(LEFT, (before.chars().count(), y), (before.chars().count(), y))
}

fn generation(screen: &vt100::Screen) -> u64 {
    screen.contents().split(' ').nth(1).and_then(|number| number.parse().ok()).unwrap_or(0)
}

#[test]
fn every_entry_of_the_life_menu_works() {
    let mut pty = Pty::start("life play >world");
    pty.expect("", concat!("life ", env!("CARGO_PKG_VERSION")));
    pty.expect("9", "'9' is not a choice");
    pty.expect("3", "population 421 ");
    pty.expect("2", "population 0 ");
    pty.expect("418\r40\r", "does not fit at row 18");
    pty.expect("410\r40\r", "population 5 ");
    pty.expect("5", "generation 1  population 5  flipped 4");
    pty.expect("8x\r", "'x' is not a number from 1 to 3");
    pty.expect("1\r.\r", "would both be '.'");
    pty.expect("O\r82\r_\r", "__OO__");
    pty.expect("83\r10\r3", "population 140 ");
    pty.expect("7", "gosper-gun");
    pty.expect("\x1b", "population 140 ");
    pty.wait_until("the menu to close", |screen| !screen.contents().contains("gosper-gun"));
    pty.expect("2710\r2\r2\r", "population 36 ");
    pty.expect("++++++6", "generation 300 ");
    pty.expect("", "paused");
    assert_eq!(pty.finish("1").1, Some(0));
    let same = "life new | life place gosper-gun 2 2 | life -n 300 --last --alive O --dead _";
    pty.shell.output(&format!("{same} | cmp - world"));
}

#[test]
fn any_key_stops_go_and_a_piped_pattern_is_saved() {
    let mut pty = Pty::start("life random --seed 5 | life play");
    pty.expect("---", " 1/s");
    pty.expect("6", "generation 1 ");
    pty.expect("2", "paused");
    pty.expect("wworld\r", "Saved in world");
    pty.expect("wworld.rle\r", "Saved in world.rle");
    pty.expect("wworld.lif\r", "Saved in world.lif");
    pty.expect(&("x".repeat(9) + &drag(LEFT, (9, 9), (70, 9))), "zoom in to 1:64");
    pty.expect("wworld\r", "Replace world?");
    pty.expect("n\r/no/such\r", "no such file");
    let stopped_at = generation(pty.screen());
    assert_eq!(pty.finish("\x03").1, Some(0));
    pty.shell.output(&format!("life random --seed 5 | life --at {stopped_at} | cmp - world"));
    pty.shell.output("ca-run -n 0 world | cmp - world.rle");
    pty.shell.output("ca-run convert --to life106 world | cmp - world.lif");
}

#[test]
fn setup_and_go_work_by_mouse() {
    let mut pty = Pty::start("ca-run play >world");
    let (setup, go) = (click(&mut pty, "SETUP"), click(&mut pty, "GO"));
    pty.expect(&go, "fps");
    pty.expect(&go, "paused");
    assert!(generation(pty.screen()) > 0);
    pty.expect(&setup, "generation 0 ");
    pty.resize(3, 2);
    pty.resize(220, 70);
    pty.expect("f", "boulders");
    pty.expect("4\r", "from: gap");
    pty.expect("", " 1:1 ");
    assert_eq!(pty.finish("q").1, Some(0));
    pty.shell.output("ca-run new --rule Transport --start gap --seed 2 | cmp - world");
}

#[test]
fn a_wall_is_dragged_across_a_running_world_and_erased() {
    let mut pty = Pty::start("ca-run play >world");
    pty.expect("", "SETUP");
    pty.expect("g", "fps");
    let wall = |button| drag(button, (36, 1), (50, 9)) + &drag(button, (50, 9), (36, 17));
    pty.expect(&(wall(LEFT) + "gwwalled\r"), "Saved in walled");
    let stopped_at = generation(pty.screen());
    pty.expect(&("g".to_owned() + &wall(RIGHT)), "");
    pty.wait_until("more generations", |screen| generation(screen) > stopped_at);
    assert_eq!(pty.finish("q").1, Some(0));
    // Only a wall without a gap stops all traffic.
    assert_eq!(
        pty.shell.output("ca-run stats -n 300 --last --no-header walled | cut -f 9"),
        "0.000\n"
    );
    assert_eq!(pty.shell.output("ca-run stats --no-header world | cut -f 7"), "0\n");
}

#[test]
fn a_recording_is_the_stream_that_the_commands_give() {
    let start = "ca-run new --rule Slime --size 40x30 --start lanes";
    let mut pty = Pty::start(&format!("{start} | ca-run play --record run.rle >world"));
    pty.expect(&"o".repeat(60), "generation 60 ");
    pty.expect(&(drag(LEFT, (40, 1), (40, 16)) + &"o".repeat(60)), "generation 120 ");
    pty.expect("", "Change at 60: throughput fell to 0%, and is now at 0%.");
    pty.expect("", "0┴┬0─▲──");
    assert_eq!(pty.finish("q").1, Some(0));
    pty.shell.output(&format!("{start} | ca-run -n 59 | cmp - <(sed '/Gen=60/,$d' run.rle)"));
    pty.shell
        .output("ca-run --at 60 run.rle | ca-run -n 60 | cmp - <(sed -n '/Gen=60/,$p' run.rle)");
    pty.shell.output("ca-run -n 0 --last run.rle | cmp - world");
    let row = pty.shell.output("ca-run adaptivity --no-header run.rle | cut -f 1,3");
    assert_eq!(row, "60\t0.000\n");
}

#[test]
fn a_recording_goes_on_through_a_new_setup() {
    let mut pty = Pty::start("ca-run play --record run.rle");
    pty.expect("soo", "generation 2 ");
    pty.expect("so", "generation 3 ");
    assert_eq!(pty.finish("q").1, Some(0));
    assert_eq!(pty.shell.output("ca-run stats --no-header run.rle | cut -f 1"), "0\n1\n2\n3\n");
}

#[test]
fn a_signal_puts_the_recording_in_place() {
    for (signal, status) in [("HUP", 129), ("INT", 130), ("TERM", 143)] {
        let mut pty = Pty::start(&format!(
            "(until test -f saved; do sleep 0.05; done; kill -{signal} $(cat pid)) &
             bash -c 'echo $$ >pid; exec ca-run play --record run.rle -o last.rle'; exit $?"
        ));
        pty.expect("", "SETUP");
        pty.expect("ooo", "generation 3 ");
        assert_eq!(pty.finish("wsaved\r").1, Some(status), "{signal}");
        assert_eq!(pty.shell.output("ca-run stats --no-header run.rle | cut -f 1"), "0\n1\n2\n3\n");
        pty.shell.output("cmp saved last.rle");
    }
}

#[test]
fn no_key_freezes_or_ends_the_viewer() {
    let mut pty = Pty::start("ca-run play --rule Life");
    pty.expect("", "SETUP");
    pty.expect("g", "fps");
    for keys in [&b"\x1b[E"[..], b"\x11", b"\x13", b"\x1c", b"\0", b"\xff", b"\x1b[99~", b"\xe9"] {
        let before = generation(pty.screen());
        pty.expect(keys, "");
        pty.wait_until("more generations", |screen| generation(screen) > before + 5);
    }
    assert_eq!(pty.finish(" \x03").1, Some(0));
}

#[test]
fn a_recording_needs_a_file_that_can_hold_it() {
    for (arguments, keys, complaint) in [
        ("--record run.gif", "", "writes RLE, not .gif"),
        ("--record run.rle -o run.rle", "", "needs a file of its own"),
        ("--record /dev/tty", "", "not a terminal"),
        ("--record /dev/full", "q", "/dev/full: cannot write"),
    ] {
        let mut pty = Pty::start(&format!("ca-run play {arguments}"));
        pty.expect("", if keys.is_empty() { complaint } else { "quit" });
        assert_eq!(pty.finish(keys).1, Some(2), "{arguments}");
        pty.expect("", complaint);
    }
}

#[test]
fn the_terminal_is_restored_however_the_viewer_ends() {
    for (command, keys, status) in [
        ("life play", "q", 0),
        ("ca-run play", "\x03", 0),
        ("life play >/dev/full", "q", 2),
        (
            "(until test -f saved; do sleep 0.05; done; kill $(cat pid)) & (echo $BASHPID >pid; exec life play)",
            "wsaved\r",
            143,
        ),
    ] {
        let mut pty = Pty::start(&format!(
            "before=$(stty -g); {command}; status=$?; test $(stty -g) = $before && exit $status; exit 99"
        ));
        pty.expect("", "quit");
        assert!(pty.screen().alternate_screen());
        assert_eq!(pty.finish(keys).1, Some(status), "{command}");
        let screen = pty.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor(), "{command}");
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    }
}

#[test]
fn the_shell_gets_its_terminal_back_while_the_viewer_is_suspended() {
    let mut pty = Pty::start(
        "set -m; before=$(stty -g); life play >world; test $(stty -g) = $before && echo restored; read; fg",
    );
    pty.expect("3", "population 421 ");
    pty.expect("\x1a", "restored");
    let screen = pty.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor());
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    pty.expect("\n", "population 421 ");
    pty.expect("5", "generation 1 ");
    assert_eq!(pty.finish("q").1, Some(0));
}

#[test]
fn a_long_menu_shows_all_its_entries() {
    let mut pty = Pty::start("ca-run play --rule Slime");
    pty.expect("b", "39 tip_item_r4");
    pty.expect("", " 0 background");
    pty.expect("39\r", "brush: tip_item_r4");
}

#[test]
fn a_brush_has_the_number_of_its_state() {
    let mut pty = Pty::start("ca-run play --rule WireWorld");
    pty.expect("", "SETUP");
    pty.expect("b", "Choose 0 to 3");
    pty.expect("3\r", "brush: wire");
    pty.expect("b", " 2 tail");
    let tail = click(&mut pty, "2 tail");
    pty.expect(&tail, "brush: tail");
    assert_eq!(pty.finish("q").1, Some(0));
}

#[test]
fn a_sudoku_from_a_pipe_is_played_at_the_keyboard() {
    let mut pty = Pty::start("cat fixtures/sudoku/known.msk | sudoku play");
    pty.expect("", "sudoku> ");
    pty.expect("r1c2=2\nsave\n", "came from a pipe");
    pty.expect("save fixtures/sudoku/known\n", "known.msk exists");
    pty.expect("save game\n", "Saved in game.sol\nsudoku> ");
    assert_eq!(pty.finish("quit\n").1, Some(0));
    assert_eq!(pty.shell.output("head -qn 1 game.msk game.sol"), "1.......6\n12......6\n");
}

#[test]
fn a_sudoku_game_is_played_and_saved() {
    let mut pty = Pty::start("sudoku play fixtures/sudoku/known.msk");
    pty.expect("", "sudoku> ");
    pty.expect("set 1 2 6\n", "r1c2=6 clashes: row 1 has 6 at r1c9");
    pty.expect("set 1 2 3\n", " 1  1 3 . |");
    let row = pty.screen().rows(0, 80).position(|row| row.starts_with(" 1  1 3")).unwrap() as u16;
    assert_eq!([4, 6].map(|column| pty.screen().cell(row, column).unwrap().bold()), [true, false]);
    pty.expect("wy\x1b[Dh\n", "r1c2=3 is a mistake");
    pty.expect("undo\n\x1b[A\x1b[A\n", "hidden single (1.2)");
    pty.expect("set 1 2 2\nquit\n", "not saved");
    // Until the prompt is back, the terminal takes Ctrl-D for itself, and the editor never sees it.
    pty.expect("save\n", "Saved in fixtures/sudoku/known.sol\nsudoku> ");
    assert_eq!(pty.finish("\x04").1, Some(0));
    assert_eq!(pty.shell.output("sed 1q fixtures/sudoku/known.sol"), "12......6\n");
}

#[test]
fn ctrl_c_and_ctrl_d_warn_once_of_unsaved_moves() {
    // Through `cat` there is no editor, and the terminal itself acts on these keys.
    for ending in ["", "| (trap '' INT; cat)"] {
        for (key, status) in [("\x03", 130), ("\x04", 0)] {
            let mut pty = Pty::start(&format!(
                "trap : INT; sudoku play fixtures/sudoku/known.msk {ending}; exit $?"
            ));
            let wait_for_prompt = |pty: &mut Pty| {
                pty.wait_until("the prompt", |screen| screen.contents().ends_with("sudoku> "));
            };
            wait_for_prompt(&mut pty);
            pty.expect(b"\xe9\n", if ending.is_empty() { "not UTF-8" } else { "is no command" });
            wait_for_prompt(&mut pty);
            pty.expect("set 1 2 2\n", " 1  1 2 . |");
            wait_for_prompt(&mut pty);
            pty.expect(key, "not saved");
            if ending.is_empty() {
                wait_for_prompt(&mut pty);
            }
            assert_eq!(pty.finish(key).1, Some(status), "{key:?} {ending}");
        }
    }
}

#[test]
fn a_signal_at_the_prompt_restores_the_terminal() {
    let mut pty = Pty::start(
        "before=$(stty -g); (until test -f go; do sleep 0.05; done; kill $(cat pid)) &
         (echo $BASHPID >pid; exec sudoku play fixtures/sudoku/known.msk); test $(stty -g) = $before",
    );
    pty.expect("", "sudoku> ");
    pty.shell.write("go", "");
    assert_eq!(pty.finish("").1, Some(0));
}

#[test]
fn both_bird_experiments_end_in_a_pdf() {
    let mut pty = Pty::start("birds play");
    pty.expect("2\nmissing.txt\n\n", "missing.txt: no such file");
    pty.expect("1\n1\n11\n", "'11' is not a number from 1 to 10");
    pty.expect("5\n2\nmars\n", "Wrote mars.pdf");
    pty.expect("2\n2\n2\nmars\n", "Replace mars.pdf?");
    pty.expect("n\n2\nswift.pdf\n", "Wrote swift.pdf");
    assert_eq!(pty.finish("\x04").1, Some(0));
    let plot = "birds example birds | birds plot --to pdf";
    pty.shell.output(&format!(
        "{plot} --planet Mars | cmp - mars.pdf && {plot} --bird Swift | cmp - swift.pdf"
    ));
}
