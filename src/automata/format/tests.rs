//! What is written reads back, and what is cut short is noticed.

use proptest::prelude::*;
use proptest::sample::select;

use super::grid_writer::{GridWriter, Style};
use super::{FrameReader, Rules, lif, macrocell_writer, rle_writer};
use crate::automata::{Edge, Frame, Glyphs, Library, Rect, World};
use crate::testing::{input, seeded};
use crate::text::Fault;

fn frames(rules: &'static [&'static str]) -> impl Strategy<Value = Frame> {
    let topologies = select(vec!["P0,0", "P70,5", "T129,4", "T0,6", "P64,0", "T1,1"]);
    let worlds = prop_oneof![
        topologies.prop_map(|text| World::from_topology(text).unwrap()),
        Just(World::of_grid(Edge::Border, 67, 7).unwrap()),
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

fn grid(frame: &Frame, glyphs: Glyphs) -> Vec<u8> {
    let mut text = Vec::new();
    let sink = |piece: &[u8]| {
        text.extend_from_slice(piece);
        Ok(())
    };
    GridWriter::new(Style { glyphs, ..Style::default() }).write(frame, sink).unwrap();
    text
}

type Writer = fn(&Frame, &mut Vec<u8>) -> anyhow::Result<()>;

fn written(frame: &Frame, write: Writer) -> Vec<u8> {
    let mut text = Vec::new();
    write(frame, &mut text).unwrap();
    text
}

fn rle(frame: &Frame) -> Vec<u8> {
    written(frame, rle_writer::write)
}

fn read(text: &[u8]) -> Result<Frame, Fault> {
    let library = Library::default();
    let frame =
        FrameReader::new(input(text), Glyphs::default(), Rules::new(&library, None))?.last()?;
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
        prop_assert_eq!(&read(&written(&frame, lif::write)).unwrap(), &frame);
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
        for text in [written(&frame, macrocell_writer::write), written(&frame, lif::write)] {
            let text = String::from_utf8(text).unwrap();
            let lines: Vec<_> = text.split_inclusive('\n').collect();
            let first = 1 + lines.iter().position(|line| line.contains("lines=")).unwrap();
            let kept = first + ((lines.len() - first) as f64 * share) as usize;
            prop_assert!(read(lines[..kept].concat().as_bytes()).is_err());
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
