//! The field beside the model that steps cell by cell.

use proptest::prelude::*;
use proptest::sample::select;

use super::{CENTRE, Field, ROOM, ROUND};
use crate::automata::engine::model;
use crate::automata::frame::Frame;
use crate::automata::rule::{Library, Rule};
use crate::automata::world::{Cells, Rect, Topology};
use crate::simd;
use crate::testing::seeded;

fn soup(rule: &Rule, (left, top): (i64, i64), seed: u64) -> Cells {
    let area = Rect { left, top, width: 30, height: 12 };
    Frame::soup(rule.clone(), Topology::INFINITE, area, 40.0, seed)
        .unwrap()
        .cells
        .into_listed()
        .unwrap()
}

fn step(rule: &Rule, cells: Cells) -> Cells {
    model::step(&cells, rule.as_local(), Topology::INFINITE)
}

proptest! {
    #![proptest_config(seeded(24))]
    /// The soups lie across stacks, words and the end of a section, and are changed on the way.
    #[test]
    fn cells_and_envelopes_follow_the_model(
        rule in select(vec!["Life", "Life", "HighLife", "B2/S", "B3/S2-i34q", "B2n3/S23-q"]),
        corner in (700..800i64, 490..520i64),
        seed: u64,
    ) {
        let rule = Library::default().rule(rule).unwrap();
        let mut fields = Vec::from_iter(simd::levels().map(|level| Field::new(rule.as_local(), level)));
        for field in &mut fields {
            field.toggle(&soup(&rule, corner, !seed));
            field.run(3);
            field.clear();
        }
        let mut cells = Cells::default();
        for round in 0..10 {
            let change = if round % 6 == 0 { soup(&rule, corner, seed ^ round) } else { Cells::default() };
            cells = cells.painted(&change, 1).painted(&cells.intersection(&change), 0);
            let mut phases = Vec::new();
            for _ in 0..ROUND {
                phases.push(cells.clone());
                cells = step(&rule, cells);
            }
            let envelope = Cells::union(phases);
            for field in &mut fields {
                field.toggle(&change);
                field.trace();
                field.run(1);
                prop_assert!(field.take_envelope() == envelope && field.cells() == cells, "round {round}");
            }
        }
    }
}

#[test]
fn a_blinker_sleeps_and_a_glider_stops_at_the_edge() {
    let mut field = Field::new(Rule::life().as_local(), simd::levels().last().unwrap());
    let at_centre = |points: &[(i64, i64)]| {
        Cells::from_points(points.iter().copied()).translated(CENTRE.0, CENTRE.1)
    };
    field.toggle(&at_centre(&[(0, 0), (1, 0), (2, 0)]));
    let report = field.run(9);
    assert!(report.is_asleep && report.rounds == 1);
    for (dx, dy) in [(1, 1), (-1, 1), (1, -1), (-1, -1)] {
        let glider =
            at_centre(&[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| (dx * x, dy * y)));
        field.clear();
        field.toggle(&glider);
        let report = field.run(9999);
        assert!(report.is_at_fence && !ROOM.contains(field.cells().bounds()));
        assert_eq!(field.cells(), glider.translated(dx * report.rounds, dy * report.rounds));
    }
}
