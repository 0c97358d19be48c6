//! The built-in planets, which are used when the user gives none, and the example tables that the
//! tool can print.

use bstr::BString;

use super::Planet;
use super::flight::surface_gravity;

struct BuiltIn {
    name: &'static str,
    dutch_name: &'static str,
    /// In kg.
    mass: f64,
    /// The mean radius, in km.
    radius: f64,
    /// In kg/m³. For the giant planets, it is the density at a pressure of 1 bar.
    air_density: f64,
}

impl BuiltIn {
    const fn new(
        name: &'static str,
        dutch_name: &'static str,
        mass: f64,
        radius: f64,
        air_density: f64,
    ) -> Self {
        Self { name, dutch_name, mass, radius, air_density }
    }
}

const EARTH: BuiltIn = BuiltIn::new("Earth", "Aarde", 5.9722e24, 6371.0, 1.217);

/// The figures are from NASA's planetary fact sheets.
const PLANETS: [BuiltIn; 10] = [
    BuiltIn::new("Mercury", "Mercurius", 3.3010e23, 2439.7, 0.0),
    BuiltIn::new("Venus", "Venus", 4.8673e24, 6051.8, 65.0),
    EARTH,
    BuiltIn::new("Moon", "Maan", 7.346e22, 1737.4, 0.0),
    BuiltIn::new("Mars", "Mars", 6.4169e23, 3389.5, 0.016),
    BuiltIn::new("Jupiter", "Jupiter", 1.89813e27, 69911.0, 0.16),
    BuiltIn::new("Saturn", "Saturnus", 5.6832e26, 58232.0, 0.19),
    BuiltIn::new("Uranus", "Uranus", 8.6811e25, 25362.0, 0.42),
    BuiltIn::new("Neptune", "Neptunus", 1.02409e26, 24622.0, 0.45),
    BuiltIn::new("Pluto", "Pluto", 1.303e22, 1188.0, 0.0),
];

impl Planet {
    /// The starting point for a planet that is given only by its gravity. It has the air of the
    /// Earth.
    pub const NAMELESS: Self =
        Self { name: BString::new(Vec::new()), gravity: 0.0, air_density: EARTH.air_density };
}

/// Invented launches.
pub const BIRDS_EXAMPLE: &str = "\
# name\tspeed (km/h)\tangle (degrees)
Sparrow\t54\t45
Swift\t108\t30
Heron\t72\t60
Puffin\t90\t15
Lark\t63\t80
";

pub fn built_in_planets() -> Vec<Planet> {
    let planet = |&BuiltIn { name, mass, radius: kilometres, air_density, .. }: &BuiltIn| Planet {
        name: name.into(),
        gravity: surface_gravity(mass, kilometres * 1000.0),
        air_density,
    };
    PLANETS.iter().map(planet).collect()
}

/// The gravity of the built-in planet with this name, in English or Dutch and in any letter case.
pub fn built_in_gravity(name: &[u8]) -> Option<f64> {
    let is_named =
        |own: &[u8]| name.eq_ignore_ascii_case(own) || name.eq_ignore_ascii_case(dutch_name(own));
    built_in_planets()
        .into_iter()
        .find(|planet| is_named(&planet.name))
        .map(|planet| planet.gravity)
}

/// The Dutch name of a built-in planet. Any other name stays as it is.
pub fn dutch_name(name: &[u8]) -> &[u8] {
    PLANETS
        .iter()
        .find(|planet| planet.name.as_bytes() == name)
        .map_or(name, |planet| planet.dutch_name.as_bytes())
}

/// The built-in planets as a table.
pub fn planets_example() -> String {
    let rows = PLANETS.iter().map(|BuiltIn { name, mass, radius, air_density: air, .. }| {
        format!("{name}\t{mass:e}\t{radius}\t{air}\n")
    });
    format!("# name\tmass (kg)\tradius (km)\tair density (kg/m3)\n{}", rows.collect::<String>())
}
