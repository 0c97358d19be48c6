//! An output that replaces an input keeps what the file held, or the run is refused.

use crate::shell::{Outcome, Shell};

const PUZZLE: &str = "1...\n..2.\n.3..\n...4\n";
const LINE: &str =
    "1.......6..6.2.7..78945.1.3...8.7..4....3.....9...42.131297..4..4..12.789.8......";
const RULE: &str =
    "@RULE Q\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n";
const GAMES: &str =
    "Name,Rating,Price,Developer,Genres,Original Release Date\nGo,4,0,Me,Games,1/1/2011\n";
const CENSUS: &str = "apgcode\tcount\tsoup\tname\nxs4_33\t1\ta\tblock\n";

/// Each has the words `one` and `two` in its comments.
const PATTERNS: [&str; 9] = [
    "#N one\n#O two\nx = 3, y = 1\n3o!\n",
    "one title\nx = 3, y = 1\n3o! two\n",
    "x = 3, y = 2\n3o$\n#C one\no!\ntwo\n",
    "#CXRLE Gen=0\n#C one\nx = 3, y = 1\n3o!\n#CXRLE Gen=1\n#C two\nx = 3, y = 1\n3o!\n",
    "!Name: one\n!two\nOOO\n",
    "# one here\n...\nOOO\n...\n# two there\n",
    "#Life 1.05\n#D one\n#D two\n#P 0 0\n***\n",
    "[M2]\n#C one\n#C two\n***$\n4 1 0 0 0\n",
    "#MCell 4.20\n#D one\n#D two\n#L 3A\n",
];

#[test]
fn the_comments_of_a_pattern_are_kept_once() {
    let shell = Shell::new(".");
    for command in [
        "ca-run convert",
        "ca-run convert --to mc",
        "ca-run convert --to life106",
        "ca-run -n 3",
        "ca-run -n 3 --last",
        "ca-run transform --rotate 90",
        "ca-run place block 1 0 --size 9",
        "life -n 4 --every 2",
        "life clear",
    ] {
        for pattern in PATTERNS {
            shell.write("p", pattern);
            let script = format!(
                "{command} p -q >elsewhere; {command} p -q -o p; ca-run diff elsewhere p &&
                 grep -ow 'one\\|two' p | sort"
            );
            assert_eq!(shell.output(&script), "one\ntwo\n", "{command}: {pattern}");
        }
    }
}

#[test]
fn a_rule_in_the_comments_of_a_stream_is_kept() {
    let shell = Shell::new(".");
    shell.write("q", format!("x = 1, y = 1, rule = Q\no!\n{RULE}"));
    shell.output(
        "ca-run -n 0 q >p; ca-run --last p >expected; ca-run -q --last p -o p; cmp p expected",
    );
}

#[test]
fn the_comments_of_a_puzzle_are_kept_in_their_places() {
    let shell = Shell::new(".");
    let two = format!("# one\nGrid 01\n{PUZZLE}\n# two\n{PUZZLE}# three\n");
    for command in ["sudoku set 1 2 2 --save g.sol", "sudoku set 1 2 2 g.sol -o g.sol"] {
        shell.write("g.sol", &two);
        assert_eq!(shell.output(&format!("{command}; cat g.sol")), two.replace("1...", "12.."));
    }
    for command in [
        "sudoku --save g.sol",
        "sudoku shuffle g.sol -o g.sol",
        "sudoku show -o g.sol <g.sol",
        "printf 'hint logic\\nsave\\n' | sudoku play g.sol >/dev/null",
    ] {
        shell.write("g.sol", format!("# one\n{PUZZLE}// two\n"));
        let script = format!("{command}; sudoku count g.sol; grep '[a-z]' g.sol");
        assert_eq!(shell.output(&script), "1\n# one\n// two\n", "{command}");
    }
}

#[track_caller]
fn assert_refused(shell: &Shell, content: &str, command: &str, cause: &str) {
    shell.write("f.sol", content);
    let Outcome { stderr, status, .. } = shell.run(&command.replace("FILE", "f.sol"));
    assert!(status != 0 && stderr.contains(cause), "{command} on {content:?}: {stderr}");
    assert_eq!(shell.output("cat f.sol"), content, "{command}");
}

