//! Thins a curve out to the few points that show on the page, so that a million rows make a small
//! file. There are three stages:
//!
//! 1. `clip` cuts off what lies outside the panel.
//! 2. `extremes` keeps at most four points in each narrow column.
//! 3. `straightened` drops the points that lie nearly on a straight line.

use kurbo::{Point, Rect};

/// The part of the segment from `a` to `b` that is in `area`, by Liang and Barsky's method.
pub fn clip(a: Point, b: Point, area: Rect) -> Option<(Point, Point)> {
    let (mut enter, mut leave) = (0f64, 1f64);
    for (from, to, low, high) in [(a.x, b.x, area.x0, area.x1), (a.y, b.y, area.y0, area.y1)] {
        if from.is_nan() || to.is_nan() || from.max(to) < low || from.min(to) > high {
            return None;
        }
        if from != to {
            let (at_low, at_high) = ((low - from) / (to - from), (high - from) / (to - from));
            (enter, leave) = (enter.max(at_low.min(at_high)), leave.min(at_low.max(at_high)));
        }
    }
    (enter <= leave).then(|| (a.lerp(b, enter), if leave == 1.0 { b } else { a.lerp(b, leave) }))
}

/// The lines through `points` within `area`, which stray from them by about `tolerance` at most.
/// A point with gaps on both sides is a line of no length.
pub fn visible(points: impl Iterator<Item = Point>, area: Rect, tolerance: f64) -> Vec<Vec<Point>> {
    let (mut lines, mut previous) = (Vec::<Vec<Point>>::new(), Point::new(f64::NAN, f64::NAN));
    for point in points {
        let from = std::mem::replace(&mut previous, point);
        let from = if from.is_nan() {
            lines.push(Vec::new());
            point
        } else {
            from
        };
        match (clip(from, point, area), lines.last_mut()) {
            (Some((start, end)), Some(line)) if line.last() == Some(&start) => line.push(end),
            (Some((start, end)), _) => lines.push(vec![start, end]),
            (None, _) => drop(lines.pop_if(|line| line.is_empty())),
        }
    }
    lines.retain(|line| !line.is_empty());
    lines.iter().map(|line| straightened(&extremes(line, tolerance), tolerance)).collect()
}

/// Of the points that follow each other in one column, keeps the first, the highest, the lowest and
/// the last. So no spike is lost, however long the series.
fn extremes(line: &[Point], column_width: f64) -> Vec<Point> {
    let column = |point: &Point| (point.x / column_width) as i64;
    let mut kept = Vec::new();
    for run in line.chunk_by(|a, b| column(a) == column(b)) {
        let by_height = |&a: &usize, &b: &usize| run[a].y.total_cmp(&run[b].y);
        let [top, bottom] = [(0..run.len()).min_by(by_height), (0..run.len()).max_by(by_height)]
            .map(Option::unwrap_or_default);
        let mut chosen = vec![0, top.min(bottom), top.max(bottom), run.len() - 1];
        chosen.dedup();
        kept.extend(chosen.into_iter().map(|at| run[at]));
    }
    kept
}

/// Douglas and Peucker's method: a part of the line becomes one segment if no point strays from
/// that segment by more than `tolerance`. Otherwise it is split at the point that strays most.
fn straightened(line: &[Point], tolerance: f64) -> Vec<Point> {
    let (mut kept, mut start, mut ends) = (vec![line[0]], 0, vec![line.len() - 1]);
    while let Some(&end) = ends.last() {
        let distances =
            (start + 1..end).map(|at| (squared_distance(line[at], line[start], line[end]), at));
        match distances.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((distance, at)) if distance > tolerance * tolerance => ends.push(at),
            _ => {
                kept.push(line[end]);
                start = end;
                ends.pop();
            }
        }
    }
    kept
}

/// The square of the distance from `point` to the segment from `a` to `b`.
pub fn squared_distance(point: Point, a: Point, b: Point) -> f64 {
    let (segment, offset) = (b - a, point - a);
    let share = if a == b { 0.0 } else { (offset.dot(segment) / segment.hypot2()).clamp(0.0, 1.0) };
    (offset - share * segment).hypot2()
}
