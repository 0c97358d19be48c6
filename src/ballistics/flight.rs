//! The physics of one flight: a point mass in a uniform field of gravity, with or without air.
//!
//! A [`Bird`] and a [`Planet`] give a [`Launch`], and that gives a [`Flight`], which can be asked
//! where the bird is at any time. Without air the flight is a parabola. With air, `drag.rs`
//! integrates it, and events such as the landing are found by bisection.

use std::f64::consts::{FRAC_PI_4, PI};

use bstr::BString;

use super::drag::Integrator;
use super::motion::Motion;
use super::search::boundary;

/// In N·m²/kg². Known answers depend on exactly this value, which is that of CODATA 2010.
pub const GRAVITATIONAL_CONSTANT: f64 = 6.67384e-11;

#[derive(Clone, Debug, PartialEq)]
pub struct Bird {
    pub name: BString,
    pub speed: f64,
    pub angle: f64,
    pub mass: f64,
    pub diameter: f64,
    pub drag_coefficient: f64,
    /// The height of the platform that the bird is launched from.
    pub height: f64,
}

impl Bird {
    /// Unless something else is said, a bird is a smooth ball of 1 kg and 20 cm.
    pub const USUAL: Self = Self {
        name: BString::new(Vec::new()),
        speed: 0.0,
        angle: 0.0,
        mass: 1.0,
        diameter: 0.2,
        drag_coefficient: 0.47,
        height: 10.0,
    };
}

#[derive(Clone, Debug, PartialEq)]
pub struct Planet {
    pub name: BString,
    pub gravity: f64,
    pub air_density: f64,
}

pub fn surface_gravity(mass: f64, radius: f64) -> f64 {
    GRAVITATIONAL_CONSTANT * mass / (radius * radius)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Air {
    Ignored,
    Resists,
}

#[derive(Clone, Copy, Debug)]
pub struct Launch {
    pub height: f64,
    pub speed: f64,
    pub angle: f64,
    pub gravity: f64,
    /// The air slows the bird by this times its speed squared.
    pub drag: f64,
}

pub struct Flight {
    start: Motion,
    gravity: f64,
    /// `None` without air, where closed formulas suffice.
    integrator: Option<Integrator>,
}

impl Launch {
    pub fn new(bird: &Bird, planet: &Planet, air: Air) -> Self {
        let Bird { height, speed, angle, mass, diameter, drag_coefficient, .. } = *bird;
        let cross_section = FRAC_PI_4 * diameter * diameter;
        let drag = match air {
            Air::Ignored => 0.0,
            Air::Resists => 0.5 * planet.air_density * drag_coefficient * cross_section / mass,
        };
        Self { height, speed, angle, gravity: planet.gravity, drag }
    }

    pub fn flight(self) -> Flight {
        // The system's sine may differ in the last bit from one platform to the next.
        let (mut sine, mut cosine) = libm::sincos(self.angle);
        // No float is exactly a right angle, but the nearest one is meant as one.
        if self.angle != 0.0 && (self.angle / (PI / 2.0)).fract() == 0.0 && self.angle.abs() < 100.0
        {
            (sine, cosine) = (sine.round(), cosine.round());
        }
        let start = Motion {
            x: 0.0,
            y: self.height,
            forward: self.speed * cosine,
            upward: self.speed * sine,
        };
        let integrator = (self.drag > 0.0).then(|| Integrator::new(start, self.gravity, self.drag));
        Flight { start, gravity: self.gravity, integrator }
    }

    pub fn at_angle(self, angle: f64) -> Flight {
        Self { angle, ..self }.flight()
    }
}

impl Flight {
    #[inline(always)]
    pub fn at(&mut self, time: f64) -> Motion {
        match &mut self.integrator {
            Some(integrator) => integrator.at(time),
            None => self.without_air(time),
        }
    }

    #[inline(always)]
    pub fn without_air(&self, time: f64) -> Motion {
        let Motion { y, forward, upward, .. } = self.start;
        let fall = 0.5 * self.gravity * time * time;
        Motion {
            x: forward * time,
            y: y + upward * time - fall,
            forward,
            upward: upward - self.gravity * time,
        }
    }

    /// The kinetic plus the potential energy, per kilogram. Without air the energy is constant, so
    /// it is computed from the start, and rounding cannot make its last digit vary.
    pub fn energy(&self, motion: Motion) -> f64 {
        let Motion { y, forward, upward, .. } =
            if self.integrator.is_some() { motion } else { self.start };
        0.5 * (forward * forward + upward * upward) + self.gravity * y
    }

    /// When the bird is highest.
    pub fn apex_time(&mut self) -> f64 {
        match self.start.upward.max(0.0) / self.gravity {
            in_vacuum if self.integrator.is_none() || in_vacuum == 0.0 => in_vacuum,
            in_vacuum => self.time_when(in_vacuum, |motion| motion.upward <= 0.0),
        }
    }

    pub fn landing_time(&mut self) -> f64 {
        let Motion { y, upward, .. } = self.start;
        let downward = (upward * upward + 2.0 * self.gravity * y).sqrt();
        // Each form avoids the difference of two numbers that are nearly equal.
        let in_vacuum = if upward >= 0.0 {
            (upward + downward) / self.gravity
        } else {
            2.0 * y / (downward - upward)
        };
        if self.integrator.is_none() || in_vacuum == 0.0 {
            return in_vacuum;
        }
        self.time_when(in_vacuum, |motion| motion.y <= 0.0 && motion.upward <= 0.0)
    }

    /// The first time at which `has_happened` holds. It must hold at some time, and from then on.
    /// The search doubles or halves `guess` until it brackets that time, and then bisects.
    pub fn time_when(&mut self, guess: f64, has_happened: impl Fn(Motion) -> bool) -> f64 {
        let mut has_happened = |time| has_happened(self.at(time));
        // Doubling gets nowhere from zero, nor halving from infinity.
        let mut late = guess.clamp(f64::MIN_POSITIVE, f64::MAX / 2.0);
        while !has_happened(late) && late < f64::MAX / 2.0 {
            late *= 2.0;
        }
        while has_happened(late / 2.0) && late > f64::MIN_POSITIVE {
            late /= 2.0;
        }
        boundary(late / 2.0, late, late * 1e-14, has_happened)
    }
}
