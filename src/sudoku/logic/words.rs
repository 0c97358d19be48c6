//! Puts steps into words: a sentence for a hint or a caption, or a row of the table that
//! `sudoku explain` prints.

use super::rating::Rating;
use super::step::{Evidence, Mark, Pattern, Premise, Sequel, Set, Source, Step};
use crate::bits::ones;
use crate::sudoku::constraint::implied::Implied;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::layout::House;
use crate::sudoku::size::Cell;
use crate::sudoku::{Layout, Symbols};
use crate::text::table::{self, Column, Kind};

const MOST_COMBINATIONS_LISTED: usize = 6;

/// The columns of the table of steps.
pub fn columns() -> Vec<Column> {
    let words = table::columns(Kind::Text, ["technique", "placed", "removed", "reason"]);
    let numbers = table::columns(Kind::Number, ["puzzle", "rating"]);
    [table::columns(Kind::Number, ["step"]), words, numbers].concat()
}

/// Names the cells and digits of one board.
pub struct Wording<'a> {
    pub layout: &'a Layout,
    pub symbols: &'a Symbols,
}

impl Wording<'_> {
    /// The fields of one row of the table, in the order of [`columns`].
    pub fn row(&self, step: &Step, number: usize, puzzle: u64) -> [String; 7] {
        let (placed, removed) =
            (self.marks(step.placed.as_slice(), "="), self.marks(&step.removed, "<>"));
        let (number, puzzle) = (number.to_string(), puzzle.to_string());
        let rating = self.rating(step).unwrap_or_else(|| "NA".to_owned());
        [number, step.technique.to_owned(), placed, removed, self.reason(step), puzzle, rating]
    }

    /// A step as one sentence, such as `naked single (2.3): r3c6 allows only 6 => r3c6=6`.
    pub fn sentence(&self, step: &Step) -> String {
        let result = self.marks(step.placed.as_slice(), "=") + &self.marks(&step.removed, "<>");
        let rating = self.rating(step).map(|rating| format!(" ({rating})")).unwrap_or_default();
        format!("{}{rating}: {} => {result}", step.technique, self.reason(step))
    }

    /// The sentence. A nested chain gets a line for each of its branches and each lemma.
    pub fn lines(&self, step: &Step) -> Vec<String> {
        let sentence = self.sentence(step);
        if !sentence.contains('[') {
            return vec![sentence];
        }
        let (mut lines, mut depth, mut may_go_on) = (vec![String::new()], 0, true);
        for word in sentence.split(' ') {
            if !may_go_on || word.starts_with('[') || word == "||" {
                lines.push("   ".repeat(depth + 1));
            }
            depth = depth + word.matches('[').count() - word.matches(']').count();
            may_go_on = !word.contains(']');
            lines.last_mut().into_iter().for_each(|line| line.extend([word, " "]));
        }
        lines.iter().map(|line| line.trim_end().to_owned()).collect()
    }

    /// The scale of ratings does not apply to a board with conditions, and lacks some techniques.
    fn rating(&self, step: &Step) -> Option<String> {
        (!self.layout.has_conditions() && step.rating != Rating::NONE)
            .then(|| step.rating.to_string())
    }

    pub fn reason(&self, step: &Step) -> String {
        self.evidence(&step.evidence, &[step.placed.as_slice(), &step.removed].concat())
    }

    /// Explains the evidence. `results` are the mark that the step places, or those that it removes.
    fn evidence(&self, evidence: &Evidence, results: &[Mark]) -> String {
        let (cell, digit) = results[0];
        let numbers = |lines: u64| spaced(ones(lines).map(|line| (line + 1).to_string()));
        let (one, all) = (|digit| self.symbols.name(digit), |digits| self.symbols.names(digits));
        let (name, at) =
            (|house| self.layout.house_name(house), |cells: &[Cell]| self.cells(cells));
        match *evidence {
            Evidence::OnlyDigit => format!("{} allows only {}", at(&[cell]), one(digit)),
            Evidence::OnlyPlace(house) => {
                format!("{} has no other place in {}", one(digit), name(house))
            }
            Evidence::Direct(ref first, house) => {
                let [first, then] = [&**first, &Evidence::OnlyPlace(house)]
                    .map(|part| self.evidence(part, results));
                format!("{first}; so {then}")
            }
            Evidence::Locked { house, digit, other } => {
                format!("in {}, {} can only go in {}", name(house), one(digit), name(other))
            }
            Evidence::NakedSet(Set { house, ref cells, digits }) => {
                format!("in {}, {} allow only {}", name(house), at(cells), all(digits))
            }
            Evidence::HiddenSet(Set { house, ref cells, digits }) => {
                format!("in {}, {} can only go in {}", name(house), all(digits), at(cells))
            }
            Evidence::Fish { digit, base, bases, covers } => {
                let bases = format!("{}s {}", base.name(), numbers(bases));
                let covers = format!("{}s {}", base.crossing().name(), numbers(covers));
                format!("in {bases}, {} can only go in {covers}", one(digit))
            }
            Evidence::FinnedFish { ref fish, ref fins } => {
                format!("{}, or in {}", self.evidence(fish, results), at(fins))
            }
            Evidence::HiddenRectangle { cells: cells @ [first, .., last], digits, confined } => {
                format!(
                    "there is one solution, and {} could swap {} if {} were {}: {} allows only those, \
                 and {} has no other places in the row and the column of {2}",
                    at(&cells),
                    all(digits),
                    at(&[last]),
                    one(digit),
                    at(&[first]),
                    one(confined)
                )
            }
            Evidence::SueDeCoq { ref core, sets: [ref first, ref second], digits } => {
                let [first, second] = [first, second].map(|set| {
                    format!("{} with {} in {}", at(&set.cells), all(set.digits), name(set.house))
                });
                format!(
                    "{}, {first}, and {second} can repeat no digit, so they hold all of {}",
                    at(core),
                    all(digits)
                )
            }
            Evidence::ChainOfSets { ref links, ref sets } => {
                let set = |set: &Set| {
                    format!("; {} lack only one of {}", at(&set.cells), all(set.digits))
                };
                format!(
                    "one end is true: {}{}",
                    self.chain(links),
                    String::from_iter(sets.iter().map(set))
                )
            }
            Evidence::Wing { pivot, choice, pincers: [a, b], shared } => {
                let holders =
                    if choice.contains(shared) { at(&[pivot, a, b]) } else { at(&[a, b]) };
                format!(
                    "whichever of {} is in {}, one of {holders} is {}",
                    all(choice),
                    at(&[pivot]),
                    one(shared)
                )
            }
            Evidence::AlmostLocked { ref set, pair, choice, links } => {
                self.almost_locked(set, pair, choice, links)
            }
            Evidence::Aligned { ref cells, ref witnesses } => format!(
                "every way to fill {} with such a mark leaves nothing for one of {}",
                at(cells),
                at(witnesses)
            ),
            Evidence::Deadly { ref pattern, ref escapes, ref sequel } => {
                self.deadly(pattern, escapes, sequel)
            }
            Evidence::Chain { ref links, is_loop: false } => {
                format!("one end is true: {}", self.chain(links))
            }
            Evidence::Chain { ref links, is_loop: true } => {
                format!("one side of each dash is true: {} - loop", self.chain(links))
            }
            Evidence::Forcing { premise, ref branches } => {
                let (cell, digit) = branches[0].start.mark;
                let end = match results {
                    [_] => self.marks(results, if branches[0].end.is_true { "=" } else { "<>" }),
                    _ => "one of the ends is true".to_owned(),
                };
                let premise = match premise {
                    Premise::Cell => format!("whatever is in {}", at(&[cell])),
                    Premise::House(house) => {
                        format!("wherever {} goes in {}", one(digit), name(house))
                    }
                    Premise::Either => {
                        format!("whether or not {}", self.marks(&[(cell, digit)], "="))
                    }
                };
                let branches =
                    Vec::from_iter(branches.iter().map(|branch| {
                        self.branch(branch, &[branch.start.mark], results.len() == 1)
                    }));
                format!("{premise}, {end}: {}", branches.join(" || "))
            }
            Evidence::Contradiction(ref branch) => {
                let sign = if branch.start.is_true { "=" } else { "<>" };
                let starts = Vec::from_iter(results.iter().map(|&mark| self.marks(&[mark], sign)));
                let (starts, end) = (starts.join(" or "), self.marks(&[branch.end.mark], "="));
                let chain = self.branch(branch, results, true);
                format!("{starts} would make {end} both true and false: {chain}")
            }
            Evidence::Combinations { condition, ref sets, forced } => {
                self.combinations(condition, sets, forced)
            }
            Evidence::Bounds { condition, ref left } => self.bounds(condition, left),
            Evidence::Condition(number) => {
                let condition = &self.layout.conditions()[number];
                format!("{} allows no such mark, since {}", condition.name, condition.rule)
            }
            Evidence::Needed { source, digit, ref places } => {
                let source = match source {
                    Source::House(house) => name(house),
                    Source::Condition(number) => self.layout.conditions()[number].name.clone(),
                };
                format!("{source} needs {} in one of {}", one(digit), at(places))
            }
            Evidence::Implied(ref implied) => self.implied(implied),
            Evidence::Guess { choice } => format!(
                "no technique applies; of {} in {}, {} leads to a solution",
                all(choice),
                at(&[cell]),
                one(digit)
            ),
        }
    }

    fn combinations(
        &self,
        condition: usize,
        sets: &[Digits],
        forced: Option<(House, Digit)>,
    ) -> String {
        let name = &self.layout.conditions()[condition].name;
        let because = forced.map(|(house, digit)| {
            format!(
                " holds the {} of {}, and so",
                self.symbols.name(digit),
                self.layout.house_name(house)
            )
        });
        let because = because.unwrap_or_default();
        if sets.len() > MOST_COMBINATIONS_LISTED {
            let digits = self.symbols.names(sets.iter().fold(Digits::NONE, |all, &set| all | set));
            return format!(
                "{name}{because} has {} combinations, which use only {digits}",
                sets.len()
            );
        }
        let sets = sets.iter().map(|&set| format!("{{{}}}", self.symbols.names(set)));
        format!("{name}{because} can only be {}", Vec::from_iter(sets).join(" or "))
    }

    fn bounds(&self, condition: usize, left: &[(Cell, Digits)]) -> String {
        let range = |&(cell, digits): &(Cell, Digits)| {
            let [lowest, highest] = digits
                .bounds()
                .map(|number| self.symbols.name(Digit::from_index(number as usize - 1)));
            match lowest == highest {
                true => format!("{} at {lowest}", self.cells(&[cell])),
                false => format!("{} from {lowest} to {highest}", self.cells(&[cell])),
            }
        };
        let name = &self.layout.conditions()[condition].name;
        format!("{name} keeps {}", Vec::from_iter(left.iter().map(range)).join(", "))
    }

    /// Such as `the sums in row 1, row 2 leave r2c4 + r2c5 - r3c9 = 7`.
    fn implied(&self, Implied { houses, sum }: &Implied) -> String {
        let is_inside_out = sum.total < 0 || sum.terms.iter().all(|&(_, weight)| weight < 0);
        let sign = if is_inside_out { -1 } else { 1 };
        let cells_with = |sign: i32| {
            let repeated = |&(cell, weight): &(Cell, i32)| {
                vec![self.cells(&[cell]); (sign * weight).max(0) as usize]
            };
            Vec::from_iter(sum.terms.iter().flat_map(repeated))
        };
        let terms = [vec![cells_with(sign).join(" + ")], cells_with(-sign)].concat().join(" - ");
        let houses = Vec::from_iter(houses.iter().map(|&house| self.layout.house_name(house)));
        format!("the sums in {} leave {terms} = {}", houses.join(", "), sign * sum.total)
    }

    fn almost_locked(&self, set: &Set, pair: Cell, choice: Digits, links: Digits) -> String {
        let (cells, pair, all) =
            (self.cells(&set.cells), self.cells(&[pair]), |digits| self.symbols.names(digits));
        let start = format!("{cells} lack only one of {}", all(set.digits));
        if links == choice {
            return format!(
                "{start}, and {pair} takes one of {} from them; so {cells} and {pair} hold all of \
                 {}",
                all(choice),
                all(set.digits)
            );
        }
        let (link, other) = (all(links), all(choice - links));
        format!(
            "{start}; {pair} is {other}, or else it takes {link} from them and they hold {other}"
        )
    }

    fn deadly(&self, pattern: &Pattern, escapes: &[Mark], sequel: &Sequel) -> String {
        let (all, name) =
            (|digits| self.symbols.names(digits), |house| self.layout.house_name(house));
        let danger = match pattern {
            Pattern::Loop(cells, digits) => {
                format!("{} could swap {}", self.cells(cells), all(*digits))
            }
            Pattern::Bug => "every cell and house would have its marks in pairs".to_owned(),
        };
        let mut others = Vec::from_iter(escapes.iter().map(|mark| mark.0));
        others.dedup();
        let others = self.cells(&others);
        let escapes =
            Vec::from_iter(escapes.iter().map(|&mark| self.marks(&[mark], "="))).join(" or ");
        let sequel = match *sequel {
            Sequel::None => String::new(),
            Sequel::NakedSet(Set { house, ref cells, digits }) => {
                format!(
                    "; in {}, one of {others} together with {} uses up {}",
                    name(house),
                    self.cells(cells),
                    all(digits)
                )
            }
            Sequel::HiddenSet(Set { house, ref cells, digits }) => {
                format!(
                    "; in {}, {} then need the other of {others}, and {}",
                    name(house),
                    all(digits),
                    self.cells(cells)
                )
            }
            Sequel::Confined(house, digit) => {
                format!(
                    "; in {}, the other of {others} is then {}",
                    name(house),
                    self.symbols.name(digit)
                )
            }
        };
        format!("there is one solution, and {danger} unless {escapes}{sequel}")
    }

    fn cells(&self, cells: &[Cell]) -> String {
        spaced(cells.iter().map(|&cell| self.layout.size.cell_name(cell)))
    }

    /// A list of marks with `sign` between cell and digit, such as `r1c2<>3 r1c4<>3`.
    pub fn marks(&self, marks: &[Mark], sign: &str) -> String {
        let name = |&(cell, digit): &Mark| {
            format!("{}{sign}{}", self.cells(&[cell]), self.symbols.name(digit))
        };
        spaced(marks.iter().map(name))
    }
}

fn spaced(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(" ")
}
