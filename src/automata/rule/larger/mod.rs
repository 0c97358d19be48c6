//! Larger than Life: births and survivals by the count of live cells within a range.
//!
//! Here is one rule in the three notations that are read. The first two can count the cell itself:
//!
//! ```text
//! R5,C0,M1,S34..58,B34..45,NM     LtL
//! 5,34,45,34,58                   Kellie Evans's
//! R5,C0,S33-57,B34-45             HROT, which takes lists
//! ```
//!
//! R is the range, C the number of states, M whether the middle cell counts, S and B the counts for
//! survival and birth, and N the neighbourhood.

mod neighbourhood;

use std::sync::LazyLock;

use regex::bytes::Regex;

use self::neighbourhood::{Centre, Neighbourhood};
use super::binary::Phase;
use super::notation::pattern;
use super::ranged::{Counts, Ranged, Thresholds};
use super::{Definition, Dynamics};
use crate::text::{Fault, excerpt, fault, require};

static LTL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^R(\d+),C(\d+),M([01]),S(\d+\.\.\d+),B(\d+\.\.\d+),N(.+)$"));
static EVANS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(\d+),(\d+),(\d+),(\d+),(\d+)$"));
static HROT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^R(\d+),C(\d+),S([\d,-]*),B([\d,-]*?)(?:,N(.+))?$"));

/// The parts of a rule, as they are written.
struct Parts<'a> {
    range: &'a str,
    states: &'a str,
    /// The digit after `M`. None in HROT, which has no such part.
    middle: Option<&'a str>,
    survival: &'a str,
    birth: &'a str,
    neighbourhood: &'a str,
}

pub fn parse(name: &str) -> Result<Option<Definition>, Fault> {
    let start = name.strip_prefix(['R', 'r']).unwrap_or(name);
    let is_range = |text: &str| text.trim().parse::<u64>().is_ok();
    if !start.split_once(',').is_some_and(|(range, _)| is_range(range)) {
        return Ok(None);
    }
    let mut text = name.to_ascii_uppercase().replace(' ', "");
    if let Some([range, b_least, b_most, s_least, s_most]) = groups(&EVANS, &text) {
        text = format!("R{range},C0,M1,S{s_least}..{s_most},B{b_least}..{b_most},NM");
    }
    let parts = if let Some([range, states, middle, survival, birth, neighbourhood]) =
        groups(&LTL, &text)
    {
        Ok(Parts { range, states, middle: Some(middle), survival, birth, neighbourhood })
    } else if let Some([range, states, survival, birth, neighbourhood]) = groups(&HROT, &text) {
        let neighbourhood = if neighbourhood.is_empty() { "M" } else { neighbourhood };
        Ok(Parts { range, states, middle: None, survival, birth, neighbourhood })
    } else {
        Err("write Larger than Life as R5,C0,M1,S34..58,B34..45,NM or R5,C0,S33-57,B34-45".into())
    };
    parts.and_then(define).map(Some).map_err(|cause| fault!("the rule {}: {cause}", excerpt(name)))
}

fn groups<'a, const N: usize>(pattern: &Regex, text: &'a str) -> Option<[&'a str; N]> {
    let groups = pattern.captures(text.as_bytes())?;
    Some(std::array::from_fn(|at| groups.get(at + 1).map_or("", |group| &text[group.range()])))
}

