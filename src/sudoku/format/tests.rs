use proptest::prelude::*;
use proptest::sample::select;

use super::{Hints, Puzzle, Reader, Shape, write};
use crate::random::Random;
use crate::sudoku::digits::Digit;
use crate::sudoku::{Board, Boxes, Size, Symbols, Variant};
use crate::testing::{Damage, differ_in_one_place, input, seeded};
use crate::text::Wait;

const KNOWN: &str = include_str!("../../../fixtures/sudoku/known.msk");

fn read_with(text: impl AsRef<[u8]>, hints: Hints) -> Result<Vec<Puzzle>, String> {
    let mut reader = Reader::new(input(text), hints);
    std::iter::from_fn(|| reader.next_puzzle(Wait::Yes).transpose())
        .collect::<Result<_, _>>()
        .map_err(|fault| fault.to_string())
}

fn read(text: &str) -> Result<Vec<Board>, String> {
    Ok(read_with(text, Hints::default())?.into_iter().map(|puzzle| puzzle.board).collect())
}

/// The known board, with `row` applied to the cells of each row.
fn each_row(row: impl Fn(&[String]) -> String) -> String {
    KNOWN
        .lines()
        .map(|line| row(&line.chars().map(String::from).collect::<Vec<_>>()) + "\n")
        .collect()
}

fn labelled(labels: &str, rows: &str) -> String {
    labels.chars().zip(rows.lines()).map(|(label, row)| format!("{label}{row}\n")).collect()
}

#[test]
fn every_way_to_save_a_board_gives_the_same_board() {
    let line = KNOWN.replace('\n', "");
    let boxes = |row: &[String], inner, outer| {
        row.chunks(3).map(|cells| cells.join(inner)).collect::<Vec<_>>().join(outer)
    };
    for text in [
        KNOWN.replace('.', "0"),
        KNOWN.replace('.', "x"),
        KNOWN.replace('.', "*"),
        KNOWN.replace('.', "_"),
        KNOWN.replace('\n', "\n\n"),
        KNOWN.replace('\n', " # row\n"),
        format!("Grid 01\n{KNOWN}"),
        format!("Easy\nDifficult\nSudoku of 25.12.2026\n{KNOWN}\nby a reader"),
        format!("#B 25/12/2026\n[Puzzle]\n{KNOWN}[State]\n{KNOWN}[PencilMarks]\n,235,,\n"),
        each_row(|row| row.join(" ")),
        each_row(|row| row.join(", ")),
        each_row(|row| row.join(",").replace('.', "")),
        each_row(|row| row.join(";").replace('.', "") + ";"),
        each_row(|row| row.join("\t").replace('.', "")),
        each_row(|row| format!("[{}],", row.join(",").replace('.', "0"))),
        each_row(|row| boxes(row, "", " ")),
        each_row(|row| format!("|{}|\n*-----------*", boxes(row, "", "|"))),
        each_row(|row| format!(".-------.-------.\n│ {} │\n├───┼───┤", boxes(row, " ", " │ "))),
        format!("{line}  # rated 1.2"),
        format!("{line} 1.2/1.2/1.2"),
        format!("quizzes,solutions\n{line},{}", line.replace('.', "1")),
        format!("id,puzzle\n17,\"{line}\""),
        KNOWN.replace('\n', " "),
        KNOWN.replace('.', "-"),
        each_row(|row| row.join(" ").replace('.', "-")),
        each_row(|row| format!("{}\n------+------", boxes(row, "", "|").replace('.', "-"))),
        each_row(|row| format!("{}\n---------", row.concat())),
        line.replace('.', "-"),
        each_row(|row| {
            row.iter()
                .map(|cell| format!("{cell}.0").replace("..0", ""))
                .collect::<Vec<_>>()
                .join(",")
        }),
        each_row(|row| {
            row.join(".000e+00 ").replace("..", "0.").trim_end_matches('.').to_owned()
                + if row[8] == "." { "0" } else { "" }
        }),
        format!(
            "Easy one,,,,,,,,\n,,,,,,,,\n{},,,,,,,,\n,,,,,,,,",
            each_row(|row| row.join(",").replace('.', "0"))
        ),
        KNOWN.replace('.', "–"),
        each_row(|row| row.join(",").replace('.', "None")),
        each_row(|row| row.join(" ").replace('.', "nan")),
        each_row(|row| format!("[{}.]", row.join(" ").replace('.', "0").replace(' ', ". "))),
        format!("V1,V2,V3,V4,V5,V6,V7,V8,V9\n{}", each_row(|row| row.join(",").replace('.', "NA"))),
        format!(
            "[\n {{\n  \"puzzle\": \"{line}\",\n  \"solution\": \"{}\"\n }}\n]",
            line.replace('.', "1")
        ),
        format!("9\n{KNOWN}"),
        format!("9 9\n{KNOWN}"),
        format!("3, 3\n{KNOWN}"),
        format!("9x9\n\n{KNOWN}"),
        format!("[Easy]\n{KNOWN}"),
        format!("[Easy] Puzzle 1\n(12 March)\n{KNOWN}"),
        format!("[1] \"{line}\""),
        format!(
            "[ # easy\n{}]",
            each_row(|row| format!("[{}], # row", row.join(",").replace('.', "null")))
        ),
        format!("```\n{KNOWN}```"),
        format!("Puzzle #1: {line}"),
        format!("https://example.org/play?bd={}&level=2", line.replace('.', "0")),
        format!("https://example.org/#{}", line.replace('.', "-")),
        format!("{{\"id\":7,\"solution\":\"{}\",\"puzzle\":\"{line}\"}}", line.replace('.', "1")),
        format!(
            "<?xml version='1.0'?>\n<opensudoku>\n<sourceURL>{}</sourceURL>\n<game data='{line}'/>\n</opensudoku>",
            "a".repeat(81)
        ),
        format!(":0000:x:{line}:::"),
        format!("{line}\r\n\x1a"),
        KNOWN.replace('.', " "),
        each_row(|row| row.join(",").replace('.', "0")).replacen('0', "", 1),
        each_row(|row| row.join("E+00 ").replace('.', "0")),
        KNOWN.replace('\n', "/"),
        each_row(|row| row.concat().replace('.', " ").trim_end().to_owned()),
        each_row(|row| format!("{{{}}},", row.join(",").replace('.', "0"))),
        each_row(|row| format!("\t\t{}\t", row.join("\t"))),
        each_row(|row| format!("[{}]\n------", boxes(row, " ", " | "))),
        format!(
            "int board[9][9] = {{\n{}}};",
            each_row(|row| format!("{{{}}},", row.join(",").replace('.', "0")))
        ),
        format!(
            "{{\"tags\": [\"easy\"], \"board\": [{}]}}",
            line.replace('.', "0").split("").skip(1).take(81).collect::<Vec<_>>().join(",\n")
        ),
        format!("{{\"rows\": [\"{}\"]}}", KNOWN.trim().replace('\n', "\", \"")),
        format!("0,1,2,3,4,5,6,7,8\n{}", each_row(|row| row.join(",").replace('.', "0"))),
        format!(
            ",1,2,3,4,5,6,7,8,9\n{}",
            labelled("123456789", &each_row(|row| format!(",{}", row.join(",").replace('.', ""))))
        ),
        format!(
            "    1 2 3   4 5 6   7 8 9\n{}",
            labelled("ABCDEFGHI", &each_row(|row| format!(" | {}", boxes(row, " ", " | "))))
        ),
    ] {
        assert_eq!(read(&text), read(KNOWN), "{text}");
    }
}

