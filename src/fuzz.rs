//! An entry point for each parser, for `tests/fuzz.sh`. This module promises nothing.
//!
//! No input may cause a panic. Where there is a writer or a second reader, they must also agree.

use std::ffi::OsString;
use std::io::Cursor;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use bstr::ByteSlice;
use fearless_simd::Level;

use crate::automata::draw::columns::{self, GENERATION_COLUMN, Gathered};
use crate::automata::engine::{Choice, Engine, Settings};
use crate::automata::format::rle_writer::RleWriter;
use crate::automata::format::{FrameReader, Rules, macrocell_writer};
use crate::automata::study::{check, objects};
use crate::automata::world::Contents;
use crate::automata::{Frame, Glyphs, Library, Rect, Rule, Topology};
use crate::ballistics::diff::Tolerance;
use crate::ballistics::fit::Fit;
use crate::ballistics::stored::Stored;
use crate::ballistics::table::{measured, records};
use crate::ballistics::{
    self, Air, Bird, Ground, Launch, Physics, Planet, built_in_planets, choice,
};
use crate::cli;
use crate::figure::{Medium, plot};
use crate::strategy::edits::approve::{Criteria, Detail};
use crate::strategy::edits::{Edits, Step};
use crate::strategy::{self, Printer, Report, Stream, Style};
use crate::sudoku::format::{Hints, Reader};
use crate::sudoku::game::{self, Command, Game};
use crate::sudoku::solve::Solver;
use crate::sudoku::{self, Size, Variant};
use crate::text::batches::Threads;
use crate::text::diff::Differences;
use crate::text::{Input, Output, Silent, Wait};

/// Gives up, with None, on input that is refused.
type Target = fn(&[u8]) -> Option<()>;

const TARGETS: [(&str, Target); 16] = [
    ("grid", frames),
    ("rle", frames),
    ("lif", |bytes| frames(&[b"#Life 1.0", bytes].concat())),
    ("mcell", |bytes| frames(&[b"#MCell", bytes].concat())),
    ("macrocell", |bytes| frames(&[b"[M2]", bytes].concat())),
    ("rule", rule_name),
    ("rule-file", rule_file),
    ("apgcode", apgcode),
    ("stats", stats),
    ("sudoku", puzzles),
    ("regions", regions),
    ("birds", tables),
    ("flights", flights),
    ("strategy", games),
    ("diff", comparisons),
    ("arguments", arguments),
];

/// Whether the parser called `name` accepts `bytes`.
pub fn run(name: &str, bytes: &[u8]) -> bool {
    let (_, target) = TARGETS.iter().find(|(known, _)| *known == name).expect("no such target");
    target(bytes).is_some()
}

fn input(bytes: &[u8]) -> Option<Input> {
    Input::new("input".to_owned(), Box::new(Cursor::new(bytes.to_vec())), &Silent).ok()
}

/// Compares the text before a form feed with the text after it, as each `diff` but that of sudoku does.
fn comparisons(bytes: &[u8]) -> Option<()> {
    let (expected, actual) = bytes.split_once_str("\x0c")?;
    let inputs = || Some([input(expected)?, input(actual)?]);
    let (library, glyphs, mut list) = (Library::default(), Glyphs::default(), |_| Ok(()));
    let frames = |input| FrameReader::new(input, glyphs, Rules::new(&library, None));
    let open = |input, size| check::Source::open(input, glyphs, size, frames);
    let criteria =
        Criteria { genres: vec!["Games".into()], takes_any_genre: false, years: 2010..=2016 };
    let differences = &mut Differences::new(100, &mut list);
    let outcomes = [
        check::compare(inputs()?, open, differences, &Silent),
        ballistics::diff::compare(inputs()?, Tolerance::Absolute(0.0), differences),
        strategy::diff::compare(inputs()?, 2.5, &criteria, differences),
    ];
    outcomes.into_iter().find_map(Result::ok)
}

fn last_frame(bytes: &[u8]) -> Option<Frame> {
    let library = Library::default();
    let reader = FrameReader::new(input(bytes)?, Glyphs::default(), Rules::new(&library, None));
    let mut reader = reader.ok()?;
    reader.keep_comments();
    reader.last().ok()
}