fn define(parts: Parts) -> Result<Definition, Fault> {
    let range = parts.range.parse().unwrap_or(i64::MAX);
    let states: usize = parts
        .states
        .parse()
        .ok()
        .filter(|&count| count <= 256)
        .ok_or("it can have at most 256 states")?;
    let state_count = states.max(2);
    let Neighbourhood { reach, weight, is_triangular, state_weights, centre } =
        Neighbourhood::parse(parts.neighbourhood, range)?;
    let state_weights = state_weights.unwrap_or_else(|| Ranged::counting_live(state_count));
    require!(
        state_weights.len() == state_count,
        "it has {state_count} states, and weights for {}",
        state_weights.len()
    );
    let mut rule = Ranged { reach, weight, is_triangular, state_weights, phases: Vec::new() };

    let (own_weight, middle) =
        (i64::from((rule.weight)(0, 0)), i64::from(parts.middle == Some("1")));
    // `Ranged` counts the centre by its weight, which may differ from how the rule is written. The
    // counts for survival are moved by the difference.
    let surplus = match centre {
        Centre::Flag => own_weight - middle,
        Centre::Weight => 0,
        Centre::Both => -middle,
    };
    let most = rule.extremes().1;
    let written_most = most + middle - if centre == Centre::Flag { own_weight } else { 0 };
    let (birth, survival) =
        (counts(parts.birth, written_most)?, counts(parts.survival, written_most)?);
    let name = parts.spelling(range, states, [&survival, &birth]);
    let survival =
        Counts::new(survival.intervals().map(|(least, most)| least + surplus..=most + surplus));

    if birth.contains(0) {
        require!(state_count == 2, "B0 needs a rule of two states");
        require!(
            middle == 0 && centre == Centre::Flag,
            "B0 is not supported with M1 or with weights"
        );
    }
    let empty_count: i64 = rule
        .weights()
        .map(|(.., weight)| i64::from(weight) * i64::from(rule.state_weights[0]))
        .sum();
    require!(
        empty_count == 0 || !birth.contains(empty_count),
        "the weight of state 0 would make empty space come alive"
    );
    rule.phases = phases(Thresholds { birth, survival }, most);
    Ok(Definition::new(
        name,
        rule.local().map_or_else(|| Dynamics::Ranged(rule.clone()), Dynamics::Local),
    ))
}

/// The thresholds for each [`Phase`] of a rule that may have B0. `most` is the count when all cells
/// live.
fn phases(plain: Thresholds, most: i64) -> Vec<Thresholds> {
    if !plain.birth.contains(0) {
        return vec![plain];
    }
    let phase = |&Phase { inverts_input, inverts_output }| {
        // Inverting the cells swaps birth with survival, and counts from the other end.
        let counts = |own: &Counts, other: &Counts| {
            Counts::matching(most, |count| {
                let lives =
                    if inverts_input { other.contains(most - count) } else { own.contains(count) };
                lives != inverts_output
            })
        };
        Thresholds {
            birth: counts(&plain.birth, &plain.survival),
            survival: counts(&plain.survival, &plain.birth),
        }
    };
    Phase::all(true, plain.survival.contains(most)).iter().map(phase).collect()
}

/// Reads `3,5-7` or `5..7`.
fn counts(text: &str, most: i64) -> Result<Counts, Fault> {
    let interval = |item: &str| {
        let (first, last) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        match first.parse().ok().zip(last.parse().ok()) {
            Some((_, last)) if last > most => {
                Err(fault!("it counts to {last}, but no count is above {most}"))
            }
            Some((first, last)) if 0 <= first && first <= last => Ok(first..=last),
            _ => Err(fault!("{} is no count, nor a range of them from low to high", excerpt(item))),
        }
    };
    Ok(Counts::new(
        text.split(',')
            .filter(|item| !item.is_empty())
            .map(interval)
            .collect::<Result<Vec<_>, _>>()?,
    ))
}

impl Parts<'_> {
    /// The rule's name as Golly spells it. `lists` are the counts for survival and for birth.
    fn spelling(&self, range: i64, states: usize, lists: [&Counts; 2]) -> String {
        let interval = |(first, last)| match self.middle {
            Some(_) => format!("{first}..{last}"),
            None if first == last => format!("{first}"),
            None => format!("{first}-{last}"),
        };
        let [survival, birth] =
            lists.map(|counts| Vec::from_iter(counts.intervals().map(interval)).join(","));
        let (states, neighbourhood) = (if states > 2 { states } else { 0 }, self.neighbourhood);
        match self.middle {
            Some(middle) => {
                format!("R{range},C{states},M{middle},S{survival},B{birth},N{neighbourhood}")
            }
            None if neighbourhood == "M" => format!("R{range},C{states},S{survival},B{birth}"),
            None => format!("R{range},C{states},S{survival},B{birth},N{neighbourhood}"),
        }
    }
}
