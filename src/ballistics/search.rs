//! Two searches along one variable: bisection, and golden-section search. They find landing times,
//! best angles and aims for flights through air, which have no formula.

/// Finds by bisection where `holds` becomes true, between `outside`, where it is false, and
/// `inside`, where it is true.
pub fn boundary(
    mut outside: f64,
    mut inside: f64,
    tolerance: f64,
    mut holds: impl FnMut(f64) -> bool,
) -> f64 {
    loop {
        let middle = 0.5 * (outside + inside);
        let is_between = outside.min(inside) < middle && middle < outside.max(inside);
        if (inside - outside).abs() <= tolerance || !is_between {
            return middle;
        }
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
}

/// Finds by golden-section search where `score` is highest. The score must first rise and then
/// fall.
///
/// Each round tries one more point in the longer side of the best point so far, and cuts the
/// interval off at the worse of the two.
pub fn maximum<T: PartialOrd>(
    mut low: f64,
    mut high: f64,
    tolerance: f64,
    score: impl Fn(f64) -> T,
) -> f64 {
    const SHORT_PART: f64 = 0.381_966_011_250_105;
    let mut best = low + SHORT_PART * (high - low);
    let mut best_score = score(best);
    while high - low > tolerance {
        let far_end = if high - best > best - low { high } else { low };
        let mut other = best + SHORT_PART * (far_end - best);
        let other_score = score(other);
        if other_score > best_score {
            (best, other, best_score) = (other, best, other_score);
        }
        *(if other < best { &mut low } else { &mut high }) = other;
    }
    best
}
