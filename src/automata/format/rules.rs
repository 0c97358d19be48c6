//! Resolves the rule that a file names, and falls back on the user's choice if that fails.
//!
//! The user's rule is applied to the last frame of an input after it has been read. So that frame
//! may name a rule that is unknown or malformed. The fault is kept, and is raised only if another
//! frame follows.

use std::cell::RefCell;

use crate::automata::rule::{Library, Rule, RuleSpec};
use crate::automata::world::Topology;
use crate::text::Fault;

/// The library of rules and the user's choice, as the readers need them.
pub struct Rules<'a> {
    library: &'a Library<'a>,
    /// The rule that the user has chosen for the last frame, whatever that frame says.
    chosen: Option<RuleSpec>,
    /// Why the frame that was read last could not have its own rule.
    overruled: RefCell<Option<Fault>>,
}

impl<'a> Rules<'a> {
    pub fn new(library: &'a Library<'a>, chosen: Option<RuleSpec>) -> Self {
        Self { library, chosen, overruled: RefCell::default() }
    }

    /// Reads a rule and its topology, such as `B3/S23:T80,20`.
    pub(super) fn spec(&self, text: &str) -> Result<RuleSpec, Fault> {
        let (name, topology) = Library::split(text);
        let rule = self.library.rule(name).or_else(|cause| self.instead(cause))?;
        let world = topology.map(Topology::parse).transpose().or_else(|cause| {
            let chosen =
                self.chosen.as_ref().and_then(|spec| spec.world).ok_or_else(|| cause.clone())?;
            self.instead(cause).map(|_| Some(chosen))
        })?;
        Ok(RuleSpec { rule, world })
    }

    /// The world in which to read a pattern of this `size`. If it is too large for its own world
    /// and the user has chosen another, it is read into the infinite world.
    pub(super) fn world_for(&self, own: Topology, size: Option<(i64, i64)>) -> Topology {
        let chosen = self.chosen.as_ref().and_then(|spec| spec.world).filter(|&world| world != own);
        if chosen.is_some() && size.is_some_and(|size| !own.can_hold(size)) {
            Topology::INFINITE
        } else {
            own
        }
    }

    pub(super) fn knows(&self, text: &str) -> bool {
        self.library.rule(Library::split(text).0).is_ok()
    }

    /// How we spell a rule that people write as `Day & Night`, `B36 / S23` or `HighLife (23/36)`.
    pub(super) fn spelling(&self, text: &str) -> Option<String> {
        let spell = |text: &str| {
            let name = text.to_lowercase().replace('&', "and").replace(['\'', '’', ' '], "");
            let name = name.trim_start_matches("conways").trim_start_matches("gameof");
            let name = if matches!(name, "" | "conway") { "life" } else { name };
            let spellings = [text.to_owned(), text.replace(' ', ""), name.to_owned()];
            spellings.into_iter().find(|spelling| spelling.len() > 1 && self.knows(spelling))
        };
        let parts = text.split(['(', ')']).map(str::trim).filter(|part| !part.is_empty());
        // Notation is more exact than the name beside it.
        parts.filter_map(spell).min_by_key(|spelling| !spelling.contains('/'))
    }

    pub(super) fn is_life(&self, text: &str) -> bool {
        self.library.rule(Library::split(text).0).is_ok_and(|rule| rule == Rule::life())
    }

    pub(super) fn is_chosen(&self) -> bool {
        self.chosen.is_some()
    }

    pub(super) fn library(&self) -> &Library<'a> {
        self.library
    }

    /// The user's rule, for a frame whose own rule cannot be used. If the user has chosen none,
    /// `cause` is the error.
    pub(super) fn instead(&self, cause: Fault) -> Result<Rule, Fault> {
        let Some(chosen) = &self.chosen else { return Err(cause) };
        self.overruled.replace(Some(cause));
        Ok(chosen.rule.clone())
    }

    /// The rule and world for a file that names `spec`. If it names none, that is the user's rule
    /// or else Life, in the infinite world.
    pub(super) fn or_default(&self, spec: Option<RuleSpec>) -> (Rule, Topology) {
        match spec {
            Some(RuleSpec { rule, world }) => (rule, world.unwrap_or(Topology::INFINITE)),
            None => (
                self.chosen.as_ref().map_or_else(Rule::life, |spec| spec.rule.clone()),
                Topology::INFINITE,
            ),
        }
    }

    pub(super) fn take_overruled(&self) -> Option<Fault> {
        self.overruled.take()
    }
}
