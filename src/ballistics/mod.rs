//! Birds in flight. Every quantity is in SI units, and angles are in radians.

pub mod choice;
mod drag;
mod flight;
mod motion;
mod planets;
pub mod plot;
mod search;
mod summary;
pub mod table;
pub mod trajectory;

pub use flight::{Bird, Launch, Planet, Platform};
pub use planets::{BIRDS_EXAMPLE, built_in_planets, dutch_name, planets_example};

/// What a user could do about a fault. The command line knows which flag does it.
pub enum Remedy {
    FewerPlanets,
}
