//! The rules that hold for a whole board, as `# variant:` and `--variant` name them.

use std::fmt;
use std::ops::BitOr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    X,
    Windoku,
    Jigsaw,
    Killer,
    AntiKnight,
    AntiKing,
    NonConsecutive,
    DisjointGroups,
}

impl Rule {
    pub const ALL: [Self; 8] = [
        Self::X,
        Self::Windoku,
        Self::Jigsaw,
        Self::Killer,
        Self::AntiKnight,
        Self::AntiKing,
        Self::NonConsecutive,
        Self::DisjointGroups,
    ];

    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What the rule demands, as a clause.
    pub fn meaning(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::X => ("x", "each long diagonal must hold every digit"),
            Self::Windoku => ("windoku", "each shaded window must hold every digit"),
            Self::Jigsaw => ("jigsaw", "each region must hold every digit"),
            Self::Killer => ("killer", "the board has cages"),
            Self::AntiKnight => ("anti-knight", "cells a knight's move apart must differ"),
            Self::AntiKing => ("anti-king", "cells that touch at a corner must differ"),
            Self::NonConsecutive => ("non-consecutive", "neighbours must not differ by 1"),
            Self::DisjointGroups => {
                ("disjoint-groups", "cells at one place in their boxes must differ")
            }
        }
    }
}

/// A set of rules. A classic board has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleSet(u8);

impl RuleSet {
    pub const CLASSIC: Self = Self(0);

    pub fn contains(self, rule: Rule) -> bool {
        self.0 >> rule as u8 & 1 == 1
    }

    pub fn includes(self, other: Self) -> bool {
        self | other == self
    }

    pub fn without(self, rule: Rule) -> Self {
        Self(self.0 & !Self::from(rule).0)
    }

    pub fn iter(self) -> impl Iterator<Item = Rule> {
        Rule::ALL.into_iter().filter(move |&rule| self.contains(rule))
    }
}

impl From<Rule> for RuleSet {
    fn from(rule: Rule) -> Self {
        Self(1 << rule as u8)
    }
}

impl BitOr for RuleSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The names of the rules with spaces between them, or `classic`.
impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = Vec::from_iter(self.iter().map(Rule::name)).join(" ");
        f.write_str(if names.is_empty() { "classic" } else { &names })
    }
}
