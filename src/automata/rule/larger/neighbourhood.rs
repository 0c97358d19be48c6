//! Reads the neighbourhood of a Larger than Life rule, which follows its `N`: a letter for a shape,
//! `@` and a bitmap, or `W` and a weight for each cell.

use std::sync::Arc;

use crate::text::{Fault, excerpt, fault, require};

pub struct Neighbourhood {
    pub reach: (i64, i64),
    pub weight: Arc<dyn Fn(i64, i64) -> i32 + Send + Sync>,
    pub is_triangular: bool,
    pub state_weights: Option<Vec<u8>>,
    pub centre: Centre,
}

/// How a live cell counts in its own survival.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Centre {
    /// It counts 1 if the rule has `M1`, and else 0, whatever its weight.
    Flag,
    /// It counts by its weight.
    Weight,
    /// It counts by its weight, and 1 more if the rule has `M1`.
    Both,
}

/// Given x, y and a range, says whether that offset belongs to the shape.
type Shape = fn(i64, i64, i64) -> bool;

const SHAPES: [(&str, Shape); 13] = [
    ("M", |_, _, _| true),
    ("N", |x, y, range| x.abs() + y.abs() <= range),
    ("C", |x, y, range| x * x + y * y <= range * range + range),
    ("2", |x, y, range| x * x + y * y <= range * range),
    ("B", |x, y, _| (x + y) % 2 != 0),
    ("D", |x, y, _| (x + y) % 2 == 0),
    ("+", |x, y, _| x == 0 || y == 0),
    ("X", |x, y, _| x.abs() == y.abs()),
    ("*", |x, y, _| x == 0 || y == 0 || x.abs() == y.abs()),
    ("#", |x, y, _| x.abs() == 1 || y.abs() == 1),
    ("H", |x, y, range| (x - y).abs() <= range),
    ("A", |x, y, _| x == 0 || y == 0 || x == y),
    ("3", |x, y, _| x == 0 && y <= 0 || y == 0 && x <= 0 || x == y && x >= 0),
];

impl Neighbourhood {
    fn square(range: i64, weight: impl Fn(i64, i64) -> i32 + Send + Sync + 'static) -> Self {
        let (reach, weight) = ((range, range), Arc::new(weight));
        Self { reach, weight, is_triangular: false, state_weights: None, centre: Centre::Flag }
    }

    /// Reads the text after the `N`, which must be in upper case.
    pub fn parse(text: &str, range: i64) -> Result<Self, Fault> {
        let longest = match text {
            "G" => 50,
            "L" => 250,
            _ => 500,
        };
        require!((1..=longest).contains(&range), "its range must be 1 to {longest}");
        if let Some(&(_, has)) = SHAPES.iter().find(|shape| shape.0 == text) {
            return Ok(Self::square(range, move |x, y| has(x, y, range).into()));
        }
        // A last H only says that the cells are to be drawn as hexagons.
        let (digits, is_triangular) =
            (text.strip_suffix(['H', 'L']).unwrap_or(text), text.ends_with('L'));
        match digits.split_at_checked(1) {
            _ if text == "L" => {
                let has = move |x: i64, y: i64| x.abs() <= 2 * range - y.max(-1 - y);
                Ok(Self {
                    reach: (2 * range, range),
                    is_triangular,
                    ..Self::square(range, move |x, y| has(x, y).into())
                })
            }
            _ if text == "G" => {
                let weight =
                    move |x: i64, y: i64| ((range + 1 - x.abs()) * (range + 1 - y.abs())) as i32;
                Ok(Self { centre: Centre::Both, ..Self::square(range, weight) })
            }
            Some(("@", digits)) => Ok(Self { is_triangular, ..Self::custom(digits, range)? }),
            Some(("W", digits)) => Ok(Self { is_triangular, ..Self::weighted(digits, range)? }),
            _ => {
                let letters = SHAPES.map(|shape| shape.0).join(" ");
                Err(fault!("{} is no neighbourhood; use one of {letters} L G W @", excerpt(text)))
            }
        }
    }

    /// Reads hexadecimal digits that hold a bit for each cell but the centre, in reading order.
    fn custom(digits: &str, range: i64) -> Result<Self, Fault> {
        let (digits, count) = (hexadecimal(digits)?, (range * (range + 1)) as usize);
        require!(
            digits.len() == count,
            "a custom neighbourhood of this range has {count} digits, not {}",
            digits.len()
        );
        let mut bits = Vec::from_iter(
            digits.iter().flat_map(|digit| [3, 2, 1, 0].map(|at| i32::from(digit >> at & 1))),
        );
        bits.insert(2 * count, 0);
        Ok(Self::listed(bits, range))
    }

    /// Reads one or two hexadecimal digits for each cell, whose highest bit is the sign. A comma
    /// and a digit for each state may follow.
    fn weighted(text: &str, range: i64) -> Result<Self, Fault> {
        let (digits, states) = text.split_once(',').map_or((text, None), |(a, b)| (a, Some(b)));
        let (digits, count) = (hexadecimal(digits)?, (2 * range + 1).pow(2) as usize);
        require!(
            digits.len() == count || digits.len() == 2 * count,
            "the weights of this range take {count} or {} digits, not {}",
            2 * count,
            digits.len()
        );
        let weight = |digits: &[u8]| {
            let size = digits[1..]
                .iter()
                .fold(i32::from(digits[0] & 7), |size, &digit| 16 * size + i32::from(digit));
            if digits[0] < 8 { size } else { -size }
        };
        let weights = digits.chunks(digits.len() / count).map(weight).collect();
        Ok(Self {
            state_weights: states.map(hexadecimal).transpose()?,
            centre: Centre::Weight,
            ..Self::listed(weights, range)
        })
    }

    fn listed(weights: Vec<i32>, range: i64) -> Self {
        Self::square(range, move |x, y| {
            weights[((y + range) * (2 * range + 1) + x + range) as usize]
        })
    }
}

fn hexadecimal(text: &str) -> Result<Vec<u8>, Fault> {
    let digit = |character: char| {
        character
            .to_digit(16)
            .map(|value| value as u8)
            .ok_or_else(|| fault!("{} is no hexadecimal digit", excerpt(character.to_string())))
    };
    text.chars().map(digit).collect()
}
