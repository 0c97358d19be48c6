//! What is written reads back, and what is cut short is noticed.

use proptest::prelude::*;
use proptest::sample::select;

use super::grid_writer::{GridWriter, Style};
use super::{FrameReader, rle_writer};
use crate::automata::{Edge, Frame, Glyphs, Rect, Rule, World};
use crate::testing::{input, seeded};
use crate::text::Fault;

fn frames() -> impl Strategy<Value = Frame> {
    let topologies = select(vec!["P0,0", "P70,5", "T129,4", "T0,6", "P64,0", "T1,1"]);
    let worlds = prop_oneof![
        topologies.prop_map(|text| World::from_topology(text).unwrap()),
        Just(World::of_grid(Edge::Border, 67, 7).unwrap()),
    ];
    let percents = select(vec![0.0, 2.0, 50.0, 98.0, 100.0]);
    (worlds, percents, any::<u64>(), -90..1i64, 0..1000u128).prop_map(
        |(world, percent, seed, left, generation)| {
            let area = Rect { left, top: -2, width: 200, height: 8 }.intersection(world.habitat());
            Frame { generation, ..Frame::soup(Rule::LIFE, world, area, percent, seed).unwrap() }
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

fn rle(frame: &Frame) -> Vec<u8> {
    let mut text = Vec::new();
    rle_writer::write(frame, &mut text);
    text
}

fn read(text: &[u8]) -> Result<Frame, Fault> {
    let frame = FrameReader::new(input(text), Glyphs::default())?.last()?;
    Ok(Frame { flipped: None, glyphs: Glyphs::default(), ..frame })
}

proptest! {
    #![proptest_config(seeded(300))]
    #[test]
    fn both_formats_read_back(frame in frames(), pair in select(vec!["x.", "█ ", ".x", "10", "#=", "é·"])) {
        let glyphs = Glyphs { alive: pair.chars().next(), dead: pair.chars().last() };
        prop_assert_eq!(&read(&grid(&frame, glyphs)).unwrap(), &frame);
        prop_assert_eq!(&read(&rle(&frame)).unwrap(), &frame);
        prop_assert!(rle(&frame).split(|&byte| byte == b'\n').all(|line| line.len() <= 70));
    }

    #[test]
    fn a_cut_frame_is_an_error(frame in frames(), share in 0.0..1.0) {
        prop_assume!(frame.cells.population() > 0);
        for text in [grid(&frame, Glyphs::default()), rle(&frame)] {
            // One character, '#', is a whole grid.
            let length = 2 + ((text.len() - 3) as f64 * share) as usize;
            prop_assert!(read(&text[..length]).is_err(), "{}", String::from_utf8_lossy(&text[..length]));
        }
    }

    #[test]
    fn no_text_causes_a_panic(text in r"(! generation=1 |size=2x2|edge=border|#CXRLE |x=1,y=1|[xob.01 ,$!#\n]|99999999999){0,14}") {
        if let Ok(frame) = read(text.as_bytes()) {
            prop_assert_eq!(read(&rle(&frame)).unwrap().cells, frame.cells);
        }
    }
}
