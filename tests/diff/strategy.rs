use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{causes, for_random, rows};
use crate::shell::Shell;

/// Stars, price, genres and year.
type Game = (Option<f64>, f64, &'static str, u32);

const GAMES: [Game; 8] = [
    (Some(4.0), 0.0, "Games,Puzzle", 2012),
    (Some(2.5), 0.0, "Games,Board", 2012),
    (Some(4.5), 0.99, "Games,Puzzle", 2012),
    (None, 0.0, "Games", 2015),
    (Some(3.0), 0.0, "Games,Puzzle", 2016),
    (Some(5.0), 0.0, "Games,Puzzle", 2017),
    (Some(5.0), 0.0, "Games,Strategy", 2014),
    (Some(1.0), 0.0, "Games", 2009),
];

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    None,
    KeepsCommas,
    KeepsCheap,
    LosesUnrated,
    KeepsStars,
    CountsThresholdAsMore,
    TakesMissingForZero,
    LeavesColumns,
    LeavesLastYearOut,
    IgnoresGenres,
    SkipsApproval,
}

/// A student's program.
fn edited(games: &[Game], mistake: Mistake) -> String {
    let row = |[name, rating, price, developer, size, genres, date, approved]: [&str; 8]| {
        let mut fields = match mistake {
            Mistake::LeavesColumns => vec![name, rating, price, developer, size, genres, date],
            _ => vec![name, developer, rating, price, genres, date],
        };
        fields.extend((mistake != Mistake::SkipsApproval).then_some(approved));
        fields.join(if mistake == Mistake::KeepsCommas { "," } else { ";" }) + "\n"
    };
    let mut text = row([
        "Name",
        "Rating",
        "Price",
        "Developer",
        "Size",
        "Genres",
        "Original Release Date",
        "Approved",
    ]);
    for (number, &(stars, price, genres, year)) in games.iter().enumerate() {
        if price > if mistake == Mistake::KeepsCheap { 1.0 } else { 0.0 }
            || stars.is_none() && mistake == Mistake::LosesUnrated
        {
            continue;
        }
        let rating = match stars.or((mistake == Mistake::TakesMissingForZero).then_some(0.0)) {
            None => String::new(),
            Some(stars) if mistake == Mistake::KeepsStars => stars.to_string(),
            Some(2.5) if mistake != Mistake::CountsThresholdAsMore => "Neutral".to_owned(),
            Some(stars) => if stars >= 2.5 { "Positive" } else { "Negative" }.to_owned(),
        };
        let last_year = if mistake == Mistake::LeavesLastYearOut { 2015 } else { 2016 };
        let is_approved = stars > Some(2.5)
            && (genres.contains("Puzzle") || mistake == Mistake::IgnoresGenres)
            && (2010..=last_year).contains(&year);
        let (name, price, date) =
            (format!("Game {number}"), price.to_string(), format!("1/02/{year}"));
        text += &row([
            &name,
            &rating,
            &price,
            "Fun Inc",
            "512",
            genres,
            &date,
            if is_approved { "yes" } else { "no" },
        ]);
    }
    text
}

/// Writes the games to `games`, and what the edits make of them to `expected`.
fn prepare(shell: &Shell, games: &[Game]) -> String {
    let mut text =
        "Name,Average User Rating,Price,Developer,Size,Genres,Original Release Date\n".to_owned();
    for (number, (stars, price, genres, year)) in games.iter().enumerate() {
        let stars = stars.map_or(String::new(), |stars| stars.to_string());
        text += &format!("Game {number},{stars},{price},Fun Inc,512,{genres},1/02/{year}\n");
    }
    shell.write("games", text);
    shell.output("strategy games | tee expected")
}

