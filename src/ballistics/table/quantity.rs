//! What a column can hold: its names, its units and its valid values.

use std::f64::consts::PI;

use bstr::ByteSlice;

use crate::text::excerpt;
use crate::text::numerals::Convention;

/// Its spellings, and its size in SI.
type Unit = (&'static [&'static str], f64);

pub struct Quantity {
    /// In lower case. The first is used in messages.
    pub names: &'static [&'static str],
    /// The first is assumed if none is stated.
    units: &'static [Unit],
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
    names: &["mass", "massa", "weight", "gewicht"],
    units: &[(&["kg", "kilogram", "kilograms"], 1.0), (&["g", "gram", "grams"], 0.001)],
    is_valid: |mass| (1e-9..=1e60).contains(&mass),
    validity: "above 0: from 1e-9 kg to 1e60 kg",
};

const KILOMETRE: Unit = (&["km", "kilometer", "kilometers", "kilometre", "kilometres"], 1000.0);
const METRE: Unit = (&["m", "meter", "meters", "metre", "metres"], 1.0);
const CENTIMETRE: Unit = (&["cm", "centimeter", "centimeters", "centimetre", "centimetres"], 0.01);

pub const RADIUS: Quantity = Quantity {
    names: &["radius", "straal"],
    units: &[KILOMETRE, METRE, CENTIMETRE],
    is_valid: |radius| (1e-9..=1e30).contains(&radius),
    validity: "above 0: from 1e-9 m to 1e30 m",
};

pub const DIAMETER: Quantity = Quantity {
    names: &["diameter", "doorsnede", "middellijn"],
    units: &[METRE, CENTIMETRE, (&["mm"], 0.001), KILOMETRE],
    is_valid: |diameter| (1e-9..=1e6).contains(&diameter),
    validity: "above 0: from 1e-9 m to 1e6 m",
};

pub const DRAG_COEFFICIENT: Quantity = Quantity {
    names: &[
        "drag coefficient",
        "drag",
        "cd",
        "cw",
        "weerstand",
        "weerstandscoëfficiënt",
        "weerstandscoefficient",
        "luchtweerstand",
        "luchtweerstandscoëfficiënt",
    ],
    units: &[(&["-", "1", ""], 1.0)],
    is_valid: |coefficient| coefficient == 0.0 || (1e-9..=1e3).contains(&coefficient),
    validity: "0, or from 1e-9 to 1000",
};

pub const AIR_DENSITY: Quantity = Quantity {
    names: &[
        "air density",
        "air",
        "atmosphere",
        "atmospheric",
        "lucht",
        "luchtdichtheid",
        "atmosfeer",
        "rho",
        "ρ",
    ],
    units: &[
        (&["kg/m3", "kg/m³", "kg/m^3", "kg/m\u{fffd}", "kg_m3", "g/l"], 1.0),
        (&["g/m3", "g/m³", "g/m^3"], 0.001),
        (&["g/cm3", "g/cm³", "g/cm^3"], 1000.0),
    ],
    is_valid: |density| density == 0.0 || (1e-30..=1e6).contains(&density),
    validity: "0, or from 1e-30 to 1e6 kg/m3",
};

/// Of the air, or of the planet itself.
pub const DENSITY: Quantity = Quantity {
    names: &["density", "dichtheid"],
    is_valid: |density| density >= 0.0,
    validity: "0 or more",
    ..AIR_DENSITY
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

    /// The number in a field, and the size of any unit that is typed after it.
    pub fn split<'a>(&self, field: &'a [u8]) -> (&'a [u8], Option<f64>) {
        if field.last().is_none_or(u8::is_ascii_digit) && !field.contains(&b'/') {
            return (field, None);
        }
        let is_numeric = |&byte: &u8| byte.is_ascii_digit() || b"+-.,' eE".contains(&byte);
        let (number, unit) =
            field.split_at(field.iter().take_while(|byte| is_numeric(byte)).count());
        let unit =
            self.unit(unit.to_str_lossy().to_lowercase().trim()).ok().filter(|_| !unit.is_empty());
        unit.map_or((field, None), |unit| (number.trim_ascii(), Some(unit)))
    }

    /// Reads a field in a column whose unit has the size `unit`.
    pub fn value(&self, field: &[u8], unit: f64, convention: &Convention) -> Result<f64, String> {
        let (name, (number, own_unit)) = (self.name(), self.split(field));
        match convention.number(number)?.map(|value| value * own_unit.unwrap_or(unit)) {
            _ if field.is_empty() => Err(format!("the {name} is missing")),
            None => Err(format!("the {name} {} is not a number", excerpt(field))),
            Some(value) if value.is_finite() && (self.is_valid)(value) => Ok(value),
            Some(_) => {
                Err(format!("the {name} is {}, but must be {}", excerpt(field), self.validity))
            }
        }
    }
}
