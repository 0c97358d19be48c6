//! The list of all rules. A new family is a file beside this one, and a line here.

use super::{Definition, generations, life_history, life_like, slime, transport, wireworld};
use crate::text::Fault;

/// Returns None for a name that is not of its family.
type Family = fn(&str) -> Result<Option<Definition>, Fault>;

pub const FAMILIES: [Family; 3] = [transport::parse, life_like::parse, generations::parse];

type Constructor = fn() -> Definition;

/// The rules that are known by name.
pub const NAMED: [(&str, Constructor); 10] = [
    ("Life", life_like::life),
    ("HighLife", life_like::high_life),
    ("Seeds", life_like::seeds),
    ("DayAndNight", life_like::day_and_night),
    ("BriansBrain", generations::brians_brain),
    ("StarWars", generations::star_wars),
    ("WireWorld", wireworld::define),
    ("LifeHistory", life_history::define),
    ("Transport", transport::define),
    ("Slime", slime::define),
];
