//! Grids and patterns as people and other programs save them.

use proptest::collection::vec;
use proptest::prelude::*;

use super::tests::{read, read_with};
use crate::automata::frame::{Frame, Glyphs};
use crate::testing::{Damage, differ_in_one_place, seeded};

#[track_caller]
fn assert_same(clean: &str, texts: &[&str]) {
    let expected = read(clean.as_bytes()).unwrap();
    for text in texts {
        assert_eq!(read(text.as_bytes()).as_ref(), Ok(&expected), "{text}");
    }
}

#[track_caller]
fn assert_refused(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let fault = read(text.as_bytes()).expect_err(text).to_string();
        assert!(fault.contains(cause), "{text}: {fault}");
    }
}

#[test]
fn cells_may_have_separators() {
    assert_same(
        "....\n.xx.\nx...",
        &[
            ". . . .\n. * * .\n* . . .",
            "  - - - - \n  - # # -\n  #",
            "_  _  _  _\n_  O  O  _\nO  _  _  _",
            ".,.,.,.\n.,x,x,.\nx,.,.,.",
            "0;0;0;0;\n0;1;1;0;\n1;0;0;0;\n;;;;\n",
            "0\t0\t0\t0\n0\t1\t1\t0\n1\t0\t0\t0",
            "0\t\t0\t0\t0\n0\t\t1\t1\t0\n1\t\t0\t0\t0",
            "\"0\",\"0\",\"0\",\"0\"\n\"0\",\"1\",\"1\",\"0\"\n\"1\",\"0\",\"0\",\"0\"",
            "0,0,0,0\n,,,\n0,1,1,0\n\n1,0,0,0",
            ",,,\n,x,x,\nx,,,",
            "\t\t\t\n\t1\t1\t\n1\t\t\t",
            "0.0 0.0 0.0 0.0\n0.0 1.0 1.0 0.0\n1.0 0.0 0.0 0.0",
            "0,0;0,0;0,0;0,0\n0,0;1,0;1,0;0,0\n1,0;0,0;0,0;0,0",
            "0.00e+00,0.00e+00,0.00e+00,0.00e+00\n0.00e+00,1.00e+00,1.00e+00,0.00e+00\n1.00e+00,0.00e+00,0.00e+00,0.00e+00",
            "[[0. 0. 0. 0.]\n [0. 1. 1. 0.]\n [1. 0. 0. 0.]]",
            "array([[0, 0, 0, 0],\n       [0, 1, 1, 0],\n       [1, 0, 0, 0]])",
            "[[0,0,0,0],[0,1,1,0],[1,0,0,0]]",
            "[\n [\n  0,\n  0,\n  0,\n  0\n ],\n [\n  0,\n  1,\n  1,\n  0\n ],\n [\n  1,\n  0,\n  0,\n  0\n ]\n]",
            "array([[0, 0, 0,\n        0],\n       [0, 1, 1,\n        0],\n       [1, 0, 0,\n        0]], dtype=int8)",
            "[ ][ ][ ][ ]\n[ ][x][x][ ]\n[x][ ][ ][ ]",
            "0,0\t0,0\t0,0\t0,0\n0,0\t1,0\t1,0\t0,0\n1,0\t0,0\t0,0\t0,0",
            ",0,1,2,3\n0,0,0,0,0\n1,0,1,1,0\n2,1,0,0,0",
            "0,1,2,3\n0,0,0,0\n0,1,1,0\n1,0,0,0",
            "[\n  [0, 0, 0, 0],\n  [0, 1, 1, 0],\n  [1, 0, 0, 0]\n]",
            "FALSE,FALSE,FALSE,FALSE\nFALSE,TRUE,TRUE,FALSE\nTRUE,FALSE,FALSE,FALSE",
            "    ....\n    .xx.\n    x...",
            "....\n.@@.\n@...",
            "□□□□\n□■■□\n■□□□",
            "bbbb\nboob\nobbb",
            "{0,0,0,0},\n{0,1,1,0},\n{1,0,0,0}",
            "int grid[3][4] = {\n {0,0,0,0}, // top\n {0,1,1,0},\n {1,0,0,0}\n};",
            "{\"name\": \"boat\", \"game\": {\"cells\": [[0,0,0,0],[0,1,1,0],[1,0,0,0]]}}",
            "[\"....\", \".xx.\", \"x...\"]",
            "A = [0 0 0 0; 0 1 1 0; 1 0 0 0];",
            "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,0,0,0\n\"2\",0,1,1,0\n\"3\",1,0,0,0",
            "   0  1  2  3\n0  0  0  0  0\n1  0  1  1  0\n2  1  0  0  0",
        ],
    );
}

