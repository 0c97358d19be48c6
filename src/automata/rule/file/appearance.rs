//! The `@COLORS` and `@NAMES` sections of a rule file, which say how its states are shown. Lines
//! that cannot be understood are ignored.

use super::{Lines, Section};
use crate::automata::rule::{Color, Definition, State, gradient};
use crate::text::printable;

pub struct Appearance {
    colors: Lines,
    names: Lines,
}

impl Appearance {
    pub(super) fn of(sections: &[Section]) -> Self {
        let lines = |title| {
            sections
                .iter()
                .find(|section| section.title == title)
                .map(|section| section.lines.clone())
        };
        let [colors, names] = ["@COLORS", "@NAMES"].map(|title| lines(title).unwrap_or_default());
        Self { colors, names }
    }

    /// Takes from `shared` each section that this file lacks.
    pub fn fill_from(&mut self, shared: Self) {
        for (own, shared) in [(&mut self.colors, shared.colors), (&mut self.names, shared.names)] {
            if own.is_empty() {
                *own = shared;
            }
        }
    }

    pub fn apply(&self, definition: &mut Definition) {
        self.colors.iter().for_each(|(_, text)| set_colors(text, &mut definition.colors));
        let label = |(_, text): &(u64, String)| {
            let (state, name) = text.split_once([' ', '\t'])?;
            let state: State =
                state.parse().ok().filter(|&state| usize::from(state) < definition.state_count)?;
            Some((state, printable(name.trim())))
        };
        let labels = Vec::from_iter(self.names.iter().filter_map(label));
        definition.labels.extend(labels);
    }
}

/// Applies one line of `@COLORS`: a state and its colour, or the two ends of a gradient for all
/// live states. Anything else is a remark.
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
