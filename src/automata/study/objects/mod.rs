//! What a pattern leaves behind: things that repeat themselves when they are left alone.
//!
//! A *thing* is a group of cells that are within reach of each other, such as a bi-block. It is made
//! of *objects*, which is what a census counts: the bi-block of two blocks.

mod apgcode;
mod groups;
mod isotropic;
mod names;
mod orbit;
mod path;
mod run;
mod separate;
mod sets;
#[cfg(test)]
mod tests;

pub use self::apgcode::{decode, is_apgcode};
pub use self::groups::groups;
pub use self::isotropic::Isotropic;
pub use self::names::{apgcode_of, name_of};
pub use self::orbit::{Code, Orbit, Orbits, Thing};
pub use self::path::Path;
pub use self::run::Run;
