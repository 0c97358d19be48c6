//! The tables that are built in.

use bstr::BString;

use super::Planet;
use super::flight::surface_gravity;

/// Name, Dutch name, mass in kg, mean radius in km and air in kg/m³ (at 1 bar for the giants),
/// after NASA's planetary fact sheets.
const PLANETS: [(&str, &str, f64, f64, f64); 10] = [
    ("Mercury", "Mercurius", 3.3010e23, 2439.7, 0.0),
    ("Venus", "Venus", 4.8673e24, 6051.8, 65.0),
    ("Earth", "Aarde", 5.9722e24, 6371.0, 1.217),
    ("Moon", "Maan", 7.346e22, 1737.4, 0.0),
    ("Mars", "Mars", 6.4169e23, 3389.5, 0.016),
    ("Jupiter", "Jupiter", 1.89813e27, 69911.0, 0.16),
    ("Saturn", "Saturnus", 5.6832e26, 58232.0, 0.19),
    ("Uranus", "Uranus", 8.6811e25, 25362.0, 0.42),
    ("Neptune", "Neptunus", 1.02409e26, 24622.0, 0.45),
    ("Pluto", "Pluto", 1.303e22, 1188.0, 0.0),
];

impl Planet {
    /// What is given a gravity and nothing else has the air of the Earth.
    pub const NAMELESS: Self =
        Self { name: BString::new(Vec::new()), gravity: 0.0, air_density: PLANETS[2].4 };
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
    let planet = |&(name, _, mass, kilometres, air_density): &(&str, _, _, f64, _)| Planet {
        name: name.into(),
        gravity: surface_gravity(mass, kilometres * 1000.0),
        air_density,
    };
    PLANETS.iter().map(planet).collect()
}

/// That of the built-in planet with this name, in English or Dutch and in any letter case.
pub fn built_in_gravity(name: &[u8]) -> Option<f64> {
    let is_named =
        |own: &[u8]| name.eq_ignore_ascii_case(own) || name.eq_ignore_ascii_case(dutch_name(own));
    built_in_planets()
        .into_iter()
        .find(|planet| is_named(&planet.name))
        .map(|planet| planet.gravity)
}

/// The other name of a built-in planet. Any other name stays as it is.
pub fn dutch_name(name: &[u8]) -> &[u8] {
    PLANETS
        .iter()
        .find(|planet| planet.0.as_bytes() == name)
        .map_or(name, |planet| planet.1.as_bytes())
}

/// The built-in planets as a table.
pub fn planets_example() -> String {
    let rows = PLANETS
        .iter()
        .map(|(name, _, mass, radius, air)| format!("{name}\t{mass:e}\t{radius}\t{air}\n"));
    format!("# name\tmass (kg)\tradius (km)\tair density (kg/m3)\n{}", rows.collect::<String>())
}
