//! The `symmetries:` of a rule table, by which one line also stands for its neighbours turned,
//! mirrored or permuted.

use crate::text::{Fault, excerpt, fault};

#[derive(Clone, Copy)]
pub enum Symmetry {
    /// This many evenly spaced turns, and perhaps the mirror image of each.
    Turns { count: usize, is_mirrored: bool },
    /// Every order of the neighbours.
    Permute,
}

impl Symmetry {
    /// Reads a symmetry's name, for cells that have this many `neighbours`.
    pub fn parse(name: &str, neighbours: usize) -> Result<Self, Fault> {
        let lower = name.to_ascii_lowercase();
        let (turns, is_mirrored) = match lower.trim_end_matches("_horizontal") {
            "none" => ("rotate1", false),
            "permute" => return Ok(Self::Permute),
            // West and east are the whole ring, so their mirror image is half a turn.
            "reflect" if neighbours == 2 => ("rotate2", false),
            "reflect" => ("rotate1", true),
            other => other.strip_suffix("reflect").map_or((other, false), |turns| (turns, true)),
        };
        match turns.strip_prefix("rotate").and_then(|count| count.parse().ok()) {
            Some(count) if neighbours.is_multiple_of(count) => {
                Ok(Self::Turns { count, is_mirrored })
            }
            _ => Err(fault!("{} is not a symmetry of {neighbours} neighbours", excerpt(name))),
        }
    }

    /// The different images of `ring`, which runs clockwise from the north.
    pub fn images<T: Copy + Ord>(self, ring: &[T]) -> Vec<Vec<T>> {
        let Self::Turns { count, is_mirrored } = self else { return permutations(ring) };
        let mut images = Vec::new();
        for turn in (0..ring.len()).step_by(ring.len() / count) {
            let mut image = ring.to_vec();
            image.rotate_left(turn);
            images.push(image.clone());
            if is_mirrored {
                image[1..].reverse();
                images.push(image);
            }
        }
        images.sort();
        images.dedup();
        images
    }
}

fn permutations<T: Copy + Ord>(items: &[T]) -> Vec<Vec<T>> {
    let mut items = items.to_vec();
    items.sort();
    let mut all = vec![items.clone()];
    // Each round makes the next larger arrangement, so equal items cause no repeats.
    while let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) {
        items[pivot + 1..].reverse();
        let larger = pivot + 1 + items[pivot + 1..].partition_point(|item| *item <= items[pivot]);
        items.swap(pivot, larger);
        all.push(items.clone());
    }
    all
}
