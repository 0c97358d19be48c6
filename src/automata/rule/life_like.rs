//! Two-state rules that depend only on how many of a cell's eight neighbours live.

use std::fmt;
use std::sync::LazyLock;

use regex::bytes::Regex;

/// Bit `n` of a mask stands for `n` live neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LifeLike {
    pub birth: u16,
    pub survival: u16,
}

/// Each has the groups `b` and `s`, of which one may be left out.
static SPELLINGS: [LazyLock<Regex>; 3] = [
    LazyLock::new(|| super::pattern(r"^b(?<b>\d*)(?:/?s(?<s>\d*)|/)?$")),
    LazyLock::new(|| super::pattern(r"^s(?<s>\d*)(?:/?b(?<b>\d*)|/)?$")),
    LazyLock::new(|| super::pattern(r"^(?<s>\d*)/(?<b>\d*)$")),
];

impl LifeLike {
    pub const CONWAY: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// None if `text` is not spelled like a rule of this family.
    pub fn parse(text: &str) -> Result<Option<Self>, String> {
        // Most runs need no more than this, and so never compile a pattern.
        if text == "B3/S23" {
            return Ok(Some(Self::CONWAY));
        }
        let Some(parts) = SPELLINGS.iter().find_map(|shape| shape.captures(text.as_bytes())) else {
            return Ok(None);
        };
        let mask = |group| {
            let digits = parts.name(group).map_or(&[][..], |digits| digits.as_bytes());
            digits.iter().fold(0, |mask, digit| mask | 1 << (digit - b'0'))
        };
        let rule = Self { birth: mask("b"), survival: mask("s") };
        if (rule.birth | rule.survival) >> 9 != 0 {
            Err(format!("the rule {text} counts to 9, but a cell has 8 neighbours"))
        } else if rule.birth & 1 != 0 {
            Err(format!(
                "B0 rules such as {text}, where empty space comes alive, are not supported"
            ))
        } else {
            Ok(Some(rule))
        }
    }

    pub fn next(self, is_alive: bool, neighbours: u32) -> bool {
        (if is_alive { self.survival } else { self.birth }) >> neighbours & 1 != 0
    }
}

impl fmt::Display for LifeLike {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (prefix, mask) in [("B", self.birth), ("/S", self.survival)] {
            f.write_str(prefix)?;
            (0..=8)
                .filter(|count| mask >> count & 1 != 0)
                .try_for_each(|count| write!(f, "{count}"))?;
        }
        Ok(())
    }
}
