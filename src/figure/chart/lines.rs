//! Turns the points of a curve into the few lines that show it.

use crate::figure::drawing::{Area, Point};

/// The part of the segment from `a` to `b` that is in `area`.
pub fn clip(a: Point, b: Point, area: Area) -> Option<(Point, Point)> {
    let (mut enter, mut leave) = (0f64, 1f64);
    for (from, to, low, high) in
        [(a.0, b.0, area.left, area.right), (a.1, b.1, area.top, area.bottom)]
    {
        if from.is_nan() || to.is_nan() || from.max(to) < low || from.min(to) > high {
            return None;
        }
        if from != to {
            let (at_low, at_high) = ((low - from) / (to - from), (high - from) / (to - from));
            (enter, leave) = (enter.max(at_low.min(at_high)), leave.min(at_low.max(at_high)));
        }
    }
    let along = |share: f64| (a.0 + share * (b.0 - a.0), a.1 + share * (b.1 - a.1));
    (enter <= leave).then(|| (along(enter), if leave == 1.0 { b } else { along(leave) }))
}

/// The lines through `points` within `area`, which stray from them by about `tolerance` at most.
/// A point with gaps on both sides is a line of no length.
pub fn visible(points: impl Iterator<Item = Point>, area: Area, tolerance: f64) -> Vec<Vec<Point>> {
    let (mut lines, mut previous) = (Vec::<Vec<Point>>::new(), (f64::NAN, f64::NAN));
    for point in points {
        let from = std::mem::replace(&mut previous, point);
        let from = if from.0.is_nan() || from.1.is_nan() {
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

/// Of the points that follow each other in one narrow column: the first, the highest, the lowest and
/// the last. So no spike is lost, however long the series.
fn extremes(line: &[Point], column_width: f64) -> Vec<Point> {
    let column = |point: &Point| (point.0 / column_width) as i64;
    let mut kept = Vec::new();
    for run in line.chunk_by(|a, b| column(a) == column(b)) {
        let by_height = |&a: &usize, &b: &usize| run[a].1.total_cmp(&run[b].1);
        let [top, bottom] = [(0..run.len()).min_by(by_height), (0..run.len()).max_by(by_height)]
            .map(Option::unwrap_or_default);
        let mut chosen = vec![0, top.min(bottom), top.max(bottom), run.len() - 1];
        chosen.dedup();
        kept.extend(chosen.into_iter().map(|at| run[at]));
    }
    kept
}

/// Douglas and Peucker's method: a stretch is one segment, or is split at its furthest point.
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

/// From a point to the segment from `a` to `b`.
pub fn squared_distance(point: Point, a: Point, b: Point) -> f64 {
    let ((dx, dy), (x, y)) = ((b.0 - a.0, b.1 - a.1), (point.0 - a.0, point.1 - a.1));
    let share =
        if a == b { 0.0 } else { ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0) };
    (x - share * dx) * (x - share * dx) + (y - share * dy) * (y - share * dy)
}
