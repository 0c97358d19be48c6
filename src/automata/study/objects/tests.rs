//! Tests the grouping, the separation and the apgcodes of objects.

use std::collections::BTreeSet;

use proptest::collection::btree_set;
use proptest::prelude::*;

use super::names::NAMES;
use super::{Isotropic, Orbits, Path, groups};
use crate::automata::study::testing::{decode, rule, settings};
use crate::automata::world::{Cells, Rect};
use crate::testing::seeded;

fn objects(code: &str) -> Vec<String> {
    let life = rule("Life");
    let mut orbits = Orbits::new(&life, settings());
    let cluster = orbits.cluster(&decode(code), 0, 50).unwrap().unwrap();
    let codes = orbits.objects(&cluster.orbit, &Isotropic::of(&life).unwrap()).unwrap();
    Vec::from_iter(codes.iter().map(ToString::to_string))
}

#[test]
fn each_named_object_has_its_code_in_any_phase_and_way_round() {
    let mut orbits = Orbits::new(&rule("Life"), settings());
    for (turns, (code, name)) in NAMES.into_iter().enumerate() {
        let mut run = orbits.run_alone(decode(code), 0).unwrap();
        let later = run.advance(turns as i64 % 7).unwrap().points();
        let turn = |point| (0..turns % 4).fold(point, |(x, y): (i64, i64), _| (-y, x));
        let cluster = orbits.cluster(&Cells::from_points(later.map(turn)), 0, 50).unwrap();
        assert_eq!(cluster.map(|cluster| cluster.orbit.apgcode()).as_deref(), Some(code), "{name}");
    }
    assert_eq!(BTreeSet::from(NAMES.map(|(code, _)| code)).len(), NAMES.len());
}

#[test]
fn long_gaps_and_large_objects_are_spelt_as_catagolue_does() {
    let mut orbits = Orbits::new(&rule("Life"), settings());
    let block = decode("xs4_33");
    for ((dx, dy), code) in [
        ((6, 0), "xs8_33z66"),
        ((30, 0), "xs8_33yo33"),
        ((41, 0), "xs8_33yz33"),
        ((300, 300), "ov_s8"),
    ] {
        let pair = Cells::union([block.clone(), block.translated(dx, dy)]);
        let found = orbits.cluster(&pair, 0, 1).unwrap().unwrap().orbit.apgcode();
        assert_eq!(found, code);
    }
}

/// Nivasch's triple and quad pseudo still lifes cannot be cut in two, but fall apart altogether.
#[test]
fn clusters_fall_into_as_many_objects_as_can_live_alone() {
    assert_eq!(objects("xs8_rr"), ["xs4_33"; 2]);
    assert_eq!(objects("xp2_s01110szw222"), ["xp2_7"; 4]);
    assert_eq!(objects("xs28_g88m952g8gz1218kid221").len(), 2);
    assert_eq!(objects("xs32_bd0mk2sgz1785d0mq").len(), 5);
    assert_eq!(objects("xs34_4aar0rq1e8gzx64260bd").len(), 4);
    for whole in [
        "xs10_32qr",
        "xs6_39c",
        "xp2_318c",
        "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        "xq4_6frc",
    ] {
        assert_eq!(objects(whole), [whole]);
    }
}

proptest! {
    #![proptest_config(seeded(200))]
    #[test]
    fn groups_are_what_a_flood_finds(points in btree_set((55..80i64, 0..14i64), 0..40), reach in 1..3i64) {
        let (cells, mut left, mut expected) = (Cells::from_points(points.clone()), points, BTreeSet::new());
        while let Some(first) = left.pop_first() {
            let mut group = vec![first];
            let is_near = |group: &[(i64, i64)], (x, y)| group.iter().any(|(own_x, own_y)| own_x.abs_diff(x).max(own_y.abs_diff(y)) as i64 <= 2 * reach);
            while let Some(&next) = left.iter().find(|&&point| is_near(&group, point)) {
                group.extend(left.take(&next));
            }
            expected.insert(BTreeSet::from_iter(group));
        }
        let found = groups(&cells, &cells, reach);
        prop_assert_eq!(BTreeSet::from_iter(found.iter().map(|group| BTreeSet::from_iter(group.points()))), expected);
    }

    #[test]
    fn boxes_that_meet_have_paths_that_cross(
        corners in [(-20..20i64, -20..20i64), (-20..20i64, -20..20i64)],
        directions in [(-1..2i64, -1..2i64), (-1..2i64, -1..2i64)],
    ) {
        let [a, b] = [0, 1].map(|at| Path { start: Rect::at_origin(3, 2).translated(corners[at].0, corners[at].1), direction: directions[at] });
        let at = |path: Path, time: i64| path.start.translated(time * path.direction.0, time * path.direction.1);
        let meet = |distance| (0..100).any(|s| (0..100).any(|t| !at(a, s).grown(distance).intersection(at(b, t)).is_empty()));
        prop_assert!(meet(2) <= a.crosses(b, 2) && a.crosses(b, 2) <= meet(3));
    }
}
