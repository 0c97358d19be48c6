use kurbo::{BezPath, PathEl, Point, Rect};
use proptest::collection::vec;
use proptest::prelude::*;

use super::axis::{Axis, Plane};
use super::lines::{clip, squared_distance, visible};
use super::style::{self, PAPER};
use super::*;
use crate::figure::drawing::Item;
use crate::figure::{Screen, font};
use crate::testing::seeded;

fn span(low: f64, high: f64) -> Span {
    Span { label: String::new(), low, high, is_whole: false, is_log: false }
}

fn labels(span: &Span) -> String {
    Axis::new(span, |ticks| ticks.len() <= 6)
        .ticks
        .into_iter()
        .map(|tick| tick.1)
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn ticks_are_round() {
    assert_eq!(labels(&span(0.0, 76.7)), "0 20 40 60 80");
    assert_eq!(labels(&span(-0.1, 0.3)), "−0.1 0.0 0.1 0.2 0.3");
    assert_eq!(labels(&span(0.0, 2.4e9)), "0 5×10⁸ 1×10⁹ 1.5×10⁹ 2×10⁹ 2.5×10⁹");
    assert_eq!(labels(&Span { is_whole: true, ..span(0.0, 2.0) }), "0 1 2");
    assert_eq!(labels(&span(0.0, 0.0)), "0.0 0.2 0.4 0.6 0.8 1.0");
}

#[test]
fn a_logarithmic_axis_has_powers_of_ten() {
    let log = |low, high| Span { is_log: true, ..span(low, high) };
    assert_eq!(labels(&log(0.05, 300.0)), "0.01 0.1 1 10 100 1000");
    assert_eq!(labels(&log(10.0, 10.0)), "10 100");
    assert_eq!(labels(&log(3e-3, 2e5)), "10⁻⁴ 10⁻² 10⁰ 10² 10⁴ 10⁶");
    let axis = Axis::new(&log(1.0, 1e4), |_| true);
    let plane =
        Plane { x: axis.clone(), y: axis, area: Rect::from_origin_size((0.0, 0.0), (4.0, 4.0)) };
    assert_eq!(plane.place((10.0, 1000.0)), Point::new(1.0, 1.0));
}

#[test]
fn a_gap_splits_a_line_and_a_lone_point_stays() {
    let points = [
        (1.0, 1.0),
        (2.0, 1.0),
        (3.0, f64::NAN),
        (4.0, 1.0),
        (5.0, f64::NAN),
        (6.0, 1.0),
        (6.0, 19.0),
    ];
    let lines = visible(
        points.into_iter().map(Point::from),
        Rect::from_origin_size((0.0, 0.0), (10.0, 10.0)),
        0.1,
    );
    assert_eq!(
        lines,
        [[(1.0, 1.0), (2.0, 1.0)], [(4.0, 1.0), (4.0, 1.0)], [(6.0, 1.0), (6.0, 10.0)]]
            .map(|ends| ends.map(Point::from))
    );
}

fn chart(curves: Vec<Vec<Values>>, name: &str) -> Chart {
    let all = || curves.iter().flatten();
    let (x, y) = (Span::of("x", all().map(|&(x, _)| x)), Span::of("y", all().map(|&(_, y)| y)));
    let series = Series::all(vec![name.to_owned(); curves.len()]);
    let curves = curves
        .into_iter()
        .enumerate()
        .map(|(series, points)| Curve { series, points, times: Vec::new() })
        .collect();
    let panels = vec![Panel { title: String::new(), x, y, curves, guides: vec![Guide::AtY(0.0)] }];
    Chart {
        title: name.to_owned(),
        series,
        panels,
        arrangement: Arrangement::Grid,
        has_markers: true,
        has_one_scale: false,
    }
}

proptest! {
    #![proptest_config(seeded(200))]
    #[test]
    fn an_axis_holds_its_span(a in -1e3..1e3f64, width in 0.0..1e3, exponent in -30..120, narrowing in 0..18) {
        let (low, high) = (a * 10f64.powi(exponent), (a + width / 10f64.powi(narrowing)) * 10f64.powi(exponent));
        let axis = Axis::new(&span(low, high), |ticks| ticks.len() <= 6);
        let slack = (axis.high - axis.low) * 1e-3;
        prop_assert!(axis.low <= low + slack && high <= axis.high + slack && (2..=6).contains(&axis.ticks.len()));
        prop_assert!(axis.ticks.windows(2).all(|pair| pair[0].0 < pair[1].0 && pair[0].1 != pair[1].1));
    }

    #[test]
    fn one_scale_makes_a_square_of_a_square(x in -9.0..9.0f64, y in -9.0..9.0f64, left in -1.0..0.0) {
        let [x, y] = [x, y].map(|exponent| 10f64.powf(exponent));
        let chart = Chart { has_one_scale: true, ..chart(vec![vec![(left * x, 0.0), (x, y)]], "a") };
        let page = chart.page();
        let [origin, corner] = [0.0, x.max(y)].map(|side| page.planes[0].place((side, side)));
        prop_assert!(((corner.x - origin.x) / (origin.y - corner.y) - 1.0).abs() < 1e-9);
        let Rect { x0: left, x1: right, y1: bottom, .. } = page.planes[0].area;
        prop_assert!(left > 0.0 && right < page.drawing.width && bottom < page.drawing.height);
        prop_assert!(chart.text(Screen::PLAIN).lines().all(|line| line.chars().count() < 80));
    }

    #[test]
    fn a_thinned_line_passes_every_point(heights in vec(0.0..100.0, 2..400), pitch in 0.001..0.3) {
        let points: Vec<Point> = (0..).map(|at| f64::from(at) * pitch).zip(heights).map(Point::from).collect();
        let lines = visible(points.iter().copied(), Rect::from_origin_size((0.0, 0.0), (200.0, 100.0)), 0.15);
        prop_assert!(lines.len() == 1 && lines[0].len() as f64 <= 4.0 * (points.len() as f64 * pitch / 0.15 + 2.0));
        for point in points {
            prop_assert!(lines[0].windows(2).any(|ends| squared_distance(point, ends[0], ends[1]) <= 0.3 * 0.3));
        }
    }

    #[test]
    fn the_legend_covers_no_curve_and_no_text_leaves_the_page(
        curves in vec(vec((-50.0..50.0, -50.0..50.0), 1..4), 1..6), name in "[Wi ]{1,12}|[Wi ]{90}",
    ) {
        let chart = chart(curves, &name);
        let drawing = chart.page().drawing;
        let corners = |path: &BezPath| Vec::from_iter(path.elements().iter().filter_map(PathEl::end_point));
        let mut lines = Vec::new();
        for item in &drawing.items {
            match item {
                Item::Stroke(path, pen) if pen.width == style::LINE_WIDTH => lines.push(corners(path)),
                Item::Fill(path, PAPER) => {
                    let [first, _, opposite, _] = corners(path)[..] else { panic!() };
                    let spot = Rect::from_points(first, opposite);
                    prop_assert!(lines.iter().flat_map(|line| line.windows(2)).all(|ends| clip(ends[0], ends[1], spot).is_none()));
                }
                Item::Text(text) if !text.is_upright => {
                    let left = text.anchor.x - text.lead();
                    prop_assert!(left >= 0.0 && left + font::width(&text.content, text.size) <= drawing.width);
                    prop_assert!(text.anchor.y < drawing.height);
                }
                _ => {}
            }
        }
        let text = chart.text(Screen::PLAIN);
        prop_assert!(name.len() > 70 || text.lines().all(|line| line.chars().count() < 80), "{text}");
    }
}
