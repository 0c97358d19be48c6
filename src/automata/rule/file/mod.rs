//! Reads Golly's `.rule` files. A file has a name, a transition that is given as a `table` or as a
//! `tree`, and perhaps the colours and names of its states.

mod appearance;
mod matcher;
mod symmetry;
mod table;
mod tree;

use bstr::ByteSlice;

pub use self::appearance::Appearance;
use super::{Definition, Local};
use crate::text::{Fault, Input, excerpt, fault};

/// A file's sections are held in memory, so their size needs a limit.
const LARGEST_FILE: usize = 64 << 20;

/// The lines of a section that hold more than a comment, with their numbers.
type Lines = Vec<(u64, String)>;

pub struct RuleFile {
    /// What follows `@RULE`.
    pub name: Option<String>,
    definition: Option<Local>,
    pub appearance: Appearance,
    sections: Vec<Section>,
}

impl RuleFile {
    /// The file's rule. A file without a transition gives its colours and names to `otherwise`.
    pub fn define(self, name: &str, otherwise: Option<Definition>) -> Option<Definition> {
        let own = self.definition.map(|local| Definition::local(name, local));
        let mut definition = own.or(otherwise)?;
        self.appearance.apply(&mut definition);
        Some(definition)
    }

    pub fn has_transition(&self) -> bool {
        self.definition.is_some()
    }

    /// The file as it is embedded in a pattern: the sections that we use, without their comments.
    pub fn text(&self, name: &str) -> String {
        let matters = |section: &&Section| {
            ["@TABLE", "@TREE", "@COLORS", "@NAMES"].contains(&&*section.title)
        };
        let lines = self.sections.iter().filter(matters).flat_map(|section| {
            [&section.title].into_iter().chain(section.lines.iter().map(|(_, text)| text))
        });
        format!("@RULE {name}\n{}", String::from_iter(lines.flat_map(|line| [line, "\n"])))
    }
}

struct Section {
    line: u64,
    title: String,
    lines: Lines,
}

pub fn read(input: &mut Input) -> Result<RuleFile, Fault> {
    let (name, sections) = sections(input)?;
    let is_transition = |section: &&Section| matches!(&*section.title, "@TABLE" | "@TREE");
    let transition = |Section { line, title, lines }: &Section| {
        let local = if title == "@TABLE" {
            table::read(*line, lines, input)?
        } else {
            tree::read(*line, lines)?
        };
        match local.next(0, [0; 8]) {
            0 => Ok(local),
            _ => Err(Fault::at(
                *line,
                "B0 rules, where empty space comes alive, are not supported in a rule file",
            )),
        }
    };
    let definition = sections.iter().find(is_transition).map(transition).transpose()?;
    Ok(RuleFile { name, definition, appearance: Appearance::of(&sections), sections })
}

pub fn read_appearance(input: &mut Input) -> Result<Appearance, Fault> {
    Ok(Appearance::of(&sections(input)?.1))
}

/// Splits a file into its sections, and also returns the name after `@RULE`.
fn sections(input: &mut Input) -> Result<(Option<String>, Vec<Section>), Fault> {
    let (mut name, mut sections, mut size) = (None, Vec::<Section>::new(), 0);
    while let Some(line) = input.next_line()? {
        let text = line.text.to_str_lossy();
        let text = text.split('#').next().unwrap_or_default().trim();
        let mut words = text.split_whitespace();
        let Some(first) = words.next().map(str::to_ascii_uppercase) else { continue };
        size += text.len() + size_of::<Section>();
        if size > LARGEST_FILE {
            return Err(line.fault("a rule file is limited to 64 MiB"));
        }
        if first.starts_with('@') {
            if first == "@RULE" && name.is_none() {
                name = words.next().map(str::to_owned);
            }
            sections.push(Section { line: line.number, title: first, lines: Vec::new() });
            continue;
        }
        if sections.is_empty() {
            // The older .table and .tree files are one section without its title.
            let title = if first.starts_with("NUM_") { "@TREE" } else { "@TABLE" };
            sections.push(Section { line: line.number, title: title.into(), lines: Vec::new() });
        }
        if let Some(section) = sections.last_mut() {
            section.lines.push((line.number, text.to_owned()));
        }
    }
    if name.is_some() {
        sections.drain(..sections.iter().take_while(|section| section.title != "@RULE").count());
    }
    Ok((name, sections))
}

fn state_count(text: &str) -> Result<usize, Fault> {
    let count = text.parse().ok().filter(|count| (2..=256).contains(count));
    count.ok_or_else(|| fault!("there must be 2 to 256 states, not {}", excerpt(text)))
}