#[test]
fn each_mistake_is_named() {
    let shell = Shell::new(".");
    assert_eq!(prepare(&shell, &GAMES), edited(&GAMES, Mistake::None));
    for (mistake, cause) in [
        (Mistake::KeepsCommas, "the edit 'delimit' is not applied"),
        (Mistake::KeepsCheap, "a paid game kept"),
        (Mistake::LosesUnrated, "a free game lost"),
        (Mistake::KeepsStars, "the edit 'rate' is not applied"),
        (Mistake::CountsThresholdAsMore, "exactly 2.5 stars taken for more than 2.5"),
        (Mistake::TakesMissingForZero, "a missing rating taken for 0 stars"),
        (Mistake::LeavesColumns, "the edit 'columns' is not applied"),
        (
            Mistake::LeavesLastYearOut,
            "not approved in 2016, which is an end of 2010-2016 and counts",
        ),
        (Mistake::IgnoresGenres, "approved in spite of genres Games,Strategy"),
        (Mistake::SkipsApproval, "the edit 'approve' is not applied"),
    ] {
        shell.write("actual", edited(&GAMES, mistake));
        assert_eq!(causes(&shell, "strategy diff expected actual"), [cause]);
    }
}

#[test]
fn damage_is_found_but_has_no_cause_and_a_lost_row_is_one_difference() {
    for_random(
        100,
        (vec(select(GAMES[3..].to_vec()), 3..40), any::<[Index; 3]>()),
        |shell, (games, [row, column, lost])| {
            let table = prepare(shell, &games);
            let mut lines =
                Vec::from_iter(table.lines().map(|line| Vec::from_iter(line.split(';'))));
            let gone = lines.remove(1 + lost.index(lines.len() - 1))[0];
            let (row, column) = (1 + row.index(lines.len() - 1), column.index(7));
            let (name, title, right) = (lines[row][0], lines[0][column], lines[row][column]);
            lines[row][column] = "junk";
            shell
                .write("actual", String::from_iter(lines.iter().map(|line| line.join(";") + "\n")));
            let found = rows(shell, "strategy diff expected actual");
            let has = |wanted: [&str; 5]| found.iter().any(|row| row[1..] == wanted);
            // A game whose name is damaged cannot be told from a lost one that is like it.
            let is_exact = has([gone, "NA", "present", "absent", "a free game lost"])
                && has([name, title, right, "junk", "NA"]);
            assert!(found.len() == 2 && (is_exact || title == "Name"), "{found:?}");
        },
    );
}

#[test]
fn a_moved_row_is_not_lost_and_text_is_no_row() {
    let shell = Shell::new(".");
    let table = prepare(&shell, &GAMES);
    let mut lines = Vec::from_iter(table.lines());
    lines[1..5].rotate_left(1);
    shell.write("actual", format!("Welcome\n{}\nDone, 7 rows\n", lines.join("\n")));
    assert_eq!(
        rows(&shell, "strategy diff expected actual"),
        [["6", "Game 0", "(order)", "line 2", "line 6", "NA"]]
    );
    let row_above_header = "{ tail -n 1 expected; cat expected; } | strategy diff expected -";
    assert_eq!(shell.run(row_above_header).status, 2);
    let row_with_commas =
        "{ cat expected; echo A,B,Positive,0,Games,,no; } | strategy diff expected -";
    assert_eq!(shell.run(row_with_commas).status, 2);
}

#[test]
fn a_table_is_the_same_in_every_spelling_but_for_its_delimiter() {
    let names = select(vec![
        "=1+1",
        "-Sea-",
        "A | B",
        "Big; \"Red\", Inc.",
        "007",
        "a\\b",
        "two\nlines",
        "Ünï_c*de",
    ]);
    for_random(14, (vec(select(GAMES.to_vec()), 5..20), names), |shell, (games, name)| {
        prepare(shell, &games);
        shell.write(
            "more",
            format!("\"{}\",4,0,Fun,1,Games,2012-01-01\n", name.replace('"', "\"\"")),
        );
        shell.output("cat more >>games; strategy games >expected");
        for spelling in ["--to markdown", "--to json", "--raw", "--spreadsheet --bom"] {
            assert_eq!(
                shell.output(&format!("strategy {spelling} games | strategy diff expected -")),
                ""
            );
        }
        for spelling in ["--to csv", "--to tsv", "--delimiter '|'"] {
            let found =
                rows(shell, &format!("strategy {spelling} games | strategy diff expected -"));
            assert!(matches!(&found[..], [row] if row[2] == "(delimiter)"), "{found:?}");
        }
    });
}