#[test]
fn a_list_of_coordinates_needs_no_first_line() {
    assert_same(
        "#Life 1.06\n-1 0\n0 0\n7 2",
        &[
            "-1 0\n0 0\n7 2",
            "x,y\n-1,0\n0,0\n7,2",
            "# y x\n0 -1\n0 0\n2 7",
            "\"Row\";\"Column\"\n0;-1\n0;0\n2;7",
            "row,col\n0,-1\n0,0\n2,7",
            "# three\n-1\t0\n0\t0\n7\t2",
            "[(-1, 0), (0, 0), (7, 2)]",
        ],
    );
}

#[test]
fn empty_lines_above_are_rows_only_where_rows_are_trimmed() {
    assert_same("...\n...\n.x.\nxxx", &["\n\n.x\nxxx", "\n\n x\nxxx"]);
    assert_same(".x.\nxxx", &["\n\n.x.\nxxx", "\nMy grid\n\n.x\nxxx"]);
}

/// What stands before the rows, before each, between its cells and after it, and after the rows.
/// Then the dead and the live cell.
const WAYS_TO_SAVE: [[&str; 7]; 11] = [
    ["", "", "", "", "", ".", "x"],
    ["# a soup\n", "", "", "", "", "_", "@"],
    ["My soup\n6 5\n", "", "", "", "", "0", "1"],
    ["", "", " ", "", "", ".", "*"],
    ["", "", " ", "", "", "0.0", "1.0"],
    ["", "", ",", "", "", "0", "1"],
    ["", "", ";", "", "", "", "x"],
    ["", "", "\t", "", "", "FALSE", "TRUE"],
    ["A,B,C,D,E,F\n", "", ",", "", "", "0", "1"],
    ["{\"grid\": [\n", "[", ", ", "],", "]}\n", "0", "1"],
    ["", "{", ",", "},", "", "0", "1"],
];

/// The live cells of each row.
fn rows_of(text: &str) -> Option<Vec<Vec<i64>>> {
    let frame = read(text.as_bytes()).ok()?;
    let points = Vec::from_iter(frame.cells.listed().unwrap().points());
    let row = |y| points.iter().filter(|point| point.1 == y).map(|point| point.0).collect();
    Some((0..frame.world.height?).map(row).collect())
}

proptest! {
    #![proptest_config(seeded(3000))]
    #[test]
    fn a_saved_grid_is_read_back_and_a_slip_stays_where_it_is(
        rows in vec(1..63u8, 5),
        [above, before, between, after, below, dead, alive] in proptest::sample::select(&WAYS_TO_SAVE),
        damage in Damage::any(),
    ) {
        let line = |bits: &u8| {
            let cells = Vec::from_iter((0..6).map(|x| if bits >> x & 1 == 1 { alive } else { dead }));
            format!("{before}{}{after}\n", cells.join(between))
        };
        let text = format!("{above}{}{below}", String::from_iter(rows.iter().map(line)));
        let expected = Vec::from_iter(rows.iter().map(|bits| Vec::from_iter((0..6).filter(|x| bits >> x & 1 == 1))));
        prop_assert_eq!(rows_of(&text), Some(expected.clone()), "{}", text);
        let damaged = damage.apply(&text);
        prop_assert!(rows_of(&damaged).is_none_or(|rows| differ_in_one_place(&rows, &expected)), "{}", damaged);
    }
}

