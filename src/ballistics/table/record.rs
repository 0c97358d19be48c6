//! What the rows of a table become: birds and planets.

use std::f64::consts::PI;

use bstr::BString;

use super::quantity::{self, Quantity};
use super::unit::Dimension;
use crate::ballistics::flight::surface_gravity;
use crate::ballistics::{Bird, Planet};
use crate::text::excerpt;

pub const MOST_QUANTITIES: usize = 6;

/// A value for each quantity of a record. The first two are always there.
pub type Values = [Option<f64>; MOST_QUANTITIES];

/// What a table of such records holds.
pub struct Kind {
    /// What a row is, in English and in Dutch.
    pub nouns: [&'static str; 2],
    /// The first two are required.
    pub quantities: &'static [&'static Quantity],
    /// How many of them may follow the name in a table without a header.
    pub untitled: usize,
    /// Whether each row is used as soon as it is read.
    pub is_streamed: bool,
    /// Whether its numbers are so large that `12,104` beside `4.87` must be thousands.
    pub has_thousands: bool,
}

impl Kind {
    pub fn required(&self) -> String {
        format!("name, {} and {}", self.quantities[0].name(), self.quantities[1].name())
    }

    pub fn is_unit(&self, text: &str) -> bool {
        let mut dimensions = self.quantities.iter().map(|quantity| quantity.dimension);
        dimensions.any(|it| it != Dimension::None && it.unit(text).is_some())
    }
}

pub trait Record: Clone {
    const KIND: &Kind;

    fn new(name: BString, values: Values) -> Self;
    fn name(&self) -> &[u8];

    /// Why the values are unlikely to be what the table means.
    fn doubt(&self, values: Values) -> Option<String>;
}

impl Record for Bird {
    const KIND: &Kind = &Kind {
        nouns: ["bird", "vogel"],
        quantities: &[
            &quantity::SPEED,
            &quantity::ANGLE,
            &quantity::MASS,
            &quantity::DIAMETER,
            &quantity::DRAG_COEFFICIENT,
            &quantity::HEIGHT,
        ],
        untitled: 5,
        is_streamed: true,
        has_thousands: false,
    };

    fn new(
        name: BString,
        [speed, angle, mass, diameter, drag_coefficient, height]: Values,
    ) -> Self {
        Self {
            name,
            speed: speed.unwrap_or_default(),
            angle: angle.unwrap_or_default(),
            mass: mass.unwrap_or(Self::USUAL.mass),
            diameter: diameter.unwrap_or(Self::USUAL.diameter),
            drag_coefficient: drag_coefficient.unwrap_or(Self::USUAL.drag_coefficient),
            height: height.unwrap_or(Self::USUAL.height),
        }
    }

    fn name(&self) -> &[u8] {
        &self.name
    }

    fn doubt(&self, _: Values) -> Option<String> {
        let degrees = self.angle.to_degrees();
        (degrees.abs() > 361.0).then(|| {
            format!(
                "{} has an angle of {degrees:.0} degrees, more than a full turn; check its unit",
                excerpt(&self.name)
            )
        })
    }
}

impl Record for Planet {
    const KIND: &Kind = &Kind {
        nouns: ["planet", "planeet"],
        quantities: &[
            &quantity::MASS,
            &quantity::RADIUS,
            &quantity::AIR_DENSITY,
            &quantity::DENSITY,
        ],
        untitled: 4,
        is_streamed: false,
        has_thousands: true,
    };

    fn new(name: BString, values @ [.., air_density, density, _, _]: Values) -> Self {
        let [mass, radius, own_density] = body(values);
        // Fact sheets give the density of the planet itself, in kg/m³ or in g/cm³. That is no air.
        let is_air = |density: &f64| {
            [1.0, 1000.0].iter().all(|unit| (density * unit / own_density - 1.0).abs() > 0.25)
        };
        let air_density = air_density.or(density.filter(is_air)).unwrap_or(0.0);
        Self { name, gravity: surface_gravity(mass, radius), air_density }
    }

    fn name(&self) -> &[u8] {
        &self.name
    }

    /// No planet is lighter than air or a hundred times as dense as lead, but one with a wrong
    /// unit is.
    fn doubt(&self, values: Values) -> Option<String> {
        let [mass, radius, density] = body(values);
        (!(1.0..1e6).contains(&density)).then(|| {
            format!(
                "{} would have a gravity of {:.1e} m/s2, with a mass of {:.2e} kg and a radius of {:.2e} km; \
                 if that is not meant, state their units, as in 'mass (10^24 kg)' or 'radius (m)'",
                excerpt(&self.name), self.gravity, mass, radius / 1000.0
            )
        })
    }
}

/// The mass, the radius and the density of a planet.
fn body([mass, radius, ..]: Values) -> [f64; 3] {
    let (mass, radius) = (mass.unwrap_or_default(), radius.unwrap_or_default());
    [mass, radius, mass / (4.0 / 3.0 * PI * radius * radius * radius)]
}