fn frames(bytes: &[u8]) -> Option<()> {
    let frame = last_frame(bytes)?;
    frame.cells.figures(frame.rule.state_count);
    let is_small = match &frame.cells {
        Contents::Listed(cells) => cells.words().len() < 300,
        Contents::Folded(tree) => tree.word_count() < 300,
    };
    let Some(cells) = is_small.then(|| frame.cells.listed().ok()).flatten() else {
        return Some(());
    };
    let (mut rle, mut macrocell) = (Vec::new(), Vec::new());
    let written = RleWriter::default().write(&frame, |lines| {
        rle.extend_from_slice(lines);
        Ok(())
    });
    written.and_then(|()| macrocell_writer::write(&frame, &mut macrocell)).expect("it is small");
    // Only RLE can carry a rule file.
    for text in [Some(rle), frame.rule.source.is_none().then_some(macrocell)].into_iter().flatten()
    {
        let again = last_frame(&text).expect("what was written reads back");
        assert!(again.cells.listed().is_ok_and(|again| again == cells));
        assert_eq!((again.world, &again.rule), (frame.world, &frame.rule));
    }
    step(&frame);
    Some(())
}

fn step(frame: &Frame) {
    let (choice, level, threads) = (Choice::Auto, Level::new(), Threads::default());
    let settings = Settings { choice, max_memory: 1 << 20, level, threads, monitor: &Silent };
    if let Ok(mut engine) = Engine::new(frame, settings, 2, 2)
        && engine.advance(2).is_ok()
    {
        engine.contents();
    }
}

fn step_soup(rule: Rule, world: Topology) {
    let area = Rect::at_origin(4, 4).intersection(world.habitat());
    step(&Frame::soup(rule, world, area, 50.0, 0).expect("it is small"));
}

fn rule_name(bytes: &[u8]) -> Option<()> {
    let (name, topology) = Library::split(bytes.to_str().ok()?);
    let world = topology.map_or(Ok(Topology::INFINITE), Topology::parse).ok()?;
    let rule = Library::default().rule(name).ok()?;
    assert_eq!(Library::default().rule(&rule.name), Ok(rule.clone()));
    step_soup(rule, world);
    Some(())
}

fn rule_file(bytes: &[u8]) -> Option<()> {
    step_soup(Library::default().adopt(input(bytes)?, "Fuzzed").ok()?, Topology::INFINITE);
    Some(())
}

fn apgcode(bytes: &[u8]) -> Option<()> {
    objects::decode(bytes.to_str().ok().filter(|code| objects::is_apgcode(code))?).ok().map(drop)
}

fn stats(bytes: &[u8]) -> Option<()> {
    // A table of generations, and any other with the titles x and y.
    let drawn = [(GENERATION_COLUMN, "population"), ("x", "y")].map(|(x, y)| {
        let (x, y) = (Some(x.to_owned()), vec![y.to_owned()]);
        let choice = columns::Choice { x, y, by: None, mark: None, is_measured: false };
        let mut gathered = Gathered::default();
        gathered.read("", &mut input(bytes)?, &choice).ok()?.then_some(())?;
        let chart = plot::chart(gathered.into_data(), Default::default(), &Silent).ok()?;
        chart.render(Medium::Svg, &Silent).ok()
    });
    drawn.into_iter().flatten().next().map(drop)
}

/// Puzzles, and after any `@` a script of moves.
fn puzzles(bytes: &[u8]) -> Option<()> {
    let (boards, script) = bytes.split_once_str("@").unwrap_or((bytes, b""));
    let mut reader = Reader::new(input(boards)?, Hints::default());
    while let Some(puzzle) = reader.next_puzzle(Wait::Yes).ok()? {
        let (size, mut text) = (puzzle.board.size(), Vec::new());
        sudoku::format::write(&puzzle.board, &puzzle.symbols, puzzle.shape, &mut text);
        let hints = Hints { variant: Variant::of(size), symbols: Some(puzzle.symbols.clone()) };
        let again = Reader::new(input(&text)?, hints).next_puzzle(Wait::Yes).ok().flatten();
        assert!(again.is_some_and(|again| again.board == puzzle.board));
        let solver = Solver::new(Level::new());
        let mut game = Game::new(puzzle.board, None, puzzle.symbols);
        for command in game::commands(&script.to_str_lossy()).filter(|_| size <= Size::NINE) {
            let command: Command = command.parse().ok()?;
            game.apply(
                &command,
                game::Rules { is_strict: false, solver, style: Default::default() },
            )
            .ok()?;
        }
    }
    Some(())
}

fn regions(bytes: &[u8]) -> Option<()> {
    let regions = sudoku::format::read_regions(&mut input(bytes)?).ok()?;
    let text = sudoku::format::rows_of(&regions).join("\n");
    let again = sudoku::format::read_regions(&mut input(text.as_bytes())?);
    assert!(again.is_ok_and(|again| again == regions));
    Some(())
}

