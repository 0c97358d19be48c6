use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{causes, for_random, rows};
use crate::shell::Shell;

type Grid = Vec<Vec<bool>>;

#[derive(Clone, Copy, PartialEq)]
enum Edge {
    Plane,
    Torus,
    /// Only an index below 0 wraps round.
    Python,
    /// The outer cells become dead, or stay as they are.
    Cleared,
    Kept,
}

/// A student's program. The default is right, on a plane.
#[derive(Clone, Copy)]
struct Program {
    edge: Edge,
    is_in_place: bool,
    birth: &'static [usize],
    survival: &'static [usize],
}

const RIGHT: Program =
    Program { edge: Edge::Plane, is_in_place: false, birth: &[3], survival: &[2, 3] };

impl Program {
    fn step(self, old: &Grid) -> Grid {
        let (height, width) = (old.len() as i32, old[0].len() as i32);
        let mut new = old.clone();
        for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
            let source = if self.is_in_place { &new } else { old };
            let is_alive = |(y, x): (i32, i32)| {
                let is_inside = (0..height).contains(&y) && (0..width).contains(&x);
                (is_inside
                    || self.edge == Edge::Torus
                    || self.edge == Edge::Python && y < height && x < width)
                    && source[y.rem_euclid(height) as usize][x.rem_euclid(width) as usize]
            };
            let square = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (y + dy, x + dx)));
            let count = square.filter(|&at| at != (y, x) && is_alive(at)).count();
            let counts = if is_alive((y, x)) { self.survival } else { self.birth };
            let is_outer = [0, height - 1].contains(&y) || [0, width - 1].contains(&x);
            new[y as usize][x as usize] = match self.edge {
                Edge::Cleared if is_outer => false,
                Edge::Kept if is_outer => is_alive((y, x)),
                _ => counts.contains(&count),
            };
        }
        new
    }

    fn run(self, start: &Grid, count: usize) -> Vec<Grid> {
        std::iter::successors(Some(start.clone()), |grid| Some(self.step(grid)))
            .take(count)
            .collect()
    }
}

/// How a program prints its run.
#[derive(Clone, Debug)]
struct Print {
    glyphs: (char, char),
    gap: &'static str,
    is_trimmed: bool,
    /// What stands above and below each grid. `N` is its generation.
    around: (&'static str, &'static str),
}

const PLAIN: Print =
    Print { glyphs: ('#', '.'), gap: "", is_trimmed: false, around: ("Generation N\n", "") };

impl Print {
    fn any() -> impl Strategy<Value = Self> {
        let glyphs = select(vec![
            ('#', '.'),
            ('*', ' '),
            ('1', '0'),
            ('@', '~'),
            ('O', '-'),
            ('█', ' '),
            ('X', 'o'),
        ]);
        let around = select(vec![
            ("Generation N\n", ""),
            ("--- gen N ---\n", "\n"),
            ("\nStep: N\n\n", ""),
            ("", "\n"),
            ("", ""),
            ("", "Generation N, press Enter\n"),
            ("", "1. Next step\n2. Quit\nYour choice: \n"),
            ("==============================\n", ""),
        ]);
        (glyphs, select(vec!["", " "]), any::<bool>(), around)
            .prop_map(|(glyphs, gap, is_trimmed, around)| Self { glyphs, gap, is_trimmed, around })
    }

    fn of(&self, grids: &[Grid]) -> String {
        let ((alive, dead), mut text) = (self.glyphs, String::new());
        for (generation, grid) in grids.iter().enumerate() {
            text += &self.around.0.replace(" N", &format!(" {generation}"));
            for row in grid {
                let cells = row.iter().map(|&cell| if cell { alive } else { dead }.to_string());
                let line = Vec::from_iter(cells).join(self.gap);
                text += if self.is_trimmed { line.trim_end_matches([dead, ' ']) } else { &line };
                text += "\n";
            }
            text += &self.around.1.replace("tion N", &format!("tion {generation}"));
        }
        text
    }
}

/// Writes seven generations of a soup to `expected`, and returns the first.
fn soup(shell: &Shell, seed: u16) -> Grid {
    let start = shell.output(&format!(
        "life random --size 24x16 --edge plane --density 35 --seed {seed} | life -n 6 >expected; life --at 0 --no-header expected"
    ));
    start.lines().map(|row| row.chars().map(|cell| cell == 'x').collect()).collect()
}

fn transposed(grid: &Grid) -> Grid {
    (0..grid[0].len()).map(|x| grid.iter().map(|row| row[x]).collect()).collect()
}

#[test]
fn each_mistake_is_named() {
    for_random(4, any::<u16>(), |shell, seed| {
        let start = soup(shell, seed);
        let right = RIGHT.run(&start, 8);
        let with = |edge| Program { edge, ..RIGHT };
        let behind = [&right[..1], &right[..6]].concat();
        for (grids, cause) in [
            (with(Edge::Torus).run(&start, 7), "another edge: torus"),
            (with(Edge::Cleared).run(&start, 7), "another edge: border"),
            (with(Edge::Kept).run(&start, 7), "another edge: the outer cells are never updated"),
            (
                with(Edge::Python).run(&start, 7),
                "another edge: only the top and the left wrap round, as the index -1 does",
            ),
            (
                Program { is_in_place: true, ..with(Edge::Torus) }.run(&start, 7),
                "cells updated in place; another edge: torus",
            ),
            (vec![start.clone(); 7], "the grid never changes"),
            (Program { is_in_place: true, ..RIGHT }.run(&start, 7), "cells updated in place"),
            (Program { birth: &[3, 6], ..RIGHT }.run(&start, 7), "another rule: B36/S23"),
            (
                Program { birth: &[2, 3], survival: &[3], ..RIGHT }.run(&start, 7),
                "another rule: B23/S3",
            ),
            (right[1..].to_vec(), "generations numbered one off: each shows the next"),
            (behind, "generations numbered one off: each shows the one before"),
            (right[..7].iter().map(transposed).collect(), "rows and columns swapped"),
        ] {
            shell.write("actual", PLAIN.of(&grids));
            assert_eq!(causes(shell, "life diff expected actual"), [cause]);
        }
    });
}

