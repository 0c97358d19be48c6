//! Rule strings: `B3/S23`, `HighLife`, `23/3:T80,20`.

mod life_like;

use std::fmt;
use std::str::FromStr;

pub use life_like::LifeLike;

use super::World;
use crate::text::excerpt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    LifeLike(LifeLike),
}

impl Rule {
    pub const LIFE: Self = Self::LifeLike(LifeLike::CONWAY);
}

/// The canonical spelling, which is Golly's.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::LifeLike(rule) => rule.fmt(f),
        }
    }
}

/// A rule, and the world that its suffix names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleSpec {
    pub rule: Rule,
    pub world: Option<World>,
}

const NAMES: [(&str, &str); 4] = [
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Seeds", "B2/S"),
    ("DayAndNight", "B3678/S34678"),
];

/// Kinds of rule that are recognised only to be refused by name.
const UNSUPPORTED: [(&str, &str); 6] = [
    (r"^r\d+,c\d+", "Larger than Life"),
    (r"^map", "MAP"),
    (r"^w\d+$", "one-dimensional"),
    (r"^[bs]?\d*/[bs]?\d*/[cg]?\d+[hv]?$", "Generations"),
    (r"^[bs\d/]+[hv]$", "hexagonal and von Neumann"),
    (r"^[bs][\d/_][bs\d/_aceijknqrtwyz-]*$", "non-totalistic"),
];

impl FromStr for RuleSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, topology) = match text.split_once(':') {
            Some((name, topology)) => (name.trim(), Some(topology.trim())),
            None => (text.trim(), None),
        };
        let known = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let rule = LifeLike::parse(known.map_or(name, |(_, spelling)| spelling))?;
        let rule = Rule::LifeLike(rule.ok_or_else(|| unknown(name))?);
        Ok(Self { rule, world: topology.map(World::from_topology).transpose()? })
    }
}

fn unknown(name: &str) -> String {
    let kind = UNSUPPORTED.iter().find(|(shape, _)| pattern(shape).is_match(name.as_bytes()));
    match kind {
        Some((_, kind)) => format!("{kind} rules such as {} are not supported", excerpt(name)),
        None => format!("unknown rule {}; use B/S notation, as in B36/S23", excerpt(name)),
    }
}

/// Rule strings are ASCII, in any letter case.
fn pattern(shape: &str) -> regex::bytes::Regex {
    regex::bytes::Regex::new(&format!("(?i-u){shape}")).expect("the pattern is fixed")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn canonical(text: &str) -> String {
        match text.parse::<RuleSpec>() {
            Ok(spec) => {
                format!("{}{}", spec.rule, spec.world.map(World::topology).unwrap_or_default())
            }
            Err(cause) => cause,
        }
    }

    #[test]
    fn spellings_become_gollys() {
        for life in ["B3/S23", "b3s23", "S23/B3", "s32b3", "23/3", "Life", "LIFE:T0,0", "B3/S23:P0"]
        {
            assert_eq!(canonical(life), "B3/S23", "{life}");
        }
        assert_eq!(canonical("b3"), "B3/S");
        assert_eq!(canonical("/2"), "B2/S");
        assert_eq!(canonical("S2"), "B/S2");
        assert_eq!(canonical("highlife:t10,8"), "B36/S23:T10,8");
        assert_eq!(canonical("Seeds:p10"), "B2/S:P10,10");
        assert_eq!(canonical("DayAndNight:T0,7"), "B3678/S34678:T0,7");
    }

    #[test]
    fn other_rules_are_refused_by_name() {
        for (rule, name) in [
            ("B03/S23", "B0"),
            ("B9/S", "8 neighbours"),
            ("345/2/4", "Generations"),
            ("B2/S34H", "hexagonal"),
            ("B3/S2-i34q", "non-totalistic"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("B3/S23:K10*,10", "Klein bottle"),
            ("B3/S23:T30+7,20", "shifted torus"),
            ("B3/S23:T9999999999,1", "must be 0 to"),
            ("23", "unknown rule"),
            ("", "unknown rule"),
        ] {
            assert!(canonical(rule).contains(name), "{rule}: {}", canonical(rule));
        }
    }
}
