//! What a column can hold: its names, its units and its valid values.

use std::f64::consts::PI;

use bstr::ByteSlice;

use crate::text::excerpt;

pub struct Quantity {
    /// In lower case. The first is used in messages.
    pub names: &'static [&'static str],
    /// The spellings of each unit, and its size in SI. The first unit is assumed if none is stated.
    units: &'static [(&'static [&'static str], f64)],
    is_valid: fn(f64) -> bool,
    validity: &'static str,
}

const SPEED_OF_LIGHT: f64 = 299_792_458.0;

pub const SPEED: Quantity = Quantity {
    names: &["speed", "velocity", "snelheid", "beginsnelheid", "v", "v0"],
    units: &[
        (&["km/h", "km/u", "km/uur", "km/hr", "kmh", "kph", "km_h"], 1.0 / 3.6),
        (&["m/s", "m/sec", "mps", "ms", "m_s"], 1.0),
        (&["mph", "mi/h"], 0.44704),
    ],
    is_valid: |speed| (0.0..=SPEED_OF_LIGHT).contains(&speed),
    validity: "from 0 to the speed of light",
};

pub const ANGLE: Quantity = Quantity {
    names: &["angle", "hoek", "lanceerhoek", "theta", "θ"],
    units: &[
        // A degree sign that was saved as Windows-1252 is not UTF-8.
        (&["degrees", "degree", "deg", "graden", "graad", "°", "\u{fffd}"], PI / 180.0),
        (&["radians", "radian", "rad", "radialen", "radiaal"], 1.0),
    ],
    is_valid: |_| true,
    validity: "finite",
};

pub const MASS: Quantity = Quantity {
    names: &["mass", "massa"],
    units: &[(&["kg", "kilogram", "kilograms"], 1.0), (&["g", "gram", "grams"], 0.001)],
    is_valid: |mass| mass > 0.0 && mass <= 1e60,
    validity: "above 0, and at most 1e60 kg",
};

pub const RADIUS: Quantity = Quantity {
    names: &["radius", "straal"],
    units: &[
        (&["km", "kilometer", "kilometers", "kilometre", "kilometres"], 1000.0),
        (&["m", "meter", "meters", "metre", "metres"], 1.0),
        (&["cm", "centimeter", "centimeters", "centimetre", "centimetres"], 0.01),
    ],
    is_valid: |radius| (1e-9..=1e30).contains(&radius),
    validity: "above 0: from 1e-9 m to 1e30 m",
};

impl Quantity {
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    pub fn usual_unit(&self) -> f64 {
        self.units[0].1
    }

    /// The size in SI of a unit that is spelled in lower case.
    pub fn unit(&self, spelling: &str) -> Result<f64, String> {
        let compact = spelling.replace(' ', "");
        let unit = self.units.iter().find(|(spellings, _)| spellings.contains(&compact.as_str()));
        unit.map(|&(_, size)| size).ok_or_else(|| {
            let known: Vec<_> = self.units.iter().map(|(spellings, _)| spellings[0]).collect();
            format!(
                "unknown unit {} for the {}; use {}",
                excerpt(spelling),
                self.name(),
                known.join(", ")
            )
        })
    }

    /// Reads a field whose unit has the size `unit`.
    pub fn value(&self, field: &[u8], unit: f64) -> Result<f64, String> {
        let name = self.name();
        match number(field).map(|value| value * unit) {
            _ if field.is_empty() => Err(format!("the {name} is missing")),
            None => Err(format!("the {name} {} is not a number", excerpt(field))),
            Some(value) if value.is_finite() && (self.is_valid)(value) => Ok(value),
            Some(_) => {
                Err(format!("the {name} is {}, but must be {}", excerpt(field), self.validity))
            }
        }
    }
}

/// A finite number, with a decimal point or a decimal comma.
pub fn number(field: &[u8]) -> Option<f64> {
    let text = field.to_str().ok()?;
    let value = text.parse().or_else(|_| text.replacen(',', ".", 1).replacen('−', "-", 1).parse());
    value.ok().filter(|value: &f64| value.is_finite())
}
