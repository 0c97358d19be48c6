//! The table of techniques, and the styles. A style is only a list of techniques, in the order in
//! which they are tried.

use std::sync::LazyLock;

use self::Needs::{Conditions, FewMarks, Nesting};
use super::cache::Cache;
use super::chains::{alternating, forcing, grouped};
use super::marks::{Changes, Marks};
use super::rating::Difficulty::{self, Easy, Expert, Hard, Medium};
use super::step::Step;
use super::{
    aligned, almost_locked, conditions, fish, locked, nested, rule_of_45, singles, strong_links,
    subsets, unique, w_wing, wings,
};
use crate::sudoku::cell_set::SMALL;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// The techniques of Sukaku Explainer, which make its ratings.
    #[default]
    Explainer,
    /// The techniques that people learn, in the order of HoDoKu. Forcing chains come last.
    Human,
}

/// A name stands for every technique that has it first in [`Technique::ALL`].
const HUMAN: &str = "last value, naked single, hidden single, combination, bounds, pointing, constraint, \
    naked pair, naked triple, hidden pair, hidden triple, needed digit, rule of 45, naked quad, \
    hidden quad, x-wing, swordfish, jellyfish, bug 1, turbot fish, w-wing, xy-wing, xyz-wing, \
    unique rectangle 1, hidden rectangle, finned x-wing, finned swordfish, finned jellyfish, \
    sue de coq, alternating chain, grouped chain, als-xz, als-xy-wing, als chain, nishio, \
    multiple chains, dynamic chains, dynamic chains plus";

impl Style {
    /// The positions of its techniques in [`Technique::ALL`].
    pub(super) fn order(self) -> &'static [usize] {
        static ORDERS: LazyLock<[Vec<usize>; 2]> = LazyLock::new(|| {
            let (all, positions) = (&Technique::<SMALL>::ALL, || 0..COUNT);
            let named = |name| positions().filter(move |&at| all[at].names().next() == Some(name));
            [
                positions().filter(|&at| all[at].is_rated).collect(),
                HUMAN.split(", ").flat_map(named).collect(),
            ]
        });
        &ORDERS[self as usize]
    }

    /// How late in this style a step of this name comes, if it can come at all.
    pub fn rank(self, name: &str) -> Option<usize> {
        self.order()
            .iter()
            .position(|&at| Technique::<SMALL>::ALL[at].names().any(|known| known == name))
    }
}

/// The name of each kind of step, and what a board must have for it.
pub fn technique_names() -> impl Iterator<Item = (&'static str, Needs)> {
    Technique::<SMALL>::ALL
        .into_iter()
        .flat_map(|technique| technique.names().map(move |name| (name, technique.needs)))
}

/// A function that looks for one step. Only some techniques need the [`Cache`].
#[derive(Clone, Copy)]
enum Search<const W: usize> {
    Plain(PlainSearch<W>),
    Cached(CachedSearch<W>),
}

type PlainSearch<const W: usize> = fn(&Marks<W>, Changes<W>) -> Option<Step>;
type CachedSearch<const W: usize> = fn(&Marks<W>, &Cache<W>, Changes<W>) -> Option<Step>;

#[derive(Clone, Copy)]
pub struct Technique<const W: usize> {
    /// The names that its steps may have, with commas between them.
    names: &'static str,
    /// The lowest grade of puzzle that may need this technique.
    pub grade: Difficulty,
    pub needs: Needs,
    /// Whether the Explainer's style has it.
    is_rated: bool,
    search: Search<W>,
}

/// What a board must have for a technique to be tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    Conditions,
    /// Not so many marks that the technique would be slow.
    FewMarks,
    /// Still fewer marks, and one solution.
    Nesting,
}

pub const COUNT: usize = 55;

