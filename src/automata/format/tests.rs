//! What is written reads back, and what is cut short is noticed.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::grid_writer::{GridWriter, Style, View};
use super::rle_writer::RleWriter;
use super::{FrameReader, Rules, lif, macrocell_writer};
use crate::automata::frame::{Frame, Glyphs};
use crate::automata::rule::{Library, Rule};
use crate::automata::world::{Cells, Edge, Rect, Topology};
use crate::testing::{input, seeded};
use crate::text::Fault;

fn frames(rules: &'static [&'static str]) -> impl Strategy<Value = Frame> {
    let topologies = select(vec!["P0,0", "P70,5", "T129,4", "T0,6", "P64,0", "T1,1"]);
    let worlds = prop_oneof![
        topologies.prop_map(|text| Topology::parse(text).unwrap()),
        Just(Topology::of_grid(Edge::Border, 67, 7).unwrap()),
    ];
    let percents = select(vec![0.0, 2.0, 50.0, 98.0, 100.0]);
    (worlds, percents, any::<u64>(), -90..1i64, 1..1000u128, select(rules)).prop_map(
        |(world, percent, seed, left, generation, rule)| {
            let area = Rect { left, top: -2, width: 200, height: 8 }.intersection(world.habitat());
            Frame {
                generation,
                ..Frame::soup(Library::default().rule(rule).unwrap(), world, area, percent, seed)
                    .unwrap()
            }
        },
    )
}

/// One rule or more of each family, and some whose names look like those of another.
const FAMILIES: &str = "Life B2-a/S12 B2/S34H B0/S2 B0/S8 MAPA/SAAA W110 345/2/4 MAPA/SAAA/3 /2/256 \
    R2,C0,S2-3,B3 R2,C3,M1,S2..3,B3..3,NN R1,C0,S2-3,B3,NL WireWorld JvN29 Nobili32 Hutton32 \
    LifeHistory B36/S23History LifeSuper B36/S23Super B36/S23Investigator Transport Slime";

#[test]
fn every_writer_keeps_every_cell_or_refuses() {
    let worlds = "P0,0 P70,9 T65,8 T0,6 P64,0 T20+3,10 T20,10-1 K20*,10 K20,10*+1 C20,10 S12";
    let worlds = worlds.split(' ').map(|text| Topology::parse(text).unwrap());
    let worlds = Vec::from_iter(worlds.chain(Topology::of_grid(Edge::Border, 67, 9)));
    let writers: [(&str, Writer); 4] = [
        ("rle", |frame, text| RleWriter::default().write(frame, collect(text))),
        ("mc", macrocell_writer::write),
        ("grid", |frame, text| GridWriter::new(Style::default()).write(frame, collect(text))),
        ("life106", life106),
    ];
    let rules = FAMILIES.split_whitespace().map(|name| Library::default().rule(name).unwrap());
    let cases = rules.flat_map(|rule| worlds.iter().map(move |&world| (rule.clone(), world)));
    for (seed, (rule, world)) in (0..).zip(cases) {
        let area =
            Rect { left: -70, top: -5, width: 200, height: 20 }.intersection(world.habitat());
        let soup = Frame::soup(rule.clone(), world, area, 60.0, seed).unwrap();
        let frame = Frame { generation: (seed % 3).into(), ..soup };
        for (format, write) in writers {
            let (mut text, case) = (Vec::new(), format!("{rule} in {world} as {format}"));
            let must_refuse = rule.state_count > 2 && matches!(format, "grid" | "life106");
            assert_eq!(write(&frame, &mut text).is_err(), must_refuse, "{case}");
            let expected = if must_refuse { None } else { Some(frame.clone()) };
            assert_eq!(read(&text).ok(), expected, "{case}");
        }
    }
}

fn collect(text: &mut Vec<u8>) -> impl FnMut(&[u8]) -> Result<(), Fault> {
    |piece| {
        text.extend_from_slice(piece);
        Ok(())
    }
}

fn styled(frame: &Frame, style: Style) -> Vec<u8> {
    let mut text = Vec::new();
    GridWriter::new(style).write(frame, collect(&mut text)).unwrap();
    text
}

fn grid(frame: &Frame, glyphs: Glyphs) -> Vec<u8> {
    styled(frame, Style { glyphs, ..Style::default() })
}

type Writer = fn(&Frame, &mut Vec<u8>) -> Result<(), Fault>;

