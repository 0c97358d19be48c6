//! Golly's `.rule` files: a name, a transition as a table or as a tree, and colours.

mod matcher;
mod symmetry;
mod table;
mod tree;

use bstr::ByteSlice;

use super::{Color, Definition, Local, gradient};
use crate::text::{Fault, Input, excerpt, fault};

/// The sections that matter are held in memory.
const LARGEST_FILE: usize = 64 << 20;

/// The lines of a section that hold more than a comment, with their numbers.
type Lines = Vec<(u64, String)>;

pub struct RuleFile {
    /// What follows `@RULE`.
    pub name: Option<String>,
    definition: Option<Local>,
    colors: Lines,
}

impl RuleFile {
    /// A file that holds only colours gives them to `otherwise`.
    pub fn define(self, name: &str, otherwise: Option<Definition>) -> Option<Definition> {
        let own = self.definition.map(|local| Definition::local(name, local));
        let mut definition = own.or(otherwise)?;
        self.colors.iter().for_each(|(_, text)| set_colors(text, &mut definition.colors));
        Some(definition)
    }

    pub fn has_transition(&self) -> bool {
        self.definition.is_some()
    }
}

struct Section {
    line: u64,
    title: String,
    lines: Lines,
}

pub fn read(input: &mut Input) -> Result<RuleFile, Fault> {
    let (name, sections) = sections(input)?;
    let colors = sections.iter().find(|section| section.title == "@COLORS");
    let colors = colors.map(|section| section.lines.clone()).unwrap_or_default();
    let is_transition = |section: &&Section| matches!(&*section.title, "@TABLE" | "@TREE");
    let Some(Section { line, title, lines }) = sections.iter().find(is_transition) else {
        return Ok(RuleFile { name, definition: None, colors });
    };
    let read = if title == "@TABLE" { table::read } else { tree::read };
    let definition = read(*line, lines)?;
    if definition.next(0, [0; 8]) != 0 {
        return Err(Fault::at(*line, "B0 rules, where empty space comes alive, are not supported"));
    }
    Ok(RuleFile { name, definition: Some(definition), colors })
}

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

/// A line is a state and its colour, or two colours between which the live states are spread.
/// Anything else is a remark.
fn set_colors(text: &str, colors: &mut [Color]) {
    let words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    match words.map_while(|word| word.parse().ok()).take(6).collect::<Vec<u8>>()[..] {
        [r, g, b, last_r, last_g, last_b] => {
            let spread = gradient([r, g, b], [last_r, last_g, last_b], colors.len() - 1);
            colors[1..].iter_mut().zip(spread).for_each(|(color, new)| *color = new);
        }
        [state, r, g, b, ..] if usize::from(state) < colors.len() => {
            colors[usize::from(state)] = [r, g, b];
        }
        _ => {}
    }
}

fn state_count(text: &str) -> Result<usize, Fault> {
    let count = text.parse().ok().filter(|count| (2..=256).contains(count));
    count.ok_or_else(|| fault!("there must be 2 to 256 states, not {}", excerpt(text)))
}
