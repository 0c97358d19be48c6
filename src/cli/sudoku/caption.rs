//! The caption of a board in `sudoku render`: a text in which fields such as `{name}` are filled in.

use std::str::FromStr;

use crate::sudoku::Board;
use crate::sudoku::logic::{self, Hardest, Style};
use crate::sudoku::solve::{Failure, Solved, Solver};

/// In bytes.
const LONGEST: usize = 200;

#[derive(Clone, Copy)]
enum Field {
    Name,
    Number,
    Grade,
    Rating,
    Variant,
}

const FIELDS: [(&str, Field); 5] = [
    ("name", Field::Name),
    ("number", Field::Number),
    ("grade", Field::Grade),
    ("rating", Field::Rating),
    ("variant", Field::Variant),
];

/// Each field with the text before it, and the text after the last.
#[derive(Clone)]
pub struct Template(Vec<(String, Field)>, String);

/// What there is to say about a puzzle.
pub struct Facts<'a> {
    pub number: usize,
    pub name: &'a str,
    pub givens: &'a Board,
    pub solution: &'a Result<Board, Failure>,
    pub solver: Solver,
}

impl FromStr for Template {
    type Err = String;

    /// A list such as `name,grade` is short for `{name} · {grade}`.
    fn from_str(text: &str) -> Result<Self, String> {
        let field = |name: &str| {
            FIELDS.iter().find(|(known, _)| *known == name.trim()).map(|&(_, field)| field)
        };
        if let Some(fields) = text.split(',').map(field).collect::<Option<Vec<_>>>() {
            let gaps = [""].into_iter().chain(std::iter::repeat(" · ")).map(str::to_owned);
            return Ok(Self(gaps.zip(fields).collect(), String::new()));
        }
        if text.len() > LONGEST {
            return Err(format!("a caption is limited to {LONGEST} bytes"));
        }
        let (mut parts, mut rest) = (Vec::new(), text);
        while let Some((before, after)) = rest.split_once('{') {
            let known = after.split_once('}').and_then(|(name, after)| Some((field(name)?, after)));
            let (field, after) =
                known.ok_or("the fields are {name}, {number}, {grade}, {rating} and {variant}")?;
            parts.push((before.to_owned(), field));
            rest = after;
        }
        Ok(Self(parts, rest.to_owned()))
    }
}

impl Template {
    pub fn usual() -> Self {
        "Puzzle {number} · {name} · {variant} · {grade}".parse().expect("these fields exist")
    }

    /// A field that is empty takes the punctuation before it along.
    pub fn fill(&self, facts: &Facts) -> String {
        let mut caption = String::new();
        for (before, field) in &self.0 {
            let value = facts.value(*field);
            let is_punctuation = before.chars().all(|c| " ·,;:-–—|/".contains(c));
            let is_needless = is_punctuation && (value.is_empty() || caption.is_empty());
            caption = caption + if is_needless { "" } else { before } + &value;
        }
        Vec::from_iter((caption + &self.1).split_whitespace()).join(" ")
    }
}

impl Facts<'_> {
    fn value(&self, field: Field) -> String {
        match field {
            Field::Name => self.name.to_owned(),
            Field::Number => self.number.to_string(),
            Field::Grade => self.grade().to_owned(),
            Field::Rating => self.rating().unwrap_or_default(),
            Field::Variant => self.givens.layout.variant().title().unwrap_or_default(),
        }
    }

    /// A grade, or what is wrong with the puzzle.
    pub fn grade(&self) -> &'static str {
        match self.solution {
            Ok(_) if self.givens.is_full() => "solved",
            Ok(_) => logic::grade(self.givens).name(),
            Err(Failure::Several) => "several solutions",
            Err(Failure::TimedOut) => "not graded",
            Err(_) => "no solution",
        }
    }

    fn rating(&self) -> Option<String> {
        let solution =
            self.solution.as_ref().ok().filter(|_| !self.givens.layout.has_conditions())?;
        let solved = Solved::unique(solution.clone());
        let hardest = Hardest::of(
            logic::steps(self.givens, &solved, Style::Explainer, Some(self.solver.started())),
            None,
        );
        hardest
            .technique
            .map(|_| format!("{}{}", hardest.rating, if hardest.is_bound { "+" } else { "" }))
    }
}
