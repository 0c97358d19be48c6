//! Birds in flight, for `birds`. Every quantity is in SI units, and angles are in radians.
//!
//! Birds and planets come from a `table` or from a `sweep` of values. `flight` has the physics,
//! with `drag` for flight through air. A flight is then sampled as a `trajectory`, reduced to a
//! `summary`, or drawn as a `plot`. `diff` compares such tables, and `fit` finds the launch behind one.

pub mod choice;
pub mod diff;
mod drag;
mod fit;
mod flight;
mod motion;
mod planets;
pub mod plot;
mod search;
pub mod stored;
pub mod summary;
pub mod sweep;
pub mod table;
pub mod trajectory;

pub use flight::{Air, Bird, Launch, Planet};
pub use planets::{BIRDS_EXAMPLE, built_in_planets, dutch_name, planets_example};

/// What a user could do about a fault. The command line knows which flag does it.
pub enum Remedy {
    FewerPlanets,
}
