//! The notation of births and survivals, which Life-like and Generations rules share.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::conditions::Conditions;
use super::{HEXAGONAL, MOORE, Neighbours, VON_NEUMANN};
use crate::text::{Fault, excerpt, fault};

/// Matches two lists of conditions, each perhaps after a B or an S, then perhaps a number of
/// states, and then perhaps the letter of a neighbourhood.
static NOTATION: LazyLock<Regex> = LazyLock::new(|| {
    let list = r"([bs]?)((?:\d-?[aceijknqrtwyz]*)*)";
    pattern(&format!(r"^{list}([/_]?){list}(?:[/_][cg]?(\d+))?([hv]?)$"))
});

/// Compiles a regular expression for rule strings, which are ASCII in any letter case.
pub fn pattern(shape: &str) -> Regex {
    Regex::new(&format!("(?i-u){shape}")).expect("the pattern is fixed")
}

/// The parts of a rule such as `B3/S23`, `23/3`, `B2/S34H` or `345/2/4`.
pub struct Notation {
    pub birth: Conditions,
    pub survival: Conditions,
    pub neighbourhood: Neighbours,
    /// None if the rule does not say.
    pub state_count: Option<usize>,
}

impl Notation {
    /// A two-state rule that is known to be well formed.
    pub fn of(birth: &str, survival: &str) -> Self {
        let [birth, survival] = [birth, survival]
            .map(|text| Conditions::parse(text, MOORE).expect("the text is fixed"));
        Self { birth, survival, neighbourhood: MOORE, state_count: None }
    }

    /// None if `text` is not in this notation.
    pub fn parse(text: &str) -> Result<Option<Self>, Fault> {
        // Most runs are of Life, and this spares them the time to compile the regular expression.
        if text == "B3/S23" {
            return Ok(Some(Self::of("3", "23")));
        }
        let Some(parts) = NOTATION.captures(text.as_bytes()) else { return Ok(None) };
        let parts: [_; 8] =
            std::array::from_fn(|at| parts.get(at).map_or("", |part| &text[part.range()]));
        let [_, first_key, first, slash, second_key, second, states, suffix] = parts;
        let (birth, survival) = match (&*first_key.to_lowercase(), &*second_key.to_lowercase()) {
            ("", _) if slash.is_empty() => return Ok(None),
            ("b", "b") | ("s", "s") => return Ok(None),
            ("b", _) | (_, "s") => (first, second),
            _ => (second, first),
        };
        let neighbourhood = match suffix {
            "h" | "H" => HEXAGONAL,
            "v" | "V" => VON_NEUMANN,
            _ => MOORE,
        };
        let wrong = |cause: Fault| fault!("the rule {}: {cause}", excerpt(text));
        let birth = Conditions::parse(birth, neighbourhood).map_err(wrong)?;
        let survival = Conditions::parse(survival, neighbourhood).map_err(wrong)?;
        let state_count = match states.parse() {
            _ if states.is_empty() => None,
            Ok(count @ 2..=256) => Some(count),
            _ => return Err(wrong("there must be 2 to 256 states".into())),
        };
        Ok(Some(Self { birth, survival, neighbourhood, state_count }))
    }

    pub fn suffix(&self) -> &'static str {
        match self.neighbourhood {
            HEXAGONAL => "H",
            VON_NEUMANN => "V",
            _ => "",
        }
    }
}
