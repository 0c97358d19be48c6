use super::{Record, Table};
use crate::ballistics::{Bird, Planet, built_in_planets, planets_example};
use crate::testing::input;
use crate::text::Wait;

fn read<R: Record>(text: &str) -> Result<Vec<R>, String> {
    let mut table = Table::new(input(text));
    std::iter::from_fn(|| table.next_record(Wait::Yes).transpose())
        .collect::<Result<_, _>>()
        .map_err(|fault| fault.to_string())
}

#[test]
fn every_way_to_save_a_bird_gives_the_same_bird() {
    for text in [
        "Big Hen\t90\t22.5",
        "# naam\tsnelheid (km/h)\thoek (graden)\nBig Hen\t90,0\t22,5\n",
        "# my birds\n# name\tspeed(m/s)\tangle[rad]\n# a remark\nBig Hen\t25\t0.392699081698724",
        "Angle;NAME;Speed (mph);colour\n22,5;Big Hen;55,92340730136;\n;;;\n",
        "sep=,\n\"# name\",speed_ms,launch angle\n\"Big Hen\",25,\"22,5\"",
        "name       speed (m/s)   angle (°)\nBig Hen    25            22,5",
        "# name speed in m/s angle (in degrees)\nBig Hen 25 22.5",
        "# Birds with their speed (m/s) and angle in degrees.\nBig Hen\t25\t22.5",
        "# speed, angle and more of my birds\nBig Hen\t\t90\t22.5\t",
        "Birds of 2024,,\nmeasured,by me\n\nname,speed,angle\n,m/s,(deg)\nBig Hen,25,22.5",
        "Big Hen\t25 m/s\t22.5°",
        "name;speed（m/s）;angle\nBig Hen;25;22,5",
        "# The speed and angle of each bird\n# Bird launch speed and angle\nBig Hen\t90\t22.5",
        "# species,angle,speed\nBig Hen,22.5,90",
        "# speeds in m/s\nname\tspeed\tangle\nBig Hen\t25\t22.5",
        "# name\tspeed\tangle\n# -\tm/s\tdeg\n#Bird two\t?\t?\nBig Hen\t25\t22.5",
        "# name speed/(m/s) angle/deg\n# bird speed angle\nBig Hen 25 22.5",
        "planet,bird id,bird name,speed error,speed,angle\nMars,7,Big Hen,2,90,22.5",
        "# who\thow fast (m/s)\thow steep (deg)\nBig Hen\t25\t22.5",
    ] {
        let birds: Vec<Bird> = read(text).unwrap_or_else(|cause| panic!("{text}: {cause}"));
        let [Bird { name, speed, angle, .. }] = &birds[..] else { panic!("{text}: {birds:?}") };
        assert_eq!(name, "Big Hen", "{text}");
        assert!((speed - 25.0).abs() < 1e-9 && (angle.to_degrees() - 22.5).abs() < 1e-9, "{text}");
    }
}

#[test]
fn a_second_header_changes_the_units() {
    let birds: Vec<Bird> = read("A\t36\t0\n# name\tspeed (m/s)\tangle\nB\t36\t0").unwrap();
    assert_eq!([birds[0].speed, birds[1].speed], [10.0, 36.0]);
}

#[test]
fn what_is_doubtful_is_an_error() {
    for (text, cause) in [
        ("", "no table"),
        ("# only a remark", "no table"),
        ("A\t-1\t4", "1: the speed is '-1'"),
        ("A\tNaN\t4", "not a number"),
        ("A\t1\tinf", "not a number"),
        ("A\t\t4", "the speed is missing"),
        ("A\tfast\tsteep\nB\t1\t1", "1: the speed 'fast'"),
        ("A\t1 knot\t1", "not a number"),
        ("A\t1,250\t1.5", "mark for thousands"),
        ("name,speed,angle,mass\nA,1,1,0", "2: the mass is '0'"),
        ("A\t1\t\t2", "the angle is missing"),
        ("# speed (ft/s), angle (degrees)\nA\t1\t1", "unknown unit 'ft/s'"),
        ("# name, speed, elevation\nA,1,1", "no column 'angle'"),
        ("name,speed (m/s) x 10,angle\nA,1,1", "unknown unit"),
        ("A\t1", "has 2 fields"),
        ("A,93,6,34,6", "has 5 fields"),
        ("A 1.5 93.6 34.6", "has 4 fields"),
        ("Hen 1   20   30\nHen 2   20", "2: the row has 2 fields"),
        ("# name\tspeed (knots)\tangle", "unknown unit 'knots'"),
        ("name,speed,speed (m/s),angle", "two columns"),
        ("# naam\tmassa(kg)\tradius(km)\nAarde\t6e24\t6378", "no column 'speed'"),
    ] {
        let error = read::<Bird>(text).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
    assert!(read::<Planet>("# name, mass, diameter (km)\nA,1,1").unwrap_err().contains("radius"));
    assert!(read::<Planet>("# naam\tsnelheid\thoek\nKip\t1\t1").unwrap_err().contains("mass"));
    assert!(read::<Planet>("A\t0\t1").unwrap_err().contains("mass"));
    assert!(read::<Planet>("# name\tmass\tdiameter (km)\nA\t1\t1").unwrap_err().contains("radius"));
}

#[test]
fn planets_honour_their_units() {
    let planet = Planet { name: "P".into(), mass: 2.0, radius: 3.0, air_density: 0.0 };
    assert_eq!(read("# straal (cm)\tnaam\tmassa (g)\n300\tP\t2000"), Ok(vec![planet]));
    assert_eq!(read(&planets_example()), Ok(built_in_planets()));
}

#[test]
fn the_columns_for_drag_are_optional() {
    let bodies = |text: &str| -> Vec<_> {
        read::<Bird>(text)
            .unwrap()
            .iter()
            .map(|it| [it.mass, it.diameter, it.drag_coefficient])
            .collect()
    };
    let expected = [[2.0, 0.5, 0.25], [1.0, 0.2, 0.47]];
    assert_eq!(bodies("A\t1\t1\t2\t0.5\t0.25\nB\t1\t1"), expected);
    assert_eq!(
        bodies(
            "# naam\tsnelheid\thoek\tcw\tmassa (g)\tdiameter (cm)\nA\t1\t1\t0,25\t2000\t50\nB\t1\t1"
        ),
        expected
    );
    assert_eq!(
        bodies("name speed angle mass diameter drag coefficient\nA 1 1 2 0.5 0.25"),
        expected[..1]
    );
}

#[test]
fn the_density_of_a_planet_is_not_that_of_its_air() {
    for (title, value, air) in [
        ("air_density", 1.217, 1.217),
        ("luchtdichtheid (kg/m³)", 1.217, 1.217),
        ("density", 1.217, 1.217),
        ("density (kg/m3)", 5514.0, 0.0),
        ("air pressure (bar)", 1.0, 0.0),
        ("atmosphere", 1.0, 0.0),
        ("mean density", 5.51, 0.0),
    ] {
        let planets: Vec<Planet> =
            read(&format!("name,mass,radius,{title}\nEarth,5.97e24,6371,{value}")).unwrap();
        assert_eq!(planets[0].air_density, air, "{title}");
    }
}