impl<const W: usize> Technique<W> {
    /// The rated techniques are in the order of Sukaku Explainer, which is nearly that of their
    /// ratings. Those for conditions stand among the others of their grade.
    pub const ALL: [Self; COUNT] = [
        Self::new("hidden single, last value", Easy, singles::hidden),
        Self::new("direct pointing, direct claiming", Expert, locked::direct),
        Self::new("direct hidden pair", Expert, subsets::direct::<W, 2>),
        Self::new("naked single", Easy, singles::naked),
        Self::cached("combination", Easy, conditions::combination).needing(Conditions),
        Self::cached("bounds", Easy, conditions::bounds).needing(Conditions),
        Self::cached("constraint", Easy, conditions::simple).needing(Conditions),
        Self::cached("rule of 45", Easy, rule_of_45::find::<W, 1, 1>).needing(Conditions),
        Self::new("direct hidden triple", Expert, subsets::direct::<W, 3>),
        Self::new("pointing, claiming", Medium, locked::find),
        Self::new("naked pair", Medium, subsets::naked::<W, 2>),
        Self::cached("constraint", Medium, conditions::any).needing(Conditions),
        Self::cached("needed digit", Medium, conditions::needed_by_condition).needing(Conditions),
        Self::new("needed digit", Medium, conditions::needed_by_house).needing(Conditions),
        Self::cached("rule of 45", Medium, rule_of_45::find::<W, 2, 2>).needing(Conditions),
        Self::new("combination", Hard, conditions::forced_combination).needing(Conditions),
        Self::cached("rule of 45", Hard, rule_of_45::find::<W, 3, 5>).needing(Conditions),
        Self::cached("x-wing", Hard, fish::find::<W, 2>),
        Self::new("hidden pair", Medium, subsets::hidden::<W, 2>),
        Self::new("naked triple", Medium, subsets::naked::<W, 3>),
        Self::cached("swordfish", Hard, fish::find::<W, 3>),
        Self::new("hidden triple", Medium, subsets::hidden::<W, 3>),
        Self::cached(
            "skyscraper, two-string kite, turbot fish, empty rectangle, two grouped links",
            Expert,
            strong_links::find::<W, 2>,
        ),
        Self::new("xy-wing", Hard, wings::xy),
        Self::new("xyz-wing", Expert, wings::xyz),
        Self::new(
            "unique rectangle 1, unique rectangle 2, unique rectangle 3, unique rectangle 4, \
             unique loop 1, unique loop 2, unique loop 3, unique loop 4",
            Expert,
            unique::loops::find,
        ),
        Self::new("naked quad", Medium, subsets::naked::<W, 4>),
        Self::cached("jellyfish", Hard, fish::find::<W, 4>),
        Self::new("hidden quad", Medium, subsets::hidden::<W, 4>),
        Self::cached("three strong links", Expert, strong_links::find::<W, 3>),
        Self::new("wxyz-wing", Expert, wings::larger::<W, 4>),
        Self::new("bug 1, bug 2, bug 3, bug 4", Expert, unique::bug::find),
        Self::cached("four strong links", Expert, strong_links::find::<W, 4>),
        Self::new("vwxyz-wing", Expert, wings::larger::<W, 5>),
        Self::new("aligned pair", Expert, aligned::pair),
        Self::new("uvwxyz-wing", Expert, wings::larger::<W, 6>),
        Self::cached(
            "alternating chain, x-cycle, x-chain, y-cycle, alternating cycle",
            Expert,
            alternating::find,
        )
        .needing(FewMarks),
        Self::new("tuvwxyz-wing", Expert, wings::larger::<W, 7>).needing(FewMarks),
        Self::new("aligned triple", Expert, aligned::triple).needing(FewMarks),
        Self::cached("nishio", Expert, forcing::nishio).needing(FewMarks),
        Self::cached("multiple chains", Expert, forcing::multiple).needing(FewMarks),
        Self::cached("dynamic chains", Expert, forcing::dynamic).needing(FewMarks),
        Self::cached(
            "dynamic chains plus, nested chains, nested multiple chains, nested dynamic chains",
            Expert,
            nested::find,
        )
        .needing(Nesting),
        Self::new("last value", Easy, singles::last_value).unrated(),
        Self::cached(
            "turbot fish, skyscraper, two-string kite, empty rectangle",
            Expert,
            strong_links::turbot_fish,
        )
        .unrated(),
        Self::new("w-wing", Expert, w_wing::find).unrated(),
        Self::new("hidden rectangle", Expert, unique::hidden::find).unrated(),
        Self::cached("finned x-wing, sashimi x-wing", Expert, fish::finned::<W, 2>).unrated(),
        Self::cached("finned swordfish, sashimi swordfish", Expert, fish::finned::<W, 3>).unrated(),
        Self::cached("finned jellyfish, sashimi jellyfish", Expert, fish::finned::<W, 4>)
            .needing(FewMarks)
            .unrated(),
        Self::cached("sue de coq", Expert, almost_locked::sue_de_coq).needing(FewMarks).unrated(),
        Self::new("grouped chain", Expert, grouped::of_groups).needing(FewMarks).unrated(),
        Self::cached("als-xz", Expert, grouped::of_sets::<W, 2>).needing(FewMarks).unrated(),
        Self::cached("als-xy-wing", Expert, grouped::of_sets::<W, 3>).needing(FewMarks).unrated(),
        Self::cached("als chain", Expert, grouped::of_groups_and_sets).needing(FewMarks).unrated(),
    ];

    const fn new(names: &'static str, grade: Difficulty, find: PlainSearch<W>) -> Self {
        Self { names, grade, needs: Needs::Nothing, is_rated: true, search: Search::Plain(find) }
    }

    const fn cached(names: &'static str, grade: Difficulty, find: CachedSearch<W>) -> Self {
        Self { names, grade, needs: Needs::Nothing, is_rated: true, search: Search::Cached(find) }
    }

    const fn needing(self, needs: Needs) -> Self {
        Self { needs, ..self }
    }

    const fn unrated(self) -> Self {
        Self { is_rated: false, ..self }
    }

    fn names(&self) -> std::str::Split<'static, &'static str> {
        self.names.split(", ")
    }

    #[inline]
    pub fn find(&self, marks: &Marks<W>, cache: &Cache<W>, changes: Changes<W>) -> Option<Step> {
        match self.search {
            Search::Plain(find) => find(marks, changes),
            Search::Cached(find) => find(marks, cache, changes),
        }
    }
}
