//! The colours of a rule's states, for a screen or for paper.

use crate::figure::{Color, blend, luma};

const PAPER: Color = [0xff; 3];

/// The shades of grey that live states are spread over. A lighter one would be lost on paper.
const DARKEST: f64 = 0.06;
const LIGHTEST: f64 = 0.8;
const LONGEST_STEP: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// The rule's own colours.
    Dark,
    /// For white paper. Each state keeps its hue and gets a shade of its own. The state that stood
    /// out most from the background is darkest.
    Light,
}

impl Theme {
    pub fn apply(self, colors: &[Color]) -> Vec<Color> {
        if self == Self::Dark {
            return colors.to_vec();
        }
        let contrast = |color: Color| (luma(color) - luma(colors[0])).abs();
        let mut ranked = Vec::from_iter(colors.iter().copied().filter(|&color| color != colors[0]));
        ranked.sort_by(|&a, &b| contrast(b).total_cmp(&contrast(a)).then(a.cmp(&b)));
        ranked.dedup();
        let step = ((LIGHTEST - DARKEST) / (ranked.len() as f64 - 1.0).max(1.0)).min(LONGEST_STEP);
        let restyle = |&color: &Color| match ranked.iter().position(|&other| other == color) {
            Some(rank) => with_luma(color, DARKEST + rank as f64 * step),
            None => PAPER,
        };
        colors.iter().map(restyle).collect()
    }
}

fn with_luma(color: Color, wanted: f64) -> Color {
    match luma(color) {
        own if own >= wanted => blend([0; 3], color, wanted / own),
        own => blend(color, PAPER, (wanted - own) / (1.0 - own)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::automata::rule::Rule;

    #[test]
    fn on_paper_the_states_differ_in_grey() {
        for (name, rule) in Rule::built_in() {
            let (own, light) = (&rule.colors, Theme::Light.apply(&rule.colors));
            assert_eq!(light[0], PAPER);
            for (a, b) in (0..own.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let difference = (luma(light[a]) - luma(light[b])).abs();
                assert_eq!(difference > 0.6 / own.len() as f64, own[a] != own[b], "{name} {a} {b}");
            }
        }
    }
}