fn written(frame: &Frame, write: Writer) -> Vec<u8> {
    let mut text = Vec::new();
    write(frame, &mut text).unwrap();
    text
}

fn life106(frame: &Frame, text: &mut Vec<u8>) -> Result<(), Fault> {
    lif::write(frame, collect(text))
}

fn rle(frame: &Frame) -> Vec<u8> {
    let mut text = Vec::new();
    RleWriter::default().write(frame, collect(&mut text)).unwrap();
    text
}

pub fn read(text: &[u8]) -> Result<Frame, Fault> {
    read_with(text, Glyphs::default())
}

pub fn read_with(text: &[u8], named: Glyphs) -> Result<Frame, Fault> {
    let library = Library::default();
    let frame = FrameReader::new(input(text), named, Rules::new(&library, None))?.last()?;
    let cells = frame.cells.listed()?.into_owned().into();
    Ok(Frame { flipped: None, glyphs: Glyphs::default(), cells, ..frame })
}

const TWO_STATES: &[&str] = &["Life", "B2-a/S12", "23/3/2"];
const ANY_STATES: &[&str] = &["Life", "WireWorld", "/2/25", "/2/26", "/2/256"];

proptest! {
    #![proptest_config(seeded(300))]
    #[test]
    fn two_states_read_back(frame in frames(TWO_STATES), pair in select(vec!["x.", "█ ", ".x", "10", "#=", "é·"])) {
        let glyphs = Glyphs { alive: pair.chars().next(), dead: pair.chars().last() };
        prop_assert_eq!(&read(&grid(&frame, glyphs)).unwrap(), &frame);
        prop_assert_eq!(&read(&written(&frame, life106)).unwrap(), &frame);
    }

    #[test]
    fn any_states_read_back(frame in frames(ANY_STATES)) {
        prop_assert_eq!(&read(&written(&frame, macrocell_writer::write)).unwrap(), &frame);
        prop_assert_eq!(&read(&rle(&frame)).unwrap(), &frame);
        prop_assert!(rle(&frame).split(|&byte| byte == b'\n').all(|line| line.len() <= 70));
    }

    #[test]
    fn a_cut_frame_is_an_error(frame in frames(TWO_STATES), share in 0.0..1.0) {
        prop_assume!(frame.cells.highest_state() > 0);
        for text in [grid(&frame, Glyphs::default()), rle(&frame)] {
            // One character, '#', is a whole grid.
            let length = 2 + ((text.len() - 3) as f64 * share) as usize;
            prop_assert!(read(&text[..length]).is_err(), "{}", String::from_utf8_lossy(&text[..length]));
        }
    }

    #[test]
    fn a_missing_line_is_an_error(frame in frames(TWO_STATES), share in 0.0..1.0) {
        prop_assume!(frame.cells.highest_state() > 0);
        for text in [written(&frame, macrocell_writer::write), written(&frame, life106)] {
            let text = String::from_utf8(text).unwrap();
            let lines: Vec<_> = text.split_inclusive('\n').collect();
            let first = 1 + lines.iter().position(|line| line.contains("lines=")).unwrap();
            let kept = first + ((lines.len() - first) as f64 * share) as usize;
            prop_assert!(read(lines[..kept].concat().as_bytes()).is_err());
        }
    }

    #[test]
    fn a_stream_is_an_error_wherever_its_last_frame_is_cut(frame in frames(TWO_STATES), shares in vec(0.0..1.0, 8)) {
        let next = Frame { generation: frame.generation + 1, ..frame.clone() };
        let writers: [fn(&Frame) -> Vec<u8>; 4] = [
            rle, |frame| grid(frame, Glyphs::default()), |frame| written(frame, life106), |frame| written(frame, macrocell_writer::write),
        ];
        for write in writers {
            let (first, second) = (write(&frame), write(&next));
            // Without its last line end, a frame is still whole.
            let whole = second.len() - 1;
            let anywhere = shares.iter().map(|share| 1 + (share * whole as f64) as usize);
            for length in (1..70).chain(whole.saturating_sub(6)..whole).chain(anywhere).filter(|&length| 0 < length && length < whole) {
                let text = [&first, &second[..length]].concat();
                // A header that has lost only what it need not have, of a frame without rows.
                let is_harmless = |frame: &Frame| frame.cells == next.cells && frame.generation == next.generation;
                prop_assert!(!read(&text).is_ok_and(|frame| !is_harmless(&frame)), "{}", String::from_utf8_lossy(&second[..length]));
            }
        }
    }

    #[test]
    fn no_foreign_text_causes_a_panic(
        text in r"(\[M2\]|#Life 1.05|#MCell)\n(#[RLP] |#RULE /2/99\n|#BOARD 3x3\n|[1-5] [0-2] [0-2] 0 0\n|[.*$Aa\n]|-?[0-9] |1152921504606846976 ){0,12}",
    ) {
        if let Ok(frame) = read(text.as_bytes()) {
            prop_assert_eq!(read(&rle(&frame)).unwrap().cells, frame.cells);
        }
    }

    #[test]
    fn no_text_causes_a_panic(text in r"(! generation=1 |size=2x2|edge=border|#CXRLE |x=1,y=1|[xob.01 ,$!#\n]|99999999999){0,14}") {
        if let Ok(frame) = read(text.as_bytes()) {
            prop_assert_eq!(read(&rle(&frame)).unwrap().cells, frame.cells);
        }
    }
}