#[test]
fn a_mistake_is_named_where_generations_are_left_out() {
    let shell = Shell::new(".");
    let start = soup(&shell, 1);
    for (program, cause) in [
        (Program { edge: Edge::Torus, ..RIGHT }, "another edge: torus"),
        (Program { survival: &[2, 3, 4], ..RIGHT }, "another rule: B3/S234"),
    ] {
        shell.write("actual", PLAIN.of(&program.run(&start, 7)));
        let found = rows(&shell, "life --at 0,6 expected | life diff - actual");
        assert_eq!(found[0], ["1", "NA", "NA", "absent", "present", "NA"]);
        assert_eq!(found.last().unwrap().last().unwrap(), cause);
    }
}

#[test]
fn any_transcript_is_read_and_damage_is_found_but_has_no_cause() {
    for_random(
        150,
        (any::<u16>(), Print::any(), 1..6usize, any::<[Index; 2]>()),
        |shell, (seed, print, generation, [row, column])| {
            let mut grids = RIGHT.run(&soup(shell, seed), 7);
            shell.write("actual", print.of(&grids));
            assert_eq!(shell.output("life diff expected actual && life diff actual actual"), "");
            let (row, column) = (row.index(16), column.index(24));
            grids[generation][row][column] ^= true;
            shell.write("actual", print.of(&grids));
            let states =
                if grids[generation][row][column] { ["dead", "alive"] } else { ["alive", "dead"] };
            let place = [generation, row + 1, column + 1].map(|number| number.to_string());
            assert_eq!(
                rows(shell, "life diff expected actual"),
                [[&place[0], &place[1], &place[2], states[0], states[1], "NA"]]
            );
        },
    );
}

#[test]
fn decoration_is_taken_off() {
    // What stands above a grid, before a row, for a live and a dead cell, between cells, after a row, and
    // below the grid. N is the number of the row.
    let (hashes, lines) = ("#".repeat(26) + "\n", "─".repeat(24) + "\n");
    let styles = [
        ["", "N ", "#", ".", "", "", ""],
        ["   0 1 2 3\n", "Row N: ", "1", "0", " ", "", ""],
        ["", "N |", "*", " ", "", "|", ""],
        ["", "|", "X", " ", "|", "|", ""],
        ["", "| ", "X", ".", " | ", " |", ""],
        ["+-+-+\n", "|", "X", " ", "|", "|\n+-+-+", ""],
        ["", "", "*", " ", "", "  ", ""],
        ["", "", "[X]", "[ ]", "", "", ""],
        ["", "[", "1", "0", ", ", "]", ""],
        ["", " [", "1.", "0.", " ", "]", ""],
        ["", "[", "'o'", "' '", ", ", "],", ""],
        ["", "", "true", "false", " ", "", ""],
        ["", "", "██", "  ", "", "", ""],
        [&hashes, "#", "o", " ", "", "#", &hashes],
        [&hashes, "#", "#", ".", "", "#", &hashes],
        [&lines, "│", "o", " ", "", "│", &lines],
        ["Go on? ", "", "#", ".", "", "", ""],
    ];
    for_random(3, any::<u16>(), |shell, seed| {
        let start = soup(shell, seed);
        for style @ [above, before, alive, dead, between, after, below] in styles {
            let print = |program: Program| {
                let row = |(number, row): (usize, &Vec<bool>)| {
                    let cells =
                        Vec::from_iter(row.iter().map(|&cell| if cell { alive } else { dead }));
                    format!(
                        "{}{}{after}\n",
                        before.replace('N', &format!("{number:2}")),
                        cells.join(between)
                    )
                };
                let grid = |(generation, grid): (usize, Grid)| {
                    let rows = String::from_iter(grid.iter().enumerate().map(row));
                    format!("Generation {generation}\n{above}{rows}{below}")
                };
                shell.write(
                    "actual",
                    String::from_iter(program.run(&start, 7).into_iter().enumerate().map(grid)),
                );
            };
            print(RIGHT);
            assert_eq!(shell.run("life diff expected actual").status, 0, "{style:?}");
            print(Program { edge: Edge::Torus, ..RIGHT });
            assert_eq!(
                causes(shell, "life diff expected actual"),
                ["another edge: torus"],
                "{style:?}"
            );
        }
    });
}

#[test]
fn a_run_is_the_same_in_every_spelling() {
    let edges = select(vec!["border", "plane", "torus", "infinite", "klein"]);
    for_random(12, (any::<u16>(), edges), |shell, (seed, edge)| {
        shell.output(&format!(
            "life random --size 12x9 --edge {edge} --seed {seed} | life -n 5 >expected"
        ));
        for spelling in [
            "life -n 0 --no-header",
            "life -n 0 --alive @ --dead space",
            "life -n 0 --no-header --alive 1 --dead 0",
            "ca-run convert --to rle",
            "ca-run convert --to mc",
            "ca-run convert --to cells",
            "ca-run convert --to life106",
            "gzip -c",
        ] {
            let both_ways = format!(
                "{spelling} <expected >actual; life diff expected actual && life diff actual expected"
            );
            assert_eq!(shell.output(&both_ways), "");
        }
    });
}
