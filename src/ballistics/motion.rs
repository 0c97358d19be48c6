//! The state of a flight at one moment.

/// Where a bird is and how fast it moves, with y upward from the ground.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub x: f64,
    pub y: f64,
    /// The horizontal velocity.
    pub forward: f64,
    /// The vertical velocity.
    pub upward: f64,
}

impl Motion {
    pub fn speed(self) -> f64 {
        (self.forward * self.forward + self.upward * self.upward).sqrt()
    }
}