fn tables(bytes: &[u8]) -> Option<()> {
    let planets = records::<Planet>(input(bytes)?, Vec::new()).collect::<Result<Vec<_>, _>>();
    let birds = records::<Bird>(input(bytes)?, Vec::new()).collect::<Result<Vec<_>, _>>();
    let earth = &built_in_planets()[2];
    let physics = Physics { air: Air::Ignored, ground: Ground::Flat, bounce: None };
    for bird in birds.iter().flatten() {
        let flight = Launch::new(bird, earth, physics).ok()?.first_flight();
        assert!(
            [flight.flight_time, flight.range, flight.apex].iter().all(|figure| figure.is_finite())
        );
    }
    assert!(planets.iter().flatten().all(|planet| planet.gravity.is_normal()));
    (planets.is_ok() || birds.is_ok()).then_some(())
}

fn flights(bytes: &[u8]) -> Option<()> {
    for track in measured::tracks(&mut input(bytes)?).iter().flatten() {
        if !track.points[0].time.is_nan() {
            Fit::of(&track.points, None, Air::Resists).ok();
        }
    }
    let mut input = input(bytes)?;
    let mut choices = ["planet", "bird"].map(|noun| choice::Choice::new(noun, [].into_iter()));
    let flights = Stored::detect(&mut input)
        .ok()??
        .read(&mut input, &mut choices, Default::default())
        .ok()?;
    flights.chart(Default::default()).ok()?.render(Medium::Svg, &Silent).ok().map(drop)
}

/// The general reader on large blocks, and the fast path on small ones.
fn games(bytes: &[u8]) -> Option<()> {
    let criteria =
        Criteria { genres: vec!["Puzzle".to_owned()], takes_any_genre: false, years: 2010..=2016 };
    let steps = Step::ALL.into();
    let edits = &Edits { steps, delimiter: b';', threshold: 2.5, criteria, detail: Detail::Column };
    let [general, fast] =
        [(None, 1 << 12), (Some(Level::new()), 200)].map(|(level, block_size)| {
            let file = tempfile::tempfile().expect("there is a temporary folder");
            let path = PathBuf::from(format!("/dev/fd/{}", file.as_raw_fd()));
            let output = &Output::create(&path).expect("the file is ours");
            let rejects = &Output::create("/dev/null".as_ref()).expect("there is such a device");
            let (rejects, threads) = (Some(rejects), Threads::ONE);
            let stream = Stream {
                edits,
                output,
                rejects,
                guard: Style::PLAIN.guard,
                threads,
                level,
                block_size,
                monitor: &Silent,
            };
            let mut report = Report::default();
            stream
                .run(input(bytes)?, &mut Printer::new(output, &Silent, Style::PLAIN), &mut report)
                .ok()?;
            output.finish().expect("the file is ours");
            Some((std::fs::read(&path).expect("the file is ours"), report.tally))
        });
    assert_eq!(general, fast);
    general.map(drop)
}

/// A command line, which is parsed and not run.
fn arguments(bytes: &[u8]) -> Option<()> {
    let words: Vec<_> = bytes.split_str(" ").map(|word| OsString::from_vec(word.into())).collect();
    let is_valid = match words[0].to_str()? {
        "life" => cli::parse::<cli::life::Life>(words).is_ok(),
        "ca-run" => cli::parse::<cli::ca_run::CaRun>(words).is_ok(),
        "sudoku" => cli::parse::<cli::sudoku::Sudoku>(words).is_ok(),
        "birds" => cli::parse::<cli::birds::Birds>(words).is_ok(),
        "strategy" => cli::parse::<cli::strategy::Strategy>(words).is_ok(),
        _ => false,
    };
    is_valid.then_some(())
}

#[test]
fn every_target_accepts_one_text_and_refuses_another() {
    let samples: [&[u8]; TARGETS.len()] = [
        b".x.\nxx.\n",
        b"x = 3, y = 1, rule = /2/3\n2AB!",
        b"6\n0 0\n1 0\n",
        b" 4\n#L 2A$A\n",
        b"\n.*$**$\n4 1 0 0 1\n",
        b"B2-a/S12:T9,9",
        include_bytes!("../fixtures/ca-run/rules/Spread.rule"),
        b"xq4_153",
        b"generation\tpopulation\n0\t5\n1\t6\n",
        b"1...\n....\n....\n....\n@set 1 2 2",
        b"AABB\nACCB\nACDB\nCDDD\n",
        b"Hen,40,45\n",
        b"planet\tbird\tt\tx\ty\nMars\tHen\t0\t0\t1\n",
        include_bytes!("../fixtures/strategy/dirty.csv"),
        b"t,x\n0,1\n\x0ct,x\n0,2\n",
        b"life -n 2^9 --view 1,1,3x3",
    ];
    for ((name, _), sample) in TARGETS.into_iter().zip(samples) {
        assert!(run(name, sample) && !run(name, b"\n#L ?\n?"), "{name}");
    }
}