#[test]
fn with_one_live_character_spaces_are_dead_cells() {
    assert_same("x.x.x\nx.x.x", &["* * *\n* * *"]);
    assert_same("x..x\n.xx.", &["x  O\n Ox"]);
}

#[test]
fn words_and_a_size_may_stand_round_a_grid() {
    assert_same(
        "....\n.xx.\nx...",
        &[
            "# a boat\n....\n.xx.\nx...\n# the end",
            "#####\n# a boat\n#O\n#\n....\n.xx.\nx...\n#",
            "# rules\n#rules\n# Rules: none to speak of\n---- boat ----\n....\n.xx.\nx...",
            "// box\n\n....\n.xx.\nx...",
            "Hello, world!\n....\n.xx.\nx...",
            "Generation 1:\n3 4\n....\n.**.\n*...",
            "[Boat]\n(1) a boat\nsize = (4, 3)\n....\n.xx.\nx...",
            "4x3\n0000\n0110\n1000",
            "3\n4\n0 0 0 0\n0 1 1 0\n1 0 0 0",
            "4,3,,\n0,0,0,0\n0,1,1,0\n1,0,0,0",
            "V1,V2,V3,V4\n0,0,0,0\n0,1,1,0\n1,0,0,0",
            "```text\n....\n.xx.\nx...\n```",
        ],
    );
    assert_same(".x.\n..x", &["   0  1  2\n0  0  1  0\n1  0  0  1"]);
    let rows = "0000000001\n".repeat(10);
    assert_same(
        &rows,
        &[&format!("10 10\n{rows}"), &format!("10\n{rows}"), &format!("10x10\n{rows}")],
    );
    assert_same(&format!("x.\n{}", ".x\n".repeat(10)), &[&format!("10\n{}", "01\n".repeat(10))]);
}

#[test]
fn a_doubtful_grid_is_refused() {
    assert_refused(&[
        ("_____\n_000_", "either '_' or '0'"),
        ("OOO\nOXO", "either 'O' or 'X'"),
        ("o o o\no * o", "either 'o' or '*'"),
        ("0 1 0\n2 0 0", "2:1: '2' is not a cell"),
        ("0 0\n0 1\n1 0\n1 1", "these rows could be cells"),
        ("9 9\n1 2\n2 2", "the first pair could be a size"),
        ("20 10\n5 14\n5 20", "the first pair could be a size"),
        ("10.O\n11.O", "'1' could be a cell or part of a number"),
        ("0 1 0\n0 10\n0 1 0", "2:2: '10' is not a cell"),
        ("[[0,1,0],[1,0]]", "the row has 2 cells"),
        ("[0,1,0,\n1,0,0]", "where its rows end"),
        ("{\"grid\": [[0,1,0]], \"walls\": [[1,0,0]]}", "'walls' is a second one"),
        (",0,1,2\n0,0,1,0\n2,1,0,0", "3: the label of this row"),
        ("0.0 0.5 0.0\n1.0 0.0 0.0", "1:2: '0.5' is not a cell"),
        ("NaN,0,0\n0,1,0", "1:1: 'NaN' is not a cell"),
        ("#DIV/0! 0 0\n0 1 0", "is not a cell"),
        ("0,1,0\n#N/A,0,0", "2:"),
        ("0,255,0\n0,0,0", "'255' is not a cell"),
        ("4 4\n....\n.xx.", "1: this is not the size of the grid below it, which is 4x2"),
        ("..y.\n.xx.", "1:3: 'y' is not a cell"),
        ("#..y#\n#...#", "1:4: 'y' is not a cell"),
        ("....\nsecond grid\n.xx.", "2:1: 's' is not a cell"),
        ("just words", "1:1: 'j' is not a cell"),
        ("[[0,1,0],\n[0,0,1],", "2: a bracket is never closed"),
        ("[[0 1 ... 1 0]\n [0 1 ... 1 0]]", "1: '...' stands for"),
        ("[[[0,1],[1,0]], [[0,1],[1,0]]]", "is a second one"),
        ("NA,1,NA\n0,1,0", "1:1: 'NA' is not a cell"),
        (".O. # top row\n..O\nOOO", "1:"),
        ("Glider: .O.\n..O\nOOO", "1: this line has words and a row"),
        ("#l#.\n.##.", "1:2: 'l' is not a cell"),
        ("#P 3 4\nx.x", "can have a position"),
    ]);
}