#[test]
fn what_cannot_be_kept_is_refused() {
    let shell = Shell::new(".");
    let embedded = format!("x = 1, y = 1, rule = Q\no!\n{RULE}");
    shell.write("q", &embedded);
    let quoted = shell.output("ca-run -n 0 q");
    let marks = "| 12 12 | 13 24 |\n| 13 34 | 14 23 |\n| 23 14 | 14 34 |\n| 14 34 | 24 12 |\n";
    for (content, command, cause) in [
        (&*embedded, "ca-run convert", ":3: replacing the file would lose this @RULE"),
        (&format!("x = 1, y = 1\no!\n{RULE}"), "ca-run", "@RULE"),
        (&quoted, "life", "the rule that it defines"),
        (&quoted, "ca-run convert --to mc", "the rule that it defines"),
        (&quoted, "ca-run --rule Life --last", "the rule that it defines"),
        ("x = 1, y = 1\no!\nx = 2, y = 1\n2o!\n", "ca-run -q", ":3: this pattern is ignored"),
        ("x = 1, y = 1, by = me\no!\n", "ca-run", "'by' is ignored"),
        (PATTERNS[3], "ca-run --at 0", "the comments of this frame"),
        (PATTERNS[4], "life --no-header", ":1: replacing the file would lose this comment"),
        ("! generation=0 size=1x1\nx\n! last words\n", "life", "the last comments"),
        ("#Life 1.06\n#D generation=1\n#D lines=1\n0 0\n#D end\n", "ca-run", "this comment"),
        (
            "#MCell 4.20\n#SPEED 20\n#L 3A\n",
            "ca-run",
            ":2: replacing the file would lose this setting",
        ),
        (&format!("{LINE} by me\n"), "sudoku", "besides the board"),
        (&format!("{LINE},4.2\n"), "sudoku shuffle", "besides the board"),
        (&format!("{{\"puzzle\": \"{LINE}\"}}\n"), "sudoku set 1 2 2", "besides the board"),
        ("1... # here\n..2.\n.3..\n...4\n", "sudoku", ":1: replacing"),
        (&format!("[Puzzle]\n{PUZZLE}[State]\n{PUZZLE}"), "sudoku", ":6: replacing"),
        (marks, "sudoku shuffle --to line", "the pencil marks"),
        (
            "# measured in May\nHen,40,45\n",
            "birds",
            ":1: replacing the file would lose this comment",
        ),
        (
            &format!("Games of May\n{GAMES}"),
            "strategy",
            ":1: replacing the file would lose this line",
        ),
        (&format!("{CENSUS}# of May\n"), "ca-run census", ":3: replacing"),
        (&format!("Of May\n{CENSUS}"), "ca-run census", ":1: replacing"),
        ("apgcode\tcount\tsoup\tby\nxs4_33\t1\ta\tme\n", "ca-run census", "a column"),
        ("2o$2o!\n", "ca-run census", "its pattern"),
    ] {
        assert_refused(&shell, content, &format!("{command} FILE -o FILE"), cause);
    }
}

#[test]
fn an_input_is_not_replaced_by_another_kind_of_thing() {
    let shell = Shell::new(".");
    shell.write("board", PUZZLE);
    shell.write("world", "o!\n");
    for (content, command) in [
        ("3o!\n", "ca-run stats FILE"),
        ("3o!\n", "ca-run identify world FILE"),
        ("3o!\n", "ca-run render --to svg <FILE"),
        ("3o!\n", "ca-run place FILE 5 5 world"),
        ("3o!\n", "life analyze ./FILE"),
        (RULE, "ca-run --rule FILE world"),
        (PUZZLE, "sudoku check FILE"),
        (PUZZLE, "sudoku reset --givens FILE board"),
        ("hint\n", "sudoku edit -f FILE board"),
        ("Hen,40,45\n", "birds plot --to svg FILE"),
        ("Moon,7.3e22,1737\n", "birds --speed 9 --angle 9 --planets FILE"),
    ] {
        assert_refused(&shell, content, &format!("{command} -o FILE"), "would replace this input");
    }
    for command in ["--rejects FILE FILE", "--rejects FILE <FILE", "--rejects FILE >>FILE"] {
        assert_refused(&shell, GAMES, &format!("strategy {command}"), "needs a file of its own");
    }
}

#[test]
fn a_save_spares_other_inputs_and_the_comments_of_an_earlier_game() {
    let shell = Shell::new(".");
    shell.write("f.msk", PUZZLE);
    shell.write("f.txt", PUZZLE);
    for command in ["sudoku --save", "sudoku set 1 2 2 --save"] {
        for inputs in ["f.msk f.txt", "f.msk FILE", "f.txt fixtures/../f.msk"] {
            assert_refused(&shell, PUZZLE, &format!("{command} {inputs}"), "would both be saved");
        }
        for earlier in [format!("# mine\n{PUZZLE}"), format!("{PUZZLE}# mine\n")] {
            assert_refused(&shell, &earlier, &format!("{command} f.msk"), "f.sol holds comments");
        }
    }
    assert_refused(
        &shell,
        &PUZZLE.replace("4\n", "4 # mine\n"),
        "sudoku play FILE",
        "besides the board",
    );
}

/// Only root may give a file away. For any other user this checks that the owner stays that user.
#[test]
fn the_owner_the_group_and_the_mode_are_kept() {
    let shell = Shell::new(".");
    let before = shell.output("echo old >out; chown 12:34 out 2>&-; chmod 640 out; ls -ln out");
    let after = shell.output("life new -o out; ls -ln out");
    assert!(before.split_whitespace().take(4).eq(after.split_whitespace().take(4)), "{after}");
}