#[test]
fn a_slip_is_an_error_and_never_a_title() {
    let line = KNOWN.replace('\n', "");
    let short = &KNOWN[..80];
    for (text, cause) in [
        (KNOWN.replace("78945", "7894"), "3: the row has 8 cells"),
        (KNOWN.replace("78945", "789o5"), "3: 'o' at r3c4"),
        (KNOWN.replace("1....", "1ab.."), "1: 'a' at r1c2"),
        (short.to_owned(), "8: the 9x9 board that starts on line 1 ends after 8 rows"),
        (format!("{short}\n{KNOWN}"), "ends after 8 rows"),
        (format!("{short}Grid 02\n{KNOWN}"), "9: the row has 6 cells"),
        (format!("{line}\n{}\n{line}", &line[1..]), "2: the line has 80 cells"),
        (format!("{line}\n{}", line.replace("789", "abc")), "2: 'a'"),
        ("1234341221434321".to_owned(), "16x16 board that starts"),
        ("1235\n....\n....\n....".to_owned(), "'5' at r1c4"),
        (format!("NaN,0,0,0{}", "\n0,0,0,0".repeat(3)), "1: 'NaN' at r1c1"),
        (KNOWN.replacen("1.......6", "1 . . . . . . . 6", 1), "2: the row has 1 cell"),
        (
            each_row(|row| format!("[{}],", row[..8].join(",").replace('.', "0"))),
            "no value of this 8x8 board",
        ),
        (
            format!("{{\"puzzle\": \"{line}\",\n\"sums\": [[0, 1, 9]]}}"),
            "2: 'sums' speaks of rules",
        ),
        (format!("{{\"puzzle\": \"{}\"}}", &line[1..]), "80 cells"),
        ("[[1,0,0,0],\n[0,0,0,0]".to_owned(), "2: a bracket is never closed"),
        ("1000002003000004;1243342143122134".to_owned(), "32 cells"),
        (format!("<game data='{line}'/>\n<game da"), "2: this tag has no end"),
        (
            format!("{line}\nhttps://example.org/?s={}", &line.replace('.', "0")[..40]),
            "2: the line has 40 cells",
        ),
        ("#REF!,0,0,0\n1,0,0,0".to_owned(), "1: '#REF!,0,0,0' starts with a spreadsheet's error"),
        ("just words".to_owned(), "no board"),
        (format!("{line}\nhttps://example.org/?s={}", &line[1..]), "2: the line has 80 cells"),
        (format!("{line}\n100"), "2: no board follows"),
        ("<game data=\"123\"/>".to_owned(), "not 81 cells"),
        ("<game data=\"version: 9&#10;1|2|\"/>".to_owned(), "not supported"),
    ] {
        let error = read(&text).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_line_of_dashes_or_commas_is_a_row_where_empty_cells_are_like_that() {
    for empty_rows in [&[0][..], &[4], &[8], &[0, 1, 7, 8]] {
        let row = |(at, row): (usize, &str)| if empty_rows.contains(&at) { ".........".into() } else { row.to_owned() } + "\n";
        let dotted: String = KNOWN.lines().enumerate().map(row).collect::<String>().repeat(2);
        assert_eq!(read(&dotted).unwrap().len(), 2);
        assert_eq!(read(&dotted.replace('.', "-")), read(&dotted), "{empty_rows:?}");
        let commas = |row: &str| {
            row.split("").skip(1).take(9).collect::<Vec<_>>().join(",").replace('.', "") + "\n"
        };
        assert_eq!(
            read(&dotted.lines().map(commas).collect::<String>()),
            read(&dotted),
            "{empty_rows:?}"
        );
    }
}

#[test]
fn a_line_of_xml_or_json_may_hold_several_puzzles() {
    let (first, second) = (KNOWN.replace('\n', ""), KNOWN.replace('\n', "").replace('9', "."));
    for text in [
        format!("[\"{first}\", \"{second}\"]"),
        format!("<a><game data=\"{first}\"/><game data=\"{second}\"/></a>"),
    ] {
        assert_eq!(read(&text), read(&format!("{first}\n{second}")), "{text}");
    }
}

#[test]
fn an_export_tells_its_entries_from_its_givens() {
    let givens = KNOWN.replace('\n', "");
    let board = format!("12{}", &givens[2..]);
    let saved = |marks: &str| -> String {
        let cell = |(at, value)| format!("{value}|{marks}|{}|", u8::from(at == 1 || value == '0'));
        board.replace('.', "0").chars().enumerate().map(cell).collect()
    };
    for text in [
        format!(":0000:x:1+2{}:::", &givens[2..]),
        format!("<game created=\"1\" data=\"version: 1&#10;{}\" note=\"\" />", saved("1,2,")),
        format!("<game cells_data=\"version: 5&#10;{}\" />", saved("12|0|0")),
        board
            .replace('.', "0")
            .split("")
            .skip(1)
            .take(81)
            .collect::<Vec<_>>()
            .join(" ")
            .replacen("2", "u2", 1),
        format!("<game data=\"version: 4&#10;{}\" />", saved("12|0")),
    ] {
        let puzzle = read_with(&text, Hints::default()).unwrap().remove(0);
        assert_eq!(
            Ok(vec![puzzle.board, *puzzle.givens.unwrap()]),
            read(&format!("{board}\n{givens}")),
            "{text}"
        );
    }
}

#[test]
fn an_sdx_file_has_entries_among_its_pencil_marks() {
    let marks = "u1 2 34 34\n34 34 12 12\n2 1 34 34\n34 34 12 12";
    let puzzle = read_with(marks, Hints::default()).unwrap().remove(0);
    assert_eq!([puzzle.board.filled().count(), puzzle.givens.unwrap().filled().count()], [4, 3]);
}

#[test]
fn the_candidates_that_hodoku_has_deleted_stay_deleted() {
    let marks = |struck| {
        read(&format!(":0000:x:{}:{struck}::", KNOWN.replace('\n', ""))).unwrap()[0].candidates()[1]
            .len()
    };
    assert_eq!([marks(""), marks("312 512")], [3, 1]);
}

/// What stands before a board, before each row, between its cells and after it, and after the
/// board. Then an empty cell.
const WAYS_TO_SAVE: [[&str; 6]; 12] = [
    ["", "", "", "\n", "", "."],
    ["Grid 01\n", "", "", "\n", "", "0"],
    ["", "", "", "\n", "\n", " "],
    ["", "", "", "", "\n", "."],
    ["<game data=\"", "", "", "", "\"/>\n", "0"],
    ["9 9\n", "", " ", "\n", "", "0"],
    ["", "| ", " | ", " |\n+---+\n", "", "."],
    ["", "", ",", "\n", "\n", "0"],
    ["", "", ";", "\n", "", ""],
    ["", "", "\t", "\n", "", "NA"],
    ["{\"board\": [\n", "[", ", ", "],\n", "]}\n", "0"],
    ["", "{", ",", "},\n", "", "0"],
];

proptest! {
    #![proptest_config(seeded(3000))]
    #[test]
    fn saved_boards_are_read_back_and_a_slip_stays_where_it_is(
        [above, before, between, after, below, empty] in select(&WAYS_TO_SAVE),
        seed: u64,
        damage in Damage::any(),
    ) {
        let mut random = Random::new(seed);
        // The reader does not mind clashes. Each row has an empty cell and a value.
        let mut cell = |column| {
            if column == 4 || column != 6 && random.below(2) == 0 {
                0
            } else {
                1 + random.below(9) as u8
            }
        };
        let expected = Vec::from_iter((0..18).map(|_| Vec::from_iter((0..9).map(&mut cell))));
        let row = |row: &Vec<u8>| {
            let cells = Vec::from_iter(row.iter().map(|cell| cell.to_string().replace('0', empty)));
            format!("{before}{}{after}", cells.join(between))
        };
        let board =
            |rows: &[Vec<u8>]| format!("{above}{}{below}", String::from_iter(rows.iter().map(row)));
        let text = String::from_iter(expected.chunks(9).map(board));
        let cells = |text: &str| {
            let cells = read(text)?.into_iter().flat_map(|board| board.cells);
            Ok::<_, String>(Vec::from_iter(
                cells.map(|cell| cell.map_or(0, |digit| digit.index() as u8 + 1)),
            ))
        };
        prop_assert_eq!(cells(&text), Ok(expected.concat()), "{}", text);
        // A line is a row or a whole board.
        let (damaged, length) = (damage.apply(&text), if after.is_empty() { 81 } else { 9 });
        let lines = |cells: Vec<u8>| Vec::from_iter(cells.chunks(length).map(<[u8]>::to_vec));
        let is_local = |cells| differ_in_one_place(&lines(cells), &lines(expected.concat()));
        prop_assert!(cells(&damaged).ok().is_none_or(is_local), "{}", damaged);
    }
}

#[test]
fn zero_is_a_blank_where_it_cannot_be_a_value() {
    let board = |first_row: &str, blank: &str| {
        format!("{first_row}\n{}", format!("{}\n", blank.repeat(16)).repeat(15))
    };
    assert_eq!(read(&board("1A00000000000000", "0")), read(&board("1A..............", ".")));
    assert_eq!(read(&board("1G0.............", ".")), read(&board("1G..............", ".")));
    assert!(read(&board("1A00............", ".")).unwrap_err().contains("could be a value"));
}

proptest! {
    #![proptest_config(seeded(300))]
    #[test]
    fn boards_read_back_in_every_size_alphabet_and_shape(
        (side, symbols) in select(vec![
            (4, "1-4"),
            (6, "1-6"),
            (8, "1-8"),
            (10, "1-9A"),
            (10, "0-9"),
            (10, "numbers"),
            (12, "1-9A-C"),
            (12, "0-9AB"),
            (12, "A-L"),
            (12, "numbers"),
            (9, "1-9"),
            (16, "1-9A-G"),
            (16, "0-9A-F"),
            (16, "0-9a-f"),
            (16, "A-P"),
            (16, "numbers"),
            (25, "1-9A-P"),
            (25, "a-y"),
            (25, "numbers"),
            (36, "1-9A-Z0"),
            (36, "numbers"),
            (49, "numbers"),
            (64, "numbers"),
        ]),
        shape in select(vec![Shape::Grid, Shape::Line, Shape::Boxed]),
        percent in 60..=120u64,
        seed: u64,
    ) {
        let (size, symbols) = (Size::with_side(side).unwrap(), symbols.parse::<Symbols>().unwrap());
        let (mut random, Boxes(width, height)) = (Random::new(seed), size.squarest_boxes());
        let digit = |cell: usize| {
            Digit::from_index((cell / side % height * width + cell / side / height + cell) % side)
        };
        let board = Board::classic(
            size,
            (0..side * side)
                .map(|cell| (random.below(100) < percent).then(|| digit(cell)))
                .collect(),
        );
        let mut text = Vec::new();
        write(&board, &symbols, shape, &mut text);
        let hints = Hints {
            variant: Variant {
                size: (side < 9 && shape == Shape::Line).then_some(size),
                ..Variant::default()
            },
            symbols: None,
        };
        let shape = if shape == Shape::Line { shape } else { Shape::Grid };
        prop_assert_eq!(
            read_with(text, hints),
            Ok(vec![Puzzle { board, symbols, shape, line: 1, name: String::new(), givens: None, comments: Vec::new() }])
        );
    }
}
