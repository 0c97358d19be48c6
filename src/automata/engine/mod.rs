//! Computes generations.

mod dense;
mod kernel;
#[cfg(test)]
mod tests;
mod tiles;

pub use dense::Dense;
