//! The automata of the kinds that need one. Those for a whole row or column rely on its digits
//! being different: three cells that each hold one of {2, 3, 5} then add up to 10.

use std::iter::repeat_n;

use super::Automaton;
use crate::sudoku::Size;
use crate::sudoku::digits::{Digit, Digits};

/// The inner digits lie strictly between the two ends.
pub fn between(length: usize, size: Size) -> Automaton {
    let mut patterns = Vec::new();
    for first in size.digits() {
        for last in size.digits().filter(|last| last.number().abs_diff(first.number()) > 1) {
            let inner = first.min(last).number() + 1..=first.max(last).number() - 1;
            let inner = vec![Digits::in_range(inner); length - 2];
            patterns.push([vec![Digits::only(first)], inner, vec![Digits::only(last)]].concat());
        }
    }
    Automaton::of_patterns(length, &patterns)
}

/// Four cells hold each of `digits`. A state is the list of digits that have yet to come.
pub fn quad(digits: &[Digit], size: Size) -> Automaton {
    let starts = Vec::from_iter((digits.len() <= 4).then(|| digits.to_vec()));
    Automaton::new(4, starts, |missing, position| {
        let without = |at| [&missing[..at], &missing[at + 1..]].concat();
        let finds = (0..missing.len()).map(|at| (Digits::only(missing[at]), without(at)));
        let can_wait = missing.len() < 4 - position;
        finds.chain(can_wait.then(|| (size.all_digits(), missing.clone()))).collect()
    })
}

/// The digits between the lowest and the highest add up to `total`.
pub fn sandwich(total: u32, size: Size) -> Automaton {
    let side = size.side();
    let crust = Digits::only(Digit::from_index(0)) | Digits::only(Digit::from_index(side - 1));
    let (others, mut patterns) = (size.all_digits() - crust, Vec::new());
    for length in 0..=side - 2 {
        for filling in others.combinations(length, total) {
            for before in 0..=side - 2 - length {
                let mut pattern = vec![others - filling; side];
                pattern[before..before + length + 2].fill(crust);
                pattern[before + 1..][..length].fill(filling);
                patterns.push(pattern);
            }
        }
    }
    Automaton::of_patterns(side, &patterns)
}

/// If the first digit is X, the first X digits add up to `total`.
pub fn x_sum(total: u32, size: Size) -> Automaton {
    let mut patterns = Vec::new();
    for first in size.digits().filter(|first| first.number() <= total) {
        let (count, others) = (first.index(), size.all_digits() - Digits::only(first));
        for summed in others.combinations(count, total - first.number()) {
            let rest = repeat_n(summed, count).chain(std::iter::repeat(others - summed));
            let pattern = [Digits::only(first)].into_iter().chain(rest);
            patterns.push(pattern.take(size.side()).collect());
        }
    }
    Automaton::of_patterns(size.side(), &patterns)
}

/// `count` digits are greater than all before them. A state is the highest number so far, and how
/// many more must be seen.
pub fn skyscraper(count: u32, size: Size) -> Automaton {
    let side = size.side() as u32;
    Automaton::new(size.side(), vec![(0, count)], |&(highest, left): &(u32, u32), position| {
        let hidden = (Digits::in_range(1..=highest.saturating_sub(1)), (highest, left));
        let higher = (highest + 1..=side).filter(|_| left > 0);
        let seen = higher.map(|number| (Digits::in_range(number..=number), (number, left - 1)));
        // Among so many different digits the highest is at least their count, and the last one to
        // be seen is the highest of all.
        let can_finish = |&(_, (highest, left)): &(Digits, (u32, u32))| {
            highest > position as u32 && left <= side - highest && (left == 0) == (highest == side)
        };
        seen.chain([hidden]).filter(can_finish).collect()
    })
}
