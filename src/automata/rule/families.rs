//! The list of all rules. A new family is a file beside this one, and a line here.

use super::{
    Definition, generations, larger, life_like, slime, suffixed, transport, von_neumann, wireworld,
    wolfram,
};
use crate::text::Fault;

/// Parses the name of a rule. It returns None for a name that is not in its family's notation.
type Family = fn(&str) -> Result<Option<Definition>, Fault>;

/// The families, in the order in which they are asked.
pub const FAMILIES: [Family; 6] = [
    transport::parse,
    wolfram::parse,
    larger::parse,
    life_like::parse,
    generations::parse,
    suffixed::parse,
];

type Constructor = fn() -> Definition;

/// The rules that are known by name.
pub const NAMED: [(&str, Constructor); 15] = [
    ("Life", life_like::life),
    ("HighLife", life_like::high_life),
    ("Seeds", life_like::seeds),
    ("DayAndNight", life_like::day_and_night),
    ("BriansBrain", generations::brians_brain),
    ("StarWars", generations::star_wars),
    ("WireWorld", wireworld::define),
    ("LifeHistory", suffixed::life_history),
    ("Transport", transport::define),
    ("Slime", slime::define),
    ("LifeSuper", suffixed::life_super),
    ("LifeInvestigator", suffixed::life_investigator),
    ("JvN29", von_neumann::jvn),
    ("Nobili32", von_neumann::nobili),
    ("Hutton32", von_neumann::hutton),
];

/// Names that older files use, each with the rule's present name.
pub const FORMER_NAMES: [(&str, &str); 3] =
    [("JvN-29", "JvN29"), ("JvN-32", "Nobili32"), ("modJvN-32", "Hutton32")];
