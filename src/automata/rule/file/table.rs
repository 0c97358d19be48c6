//! `@TABLE`: lines that list a cell, its neighbours and what it becomes.
//!
//! ```text
//! var a={2,3}
//! var b={0,1}
//! a,0,b,1,0,a     # centre, north, east, south, west, outcome
//! ```
//!
//! A variable that a line uses once, as `b`, allows any of its states. One that it uses more often,
//! as `a`, is *bound*: it has the same state throughout. So a line stands for a row for each choice
//! of its bound variables and each image under the symmetry. The first row that matches decides,
//! and a cell that matches none stays as it is.

use std::collections::HashMap;

use super::matcher::Matcher;
use super::symmetry::Symmetry;
use super::{Lines, state_count};
use crate::automata::rule::{Local, Ring, State};
use crate::text::{Fault, Input, excerpt, fault};

/// Each neighbourhood, and the positions in the ring that its lines list.
const NEIGHBOURHOODS: [(&str, &[usize]); 4] = [
    ("Moore", &[0, 1, 2, 3, 4, 5, 6, 7]),
    ("vonNeumann", &[0, 2, 4, 6]),
    ("hexagonal", &[0, 2, 3, 4, 6, 7]),
    ("oneDimensional", &[6, 2]),
];

const MOST_ROWS: usize = 1 << 20;
/// The most rows times states, which is what a table takes in memory and in time to load.
const MOST_ENTRIES: usize = 1 << 26;

/// One entry of a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    /// Any state of the list with this number.
    Any(usize),
    /// The state of the bound variable with this number in its line.
    Bound(usize),
}

/// One line of a table.
struct Transition {
    /// For each bound variable, the number of its list of states.
    bound: Vec<usize>,
    centre: Term,
    /// The neighbours, in each of their images under the symmetry.
    rings: Vec<Vec<Term>>,
    outcome: Term,
}

#[derive(Default)]
struct Table {
    state_count: usize,
    /// The positions in the ring that a line lists, in order.
    positions: &'static [usize],
    /// The last symmetry that is named, which holds for the whole table.
    symmetry: Option<String>,
    /// Each distinct list of states. A list's index is its number.
    lists: Vec<Vec<State>>,
    list_numbers: HashMap<Vec<State>, usize>,
    /// The number of each variable's list.
    variables: HashMap<String, usize>,
    transitions: Vec<Transition>,
    row_count: usize,
}

pub fn read(start: u64, lines: &Lines, input: &mut Input) -> Result<Local, Fault> {
    let symmetries = lines.iter().filter_map(|(number, text)| {
        let (key, value) = text.split_once(':')?;
        key.trim().eq_ignore_ascii_case("symmetries").then(|| (*number, value.trim()))
    });
    let last = symmetries.clone().next_back();
    if let Some((line, last)) =
        last.filter(|&(_, last)| symmetries.clone().any(|(_, name)| name != last))
    {
        input.note(Fault::at(
            line,
            format!("as in Golly, {} holds for the rows above it too", excerpt(last)),
        ));
    }
    let mut table = Table { symmetry: last.map(|(_, name)| name.to_owned()), ..Table::default() };
    for (number, text) in lines {
        table.read_line(text).map_err(|cause| Fault::at(*number, cause))?;
    }
    table.symmetry().map_err(|cause| Fault::at(start, cause))?;
    let (matcher, positions) = (table.expand(), table.positions);
    let next = move |centre, ring: Ring| {
        let neighbours = positions.iter().map(|&position| ring[position]);
        matcher.outcome([centre].into_iter().chain(neighbours)).unwrap_or(centre)
    };
    let neighbourhood = positions.iter().map(|position| 1 << position).sum();
    Ok(Local::new(table.state_count, neighbourhood, next))
}

impl Table {
    fn read_line(&mut self, text: &str) -> Result<(), Fault> {
        if let Some((key, value)) = text.split_once(':') {
            return self.set(key.trim(), value.trim());
        }
        let symmetry = self.symmetry()?;
        let Some((left, list)) = text.split_once('=') else {
            return self.add_transition(text, symmetry);
        };
        match left.split_whitespace().collect::<Vec<_>>()[..] {
            [keyword, name] if keyword.eq_ignore_ascii_case("var") => {
                let list = self.list(list)?;
                self.variables.insert(name.to_owned(), list);
                Ok(())
            }
            _ => Err("expected a variable, such as var a={0,1}".into()),
        }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), Fault> {
        match &*key.to_ascii_lowercase() {
            "symmetries" => {}
            _ if !self.lists.is_empty() => {
                return Err(fault!(
                    "{} must come before the variables and transitions",
                    excerpt(key)
                ));
            }
            "n_states" => self.state_count = state_count(value)?,
            "neighborhood" | "neighbourhood" => {
                let known =
                    NEIGHBOURHOODS.iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
                self.positions = known.map(|&(_, positions)| positions).ok_or_else(|| {
                    let (value, names) =
                        (excerpt(value), NEIGHBOURHOODS.map(|(name, _)| name).join(", "));
                    format!("the neighborhood {value} is not supported; use {names}")
                })?;
            }
            _ => {
                return Err(fault!("{} is not n_states, neighborhood or symmetries", excerpt(key)));
            }
        }
        Ok(())
    }