#[test]
fn naming_one_of_two_characters_names_the_other() {
    let (alive, dead) = (
        |glyph| Glyphs { alive: Some(glyph), dead: None },
        |glyph| Glyphs { alive: None, dead: Some(glyph) },
    );
    let cells = |frame: Frame| frame.cells;
    for (text, named) in [
        ("OOO\nOXX", alive('X')),
        ("OOO\nOXX", dead('O')),
        ("___\n_00", alive('0')),
        ("~~~\n~@@", dead('~')),
        ("1 1 1\n1 0 0", alive('0')),
        ("...\n.xx", alive('O')),
        ("OOO\nXOO\n!\nOOO\nOXX", alive('X')),
    ] {
        assert_eq!(
            read_with(text.as_bytes(), named).map(cells),
            read(b"...\n.xx").map(cells),
            "{text}"
        );
    }
    let extinct = read_with(b"OXO\n!\nOOO", alive('X')).unwrap();
    assert_eq!(extinct.cells.highest_state(), 0);
}

#[test]
fn a_rule_is_obeyed_in_any_spacing() {
    for text in [
        "#r\tB2/S\nx = 2, y = 1\n2o!",
        "#rB2/S\nx = 2, y = 1\n2o!",
        "  #R /2\nx=2,y=1\n2o!",
        "x = 2, y = 1\n#r Seeds\n2o!",
        "x = 2, y = 1\nrule = B2/S\n2o!",
        "#r /2\nx = 2, y = 1, rule = B2/S\n2o!",
        "#C Rule: B2/S\n#Random soup\nx = 2, y = 1\n2o!",
        "#C Rule: HighLife\nx = 2 y = 1 rule = B2/S\n2o!",
        "x = 2, y = 1, h = 3, rule = B2/S, v = 4\n2o!",
        "#Life 1.05\n#R/2\n**",
        "#Life1.06\n#RULE: B2/S\n0 0\n1 0",
        "[M2]\n#RB2/S\n**$\n4 0 0 0 1",
        "[M2]\n#r\tSeeds\n**$\n4 0 0 0 1",
        "#MCell 4\n#RULE/2\n#L2A",
        "#MCell 4\n#GAME Special rules\n#RULE Seeds\n#L 2A",
        "!Name: pair\n!Rule: B2/S\nOO",
        "! rule=B2/S\nOO",
        "! generation = 0 rule = B2/S\nxx",
        "# rule B2/S\nxx",
        "rule: Seeds\nxx",
        "!Rules: B2 / S\nOO",
        "!Rule: Seeds (/2)\nOO",
        "!Rule: B2/S (an exploding one)\nOO",
        "# r /2\n#P30 gun\nx = 2, y = 1\n2o!",
        "Code: Select all\nx = 2, y = 1, rule = B2/S\n2o!",
        "# Life 1.06\n#R /2\n0 0\n1 0",
    ] {
        let frame = read(text.as_bytes()).unwrap_or_else(|fault| panic!("{text}: {fault}"));
        assert_eq!(
            (&*frame.rule.name, frame.cells.listed().unwrap().population()),
            ("B2/S", 2),
            "{text}"
        );
    }
}

#[test]
fn a_rule_may_be_named_as_people_say_it() {
    for (name, rule) in [
        ("Day & Night", "B3678/S34678"),
        ("HighLife (23/36)", "B36/S23"),
        ("Conway", "B3/S23"),
        ("Conway's Game of Life", "B3/S23"),
    ] {
        assert_eq!(read(format!("!Rule: {name}\nOO").as_bytes()).unwrap().rule.name, rule);
    }
}

