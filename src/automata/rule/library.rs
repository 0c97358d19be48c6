//! Finds the rule that a name stands for.

use std::cell::RefCell;
use std::collections::HashMap;

use super::notation::pattern;
use super::{Definition, FAMILIES, NAMED, Rule, file};
use crate::automata::Remedy;
use crate::automata::world::Topology;
use crate::text::{Fault, Input, excerpt, fault};

/// A rule, and the world that its suffix names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleSpec {
    pub rule: Rule,
    pub world: Option<Topology>,
}

/// Kinds of rule that are recognised only to be refused by name.
const UNSUPPORTED: [(&str, &str); 4] = [
    (r"^r\d+,[ct]\d+|^\d+(,\d+){4}$", "Larger than Life"),
    (r"^map[a-z\d+/]{6}", "MAP"),
    (r"^w\d+$", "one-dimensional Wolfram"),
    (r"^(jvn29|nobili32|hutton32)$", "JvN"),
];

/// A stream that changes its rule in every frame must not fill the memory.
const MOST_REMEMBERED: usize = 16;

/// Opens the files of the rule with this name, in the order in which they count.
type Finder<'a> = Box<dyn Fn(&str) -> Result<Vec<Input>, Fault> + 'a>;

#[derive(Default)]
pub struct Library<'a> {
    finder: Option<Finder<'a>>,
    /// A rule that its name always means, wherever else that name is known.
    adopted: Option<Rule>,
    remembered: RefCell<HashMap<String, Rule>>,
}

impl<'a> Library<'a> {
    /// `finder` is only asked for names that are safe as the name of a file.
    pub fn with_files(finder: impl Fn(&str) -> Result<Vec<Input>, Fault> + 'a) -> Self {
        Self { finder: Some(Box::new(finder)), ..Self::default() }
    }

    /// Reads a rule file. The rule is called `name` unless the file says otherwise.
    pub fn adopt(&mut self, mut input: Input, name: &str) -> Result<Rule, Fault> {
        let file = file::read(&mut input).map_err(|fault| fault.of_file(input.name()))?;
        let wrong = |cause: &str| Fault::at(1, cause).of_file(input.name());
        let name = file.name.clone().unwrap_or_else(|| name.to_owned());
        if !is_file_name(&name) {
            return Err(wrong("the rule needs a name of letters, digits, - and _ after @RULE"));
        }
        let rule =
            file.define(&name, None).ok_or_else(|| wrong("there is no @TABLE and no @TREE"))?;
        if FAMILIES.iter().any(|parse| matches!(parse(&name), Ok(Some(_))))
            || built_in(&name).is_some_and(|it| it.name != name)
        {
            let note = wrong(
                "this name also spells a built-in rule, which any command without this file will run",
            );
            input.note(note);
        }
        Ok(self.adopted.insert(with_known_names(rule).into()).clone())
    }

    /// Reads the rule file that follows a pattern, so that `name` means what it defines.
    pub fn embed(&self, input: &mut Input, name: &str) -> Result<(), Fault> {
        let (line, file) = (input.lines_read() + 1, file::read(input)?);
        let otherwise = if file.has_transition() { None } else { self.define(name).ok() };
        let definition = file.define(name, otherwise).map(with_known_names);
        let definition =
            definition.ok_or_else(|| Fault::at(line, "there is no @TABLE and no @TREE"))?;
        self.remembered.borrow_mut().insert(name.to_owned(), definition.into());
        Ok(())
    }

    /// The name of a rule, and the topology after it.
    pub fn split(text: &str) -> (&str, Option<&str>) {
        match text.rsplit_once(':') {
            Some((name, topology)) => (name.trim(), Some(topology.trim())),
            None => (text.trim(), None),
        }
    }

    pub fn rule(&self, name: &str) -> Result<Rule, Fault> {
        let mut remembered = self.remembered.borrow_mut();
        if let Some(rule) =
            self.adopted.as_ref().filter(|it| it.name == name).or(remembered.get(name))
        {
            return Ok(rule.clone());
        }
        let rule = Rule::from(self.define(name)?);
        if remembered.len() == MOST_REMEMBERED {
            remembered.clear();
        }
        remembered.insert(name.to_owned(), rule.clone());
        Ok(rule)
    }

    fn define(&self, name: &str) -> Result<Definition, Fault> {
        for parse in FAMILIES {
            if let Some(definition) = parse(name)? {
                return Ok(definition);
            }
        }
        // A name such as HighLife is only another spelling, which no file can change.
        let mut definition = built_in(name);
        if definition.as_ref().is_none_or(|rule| rule.name.eq_ignore_ascii_case(name)) {
            for file in self.files(name).map_err(|fault| fault.within(""))?.into_iter().rev() {
                definition = file.define(name, definition).map(with_known_names);
            }
        }
        definition.ok_or_else(|| unknown(name))
    }

    /// Those up to the first that has more than colours.
    fn files(&self, name: &str) -> Result<Vec<file::RuleFile>, Fault> {
        let mut files: Vec<file::RuleFile> = Vec::new();
        let finder = self.finder.as_ref().filter(|_| is_file_name(name));
        for mut input in finder.map_or(Ok(Vec::new()), |find| find(name))? {
            if !files.iter().any(file::RuleFile::has_transition) {
                files.push(file::read(&mut input).map_err(|fault| fault.of_file(input.name()))?);
            }
        }
        Ok(files)
    }
}

fn built_in(name: &str) -> Option<Definition> {
    NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, define)| define())
}

/// Keeps the columns of `stats` the same whether a built-in rule comes from a file or not.
fn with_known_names(definition: Definition) -> Definition {
    match built_in(&definition.name).filter(|rule| rule.state_count == definition.state_count) {
        Some(rule) => Definition { state_names: rule.state_names, ..definition },
        None => definition,
    }
}

fn is_file_name(name: &str) -> bool {
    (1..=200).contains(&name.len())
        && !name.starts_with('.')
        && name.chars().all(|c| c.is_alphanumeric() || "-_.+".contains(c))
}

fn unknown(name: &str) -> Fault {
    let kind = UNSUPPORTED.iter().find(|(shape, _)| pattern(shape).is_match(name.as_bytes()));
    let shown = excerpt(name);
    match kind {
        Some((_, kind)) => fault!("{kind} rules such as {shown} are not supported"),
        None if is_file_name(name) => {
            fault!("unknown rule {shown}").with(Remedy::FindRule(name.to_owned()))
        }
        None => fault!("unknown rule {shown}; use a notation such as B36/S23 or 345/2/4"),
    }
}