/// Rows of runs, as lengths and states, with lengths about every limit of the fast paths.
fn runs(state_count: u16) -> impl Strategy<Value = Vec<Vec<(i64, u8)>>> {
    let long = select(vec![15, 16, 17, 63, 64, 65, 126, 128, 191, 254, 255, 256, 999, 4095, 4097]);
    let run = (prop_oneof![60 => 1..4i64, 4 => 4..30i64, 1 => long], 0..state_count)
        .prop_map(|(length, state)| (length, state as u8));
    let row = prop_oneof![vec(run.clone(), 0..3), vec(run, 0..300), vec((1..3i64, 0..2u8), 2500)];
    vec(row, 1..5)
}

fn cells_of(rows: &[Vec<(i64, u8)>], left: i64) -> Cells {
    let mut map = BTreeMap::new();
    for (y, row) in (0..).zip(rows) {
        let states = row.iter().flat_map(|&(length, state)| (0..length).map(move |_| state));
        map.extend((left..).zip(states).map(|(x, state)| ((x, y), state)));
    }
    Cells::from_map(&map)
}

fn symbol(state: u8, state_count: u16) -> String {
    match state {
        _ if state_count == 2 => ["b", "o"][usize::from(state)].to_owned(),
        0 => ".".to_owned(),
        1..=24 => char::from(b'A' + state - 1).to_string(),
        _ => [b'o' + (state - 1) / 24, b'A' + (state - 1) % 24].map(char::from).iter().collect(),
    }
}

/// The body of an RLE frame, made cell by cell.
fn slow_rle(cells: &Cells, state_count: u16) -> String {
    let (map, bounds, mut symbols) = (cells.to_map(), cells.bounds(), Vec::new());
    for y in bounds.top..bounds.bottom() {
        let state = |x| map.get(&(x, y)).copied().unwrap_or(0);
        let end = (bounds.left..bounds.right()).rfind(|&x| state(x) != 0);
        let row = bounds.left..end.map_or(bounds.left, |x| x + 1);
        symbols.extend(row.map(|x| symbol(state(x), state_count)));
        symbols.push("$".to_owned());
    }
    symbols.pop();
    symbols.push("!".to_owned());
    let mut lines = vec![String::new()];
    for run in symbols.chunk_by(|a, b| a == b) {
        let count = if run.len() > 1 { run.len().to_string() } else { String::new() };
        if lines.last().unwrap().len() + count.len() + 1 + usize::from(state_count > 2) > 70 {
            lines.push(String::new());
        }
        *lines.last_mut().unwrap() += &(count + &run[0]);
    }
    lines.join("\n") + "\n"
}

fn state_counts_and_runs() -> impl Strategy<Value = (u16, Vec<Vec<(i64, u8)>>)> {
    select(vec![2, 2, 2, 4, 256]).prop_flat_map(|count| (Just(count), runs(count)))
}