#[test]
fn a_position_is_obeyed_in_any_spacing() {
    for text in [
        "#CXRLE Pos = -3, 4 Gen = 0\nx = 2, y = 1\n2o!",
        "#R -3 4\nx = 2, y = 1\n2o!",
        "#P-3\t4\nx = 2, y = 1\n2o!",
        "#Life 1.05\n#P-3 4\n**",
        "#p -3,4\nOO",
        "#Life 1.05\n# P -3 4\n**",
        "! origin=-3,4\nOO",
    ] {
        let cells = read(text.as_bytes()).unwrap_or_else(|fault| panic!("{text}: {fault}")).cells;
        assert_eq!(
            cells.listed().unwrap().points().collect::<Vec<_>>(),
            [(-3, 4), (-2, 4)],
            "{text}"
        );
    }
}

#[test]
fn what_cannot_be_obeyed_is_refused() {
    assert_refused(&[
        ("#r B2/S\nx = 2, y = 1, rule = B3/S23\n2o!", "2: the file names two rules"),
        ("x = 2, y = 2\n2o$\n#r B2/S\n2o!", "3: the rule must come before the cells"),
        ("[M2]\n**$\n#R B2/S\n4 0 0 0 1", "3: the rule must come before the cells"),
        ("[M2]\n#P 1 1\n**$\n4 0 0 0 1", "cannot have a position"),
        ("x = 2, y = 1, rlue = B2/S\n2o!", "is not a header"),
        ("#rB9/S\nx = 2, y = 1\n2o!", "1: "),
        ("!Rule: Unheard\nOO", "1: unknown rule"),
        ("#Life 1.05\n#P1\n**", "expected #P X Y"),
        ("#Life 1.06\n#P 1 1\n0 0", "2: a list of coordinates cannot have a position"),
        ("#MCell 4\n#P 1 1\n#L A", "2: an MCell file cannot have a position"),
        ("#MCell 4\n#GAME Generations\n#L A", "2: no #RULE says"),
        ("glider\nbo$2bo$3o!", "1:1: 'g' is not in the RLE"),
        ("x = 3, y = 3\nglider\nbo$2bo$3o!", "2:1: 'g' is not in the RLE"),
        ("x = 3, y = 1\n3o\nend", "3:1: 'e' is not in the RLE"),
        ("x = 3, y = 1\npA2o!", "'p' is not in the RLE"),
        ("x = 3, y = 1\nABA!", "state 2"),
        (
            "#CXRLE\nx = 1, y = 1, rule = WireWorld\nA!\n@RULE WireWorld\n@TABLE",
            "4: this defines WireWorld anew",
        ),
    ]);
}

#[test]
fn other_letters_are_live_cells() {
    assert_same(
        "x = 4, y = 1\nob2o!",
        &["x = 4, y = 1\nxb2y!", "x = 4, y = 1\nObXz!", "```\nx = 4, y = 1\nab2o!\n```"],
    );
}

#[test]
fn mcell_has_its_own_names_for_our_rules() {
    for (lines, rule) in [
        ("#GAME Special rules\n#RULE WireWorld", "WireWorld"),
        (
            "#GAME Rules table\n#RULE 1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,\n#RULE 0,3,1,1,3,3,3,3,3,3",
            "WireWorld",
        ),
        ("#GAME Generations\n#RULE Brian's Brain", "BriansBrain"),
        ("#GAME Life\n#RULE Day & Night", "B3678/S34678"),
        ("#GAME Life\n#RULE Conway's Life", "B3/S23"),
        ("#GAME Vote for Life\n#RULE 46789", "B4678/S35678"),
    ] {
        assert_eq!(read(format!("#MCell 4.20\n{lines}\n#L A").as_bytes()).unwrap().rule.name, rule);
    }
}

#[test]
fn a_rule_may_follow_its_pattern() {
    for name in ["WireWorld", "Mine"] {
        let table = "@TABLE\nn_states:5\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,4";
        let frame =
            read(format!("x = 1, y = 1, rule = {name}\nD!\n\n@RULE {name}\n{table}").as_bytes())
                .unwrap();
        assert_eq!((&*frame.rule.name, frame.rule.as_local().next(1, [0; 8])), (name, 4));
    }
}
