//! Says in words which rules a board has, for captions, for `play` and for links.

use super::constraint::Kind;
use super::constraint::kinds::{self, CAGE, MARKS};
use super::{Rule, Variant};

impl Variant {
    /// A short list such as `Sudoku X, killer, arrow`, or `None` for a classic board.
    pub fn title(&self) -> Option<String> {
        let rules = self.each_rule().filter_map(|rule| match rule {
            Rule::X if self.regions.is_some() => Some("jigsaw X"),
            Rule::X => Some("Sudoku X"),
            Rule::Jigsaw if self.has(Rule::X) => None,
            _ => Some(rule.name()),
        });
        let kinds = self.kinds().map(|kind| if *kind == CAGE { "killer" } else { kind.noun });
        let mut names = Vec::from_iter(rules.chain(kinds).map(str::to_owned));
        names.extend(self.negative.iter().map(|kind| format!("negative {}", kind.noun)));
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// A sentence for each rule and each kind of constraint. `look` may say how a kind is drawn.
    pub fn rules_in_words(&self, look: impl Fn(&Kind) -> Option<&'static str>) -> Vec<String> {
        let sentence = |subject: &str, rule: &str| {
            format!("{}{}: {rule}.", subject[..1].to_uppercase(), &subject[1..])
        };
        let rules = self.each_rule().map(|rule| sentence(rule.name(), rule.meaning()));
        let kinds = self.kinds().map(|kind| match look(kind) {
            Some(look) => sentence(&format!("{} ({look})", kind.noun), kind.rule),
            None => sentence(kind.noun, kind.rule),
        });
        let negative = MARKS.iter().filter(|mark| self.negative.contains(&mark.kind));
        let negative = negative.map(|mark| sentence("negative rule", mark.negative_rule));
        rules.chain(kinds).chain(negative).collect()
    }

    fn each_rule(&self) -> impl Iterator<Item = Rule> {
        Rule::ALL.into_iter().filter(|&rule| self.has(rule))
    }

    fn kinds(&self) -> impl Iterator<Item = &'static Kind> {
        kinds::ALL
            .into_iter()
            .filter(|&kind| self.constraints.iter().any(|stated| stated.kind == kind))
    }
}