proptest! {
    #![proptest_config(seeded(120))]
    #[test]
    fn runs_are_written_as_cell_by_cell((state_count, rows) in state_counts_and_runs(), left in -300..300i64) {
        let (rule, cells) = (Library::default().rule(&format!("/2/{state_count}")).unwrap(), cells_of(&rows, left));
        let expected = slow_rle(&cells, state_count);
        let text = rle(&Frame { cells: cells.into(), ..Frame::empty(rule, Topology::INFINITE) });
        let text = String::from_utf8(text).unwrap();
        prop_assert_eq!(text.splitn(3, '\n').last().unwrap(), expected);
    }

    #[test]
    fn runs_are_read_wherever_the_lines_break(
        (state_count, rows) in state_counts_and_runs(), left in -300..300i64, width in 1..200usize, gap in select(vec!["\n", " "]),
    ) {
        let spell = |&(length, state): &(i64, u8)| {
            (if length > 1 { length.to_string() } else { String::new() }) + &symbol(state, state_count)
        };
        let body = rows.iter().map(|row| row.iter().map(spell).collect::<String>()).collect::<Vec<_>>().join("$");
        let body = body.as_bytes().chunks(width).map(String::from_utf8_lossy).collect::<Vec<_>>().join(gap);
        let text = format!("#CXRLE Pos={left},0\nx = 0, y = 0, rule = /2/{state_count}\n{body}!");
        prop_assert!(read(text.as_bytes()).unwrap().cells == cells_of(&rows, left).into());
    }

    #[test]
    fn a_view_shows_its_cells(rows in runs(2), left in -300..0i64, column in -200..200i64, width in select(vec![1, 63, 64, 130, 40_000])) {
        let cells = cells_of(&rows, left);
        let map = cells.to_map();
        let glyph = |x, y| if map.contains_key(&(x, y)) { 'x' } else { '.' };
        let row = |y| (column - 1..column - 1 + width).map(move |x| glyph(x, y)).chain(['\n']);
        let frame = Frame { cells: cells.into(), ..Frame::empty(Rule::life(), Topology::INFINITE) };
        let style = Style { is_bare: true, view: Some(View { row: 2, column, width, height: 3 }), ..Style::default() };
        prop_assert!(styled(&frame, style) == (1..4).flat_map(row).collect::<String>().into_bytes());
    }
}

#[test]
fn a_run_that_leaves_the_world_is_blamed() {
    let fault = read(b"x = 70, y = 2, rule = B3/S23:T70,2\n66bobobo!").unwrap_err().to_string();
    assert!(fault.contains("2:8") && fault.contains("outside"), "{fault}");
}

#[test]
fn cells_far_apart_in_a_row_read_back() {
    let cells = Cells::from_points([(-1 << 59, 0), (-1, 0), (0, 0), (1 << 32, 0), (5, 1 << 40)]);
    let frame = Frame { cells: cells.into(), ..Frame::empty(Rule::life(), Topology::INFINITE) };
    assert_eq!(read(&rle(&frame)).unwrap(), frame);
}

#[test]
fn threads_read_and_write_what_one_does_and_meet_the_same_fault() {
    use crate::automata::engine::tests::soup;
    use crate::text::batches::Threads;

    let library = Library::default();
    let [one, three] = [1, 3].map(|count| Threads(count.try_into().ok()));
    let read_on = |threads, text: &[u8]| {
        let mut reader =
            FrameReader::new(input(text), Glyphs::default(), Rules::new(&library, None))?;
        reader.threads = threads;
        Ok::<_, Fault>(reader.last()?.cells.listed()?.into_owned())
    };
    let (mut random, mut faults) = (crate::random::Random::new(1), 0);
    for (seed, rule) in (0..60).zip(ANY_STATES.iter().cycle()) {
        let world = Topology::parse(if seed % 2 == 0 { "T70,40" } else { "T0,0" }).unwrap();
        let frame = soup(library.rule(rule).unwrap(), world, Rect::at_origin(70, 40), 30.0, seed);
        let [mut text, shared] = [one, three].map(|threads| {
            let (mut writer, mut text) = (RleWriter::default(), Vec::new());
            writer.runs.threads = threads;
            writer.write(&frame, collect(&mut text)).map(|()| text).unwrap()
        });
        assert_eq!(text, shared);
        for slip in *b"b$9z\n#p!" {
            let [alone, shared] = [one, three]
                .map(|threads| read_on(threads, &text).map_err(|fault| fault.to_string()));
            assert_eq!(alone, shared);
            faults += u32::from(alone.is_err());
            let at = text.len() - 1 - random.below(text.len() as u64 / 2) as usize;
            text.insert(at, slip);
        }
    }
    assert!(faults > 50 && super::parallel_runs::PARTS_MOVED.get() > 100);
}
