//! The physics: a point mass in a uniform field.

use bstr::BString;

/// In N·m²/kg². Known answers depend on exactly this value, which is that of CODATA 2010.
const GRAVITATIONAL_CONSTANT: f64 = 6.67384e-11;

#[derive(Clone, Debug, PartialEq)]
pub struct Bird {
    pub name: BString,
    pub speed: f64,
    pub angle: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Planet {
    pub name: BString,
    pub mass: f64,
    pub radius: f64,
}

impl Planet {
    pub fn surface_gravity(&self) -> f64 {
        GRAVITATIONAL_CONSTANT * self.mass / (self.radius * self.radius)
    }
}

#[derive(Clone, Copy)]
pub struct Flight {
    height: f64,
    forward_speed: f64,
    upward_speed: f64,
    gravity: f64,
}

impl Flight {
    pub fn new(bird: &Bird, planet: &Planet, height: f64) -> Self {
        // The system's sine may differ in the last bit from one platform to the next.
        let (sine, cosine) = libm::sincos(bird.angle);
        let gravity = planet.surface_gravity();
        Self {
            height,
            forward_speed: bird.speed * cosine,
            upward_speed: bird.speed * sine,
            gravity,
        }
    }

    /// The distance and the height, `time` seconds after the launch.
    pub fn position(self, time: f64) -> (f64, f64) {
        let fall = 0.5 * self.gravity * time * time;
        (self.forward_speed * time, self.height + self.upward_speed * time - fall)
    }
}
