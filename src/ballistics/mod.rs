//! Birds in flight. Every quantity is in SI units, and angles are in radians.

pub mod choice;
mod drag;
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