    fn symmetry(&self) -> Result<Symmetry, Fault> {
        match &self.symmetry {
            Some(name) if self.state_count > 0 && !self.positions.is_empty() => {
                Symmetry::parse(name, self.positions.len())
            }
            _ => Err("a table must start with n_states:, neighborhood: and symmetries:".into()),
        }
    }

    /// The number of the list for a state, a variable, or several of them in braces.
    fn list(&mut self, text: &str) -> Result<usize, Fault> {
        let mut states = Vec::new();
        for word in text.split(['{', '}', ',', ' ', '\t']).filter(|word| !word.is_empty()) {
            let more = match (self.variables.get(word), word.parse::<State>()) {
                (Some(&list), _) => &self.lists[list][..],
                (_, Ok(state)) if usize::from(state) < self.state_count => &[state],
                _ => {
                    let (word, last) = (excerpt(word), self.state_count - 1);
                    return Err(fault!(
                        "{word} is neither a variable nor a state from 0 to {last}"
                    ));
                }
            };
            for state in more {
                if !states.contains(state) {
                    states.push(*state);
                }
            }
        }
        if states.is_empty() {
            return Err("a list of states is empty".into());
        }
        Ok(*self.list_numbers.entry(states).or_insert_with_key(|states| {
            self.lists.push(states.clone());
            self.lists.len() - 1
        }))
    }

    fn add_transition(&mut self, text: &str, symmetry: Symmetry) -> Result<(), Fault> {
        let mut words = split(text, self.state_count);
        // If the terms are separated by commas, any words after the outcome are a remark.
        if text.matches(',').count() == self.positions.len() + 1 && !text.contains('{') {
            words.truncate(self.positions.len() + 2);
        }
        let (found, wanted) = (words.len(), self.positions.len() + 2);
        if found != wanted {
            return Err(fault!("a transition has {wanted} states here, and this one has {found}"));
        }
        let is_bound = |word: &&str| {
            self.variables.contains_key(*word)
                && words.iter().filter(|other| *other == word).count() > 1
        };
        // Where two choices match the same cells, this order picks the one that Golly picks.
        let mut names: Vec<&str> = words.iter().copied().filter(is_bound).collect();
        names.sort();
        names.dedup();
        let bound: Vec<usize> = names.iter().map(|&name| self.variables[name]).collect();
        let term = |word: &&str| match names.iter().position(|name| name == word) {
            Some(number) => Ok(Term::Bound(number)),
            None => self.list(word).map(Term::Any),
        };
        let terms = words.iter().map(term).collect::<Result<Vec<_>, _>>()?;
        let (centre, outcome) = (terms[0], terms[wanted - 1]);
        if matches!(outcome, Term::Any(list) if self.lists[list].len() > 1) {
            let outcome = excerpt(words[wanted - 1]);
            return Err(fault!("the outcome {outcome} must be a state, or a variable of the line"));
        }
        let rings = symmetry.images(&terms[1..wanted - 1]);
        let lengths = bound.iter().map(|&list| self.lists[list].len());
        self.row_count =
            lengths.fold(rings.len(), usize::saturating_mul).saturating_add(self.row_count);
        let most = MOST_ROWS.min(MOST_ENTRIES / self.state_count);
        if self.row_count > most {
            return Err(fault!(
                "the table is too large: bound variables and symmetries make over {most} rows of it"
            ));
        }
        self.transitions.push(Transition { bound, centre, rings, outcome });
        Ok(())
    }

    /// Makes a row for each transition, choice of its bound variables, and image of its neighbours.
    fn expand(&self) -> Matcher {
        let mut matcher = Matcher::new(1 + self.positions.len(), self.state_count);
        for Transition { bound, centre, rings, outcome } in &self.transitions {
            for mut choice in 0..bound.iter().map(|&list| self.lists[list].len()).product() {
                let choose = |&list: &usize| {
                    let states = &self.lists[list];
                    let state = states[choice % states.len()];
                    choice /= states.len();
                    state
                };
                let chosen: Vec<State> = bound.iter().map(choose).collect();
                let states = |term: &Term| match *term {
                    Term::Any(list) => &self.lists[list][..],
                    Term::Bound(number) => &chosen[number..=number],
                };
                for ring in rings {
                    matcher.push([centre].into_iter().chain(ring).map(states), states(outcome)[0]);
                }
            }
        }
        matcher
    }
}

/// The terms of a transition. With at most ten states, digits need nothing between them.
fn split(text: &str, state_count: usize) -> Vec<&str> {
    if state_count <= 10 && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return (0..text.len()).map(|at| &text[at..=at]).collect();
    }
    let mut is_in_braces = false;
    let is_separator = |character: char| {
        is_in_braces = character == '{' || is_in_braces && character != '}';
        !is_in_braces && (matches!(character, ',' | ';') || character.is_whitespace())
    };
    text.split(is_separator).filter(|word| !word.is_empty()).collect()
}
