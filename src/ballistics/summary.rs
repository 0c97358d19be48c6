//! The figures of a whole flight, and the angles that hit a target.
//!
//! Without air, all of these have formulas. With air they are searched for:
//!
//! - The best angle is where the range stops growing with the angle, and is found by bisection.
//! - To aim at a point, a golden-section search finds the angle that passes highest over it. If
//!   that clears the point, a bisection on each side finds the flat and the steep shot.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use super::flight::{Bird, Launch, Planet};
use super::search::{boundary, maximum};

pub struct Summary {
    pub flight_time: f64,
    /// Negative for a bird that flies backwards.
    pub range: f64,
    pub apex: f64,
    pub impact_speed: f64,
    /// The angle at which the same speed would carry furthest.
    pub best_angle: f64,
}

impl Summary {
    /// The titles of a row of the summary, which starts with the gravity.
    pub const TITLES: [&str; 6] =
        ["gravity", "flight_time", "range", "apex", "impact_speed", "best_angle"];
}

/// An input of a flight, which a row of the summary may repeat beside the results.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Speed,
    Angle,
    Height,
    Mass,
    Diameter,
    AirDensity,
}

impl Setting {
    pub const ALL: [Self; 6] =
        [Self::Speed, Self::Angle, Self::Height, Self::Mass, Self::Diameter, Self::AirDensity];

    pub fn title(self) -> &'static str {
        ["speed", "angle", "height", "mass", "diameter", "air_density"][self as usize]
    }

    /// The value in SI units, except that an angle is in degrees.
    pub fn of(self, bird: &Bird, planet: &Planet) -> f64 {
        match self {
            Self::Speed => bird.speed,
            Self::Angle => bird.angle.to_degrees(),
            Self::Height => bird.height,
            Self::Mass => bird.mass,
            Self::Diameter => bird.diameter,
            Self::AirDensity => planet.air_density,
        }
    }
}

impl Launch {
    pub fn summary(self) -> Summary {
        let mut flight = self.flight();
        let (apex_time, flight_time) = (flight.apex_time(), flight.landing_time());
        let (apex, impact) = (flight.at(apex_time).y, flight.at(flight_time));
        Summary {
            flight_time,
            range: impact.x,
            apex,
            impact_speed: impact.speed(),
            best_angle: self.best_angle(),
        }
    }

    fn best_angle(self) -> f64 {
        let Self { height, speed, gravity, drag, .. } = self;
        if speed == 0.0 && height == 0.0 {
            return FRAC_PI_4;
        }
        if drag == 0.0 || speed == 0.0 {
            return libm::atan2(speed, (speed * speed + 2.0 * gravity * height).sqrt());
        }
        let range = |angle: f64| {
            let mut flight = self.at_angle(angle);
            let time = flight.landing_time();
            flight.at(time).x
        };
        // The maximum of the range is too flat to find by comparing values, so this looks for where
        // its slope changes sign.
        const SPREAD: f64 = 5e-4;
        boundary(-FRAC_PI_4, FRAC_PI_2, 1e-7, |angle| range(angle + SPREAD) < range(angle - SPREAD))
    }

    /// The flat and the steep angle at which the flight passes through a point, if any does.
    pub fn aim(self, x: f64, y: f64) -> Option<[f64; 2]> {
        if x < 0.0 {
            return Some(self.aim(-x, y)?.map(|angle| PI - angle));
        }
        if x == 0.0 {
            let mut upward = self.at_angle(FRAC_PI_2);
            let time = upward.apex_time();
            let first = if y <= self.height { -FRAC_PI_2 } else { FRAC_PI_2 };
            return (y <= upward.at(time).y).then_some([first, FRAC_PI_2]);
        }
        match (self.speed, self.drag) {
            (0.0, _) => None,
            (_, 0.0) => self.aim_without_air(x, y),
            _ => self.aim_through_air(x, y),
        }
    }

    fn aim_without_air(self, x: f64, y: f64) -> Option<[f64; 2]> {
        let (squared, gravity) = (self.speed * self.speed, self.gravity);
        let need = gravity * x * x + 2.0 * (y - self.height) * squared;
        let discriminant = squared * squared - gravity * need;
        // At the very limit of the range, rounding must not make the answer no.
        let sum = squared + discriminant.max(0.0).sqrt();
        (discriminant >= -1e-14 * squared * squared)
            .then(|| [libm::atan2(need, x * sum), libm::atan2(sum, gravity * x)])
    }

    fn aim_through_air(self, x: f64, y: f64) -> Option<[f64; 2]> {
        // A flight is followed until it gets to x, or has fallen so far that it plainly misses.
        let floor = y.min(self.height) - x;
        let passing = |angle: f64| {
            let mut flight = self.at_angle(angle);
            let time =
                flight.time_when(x / self.speed, |motion| motion.x >= x || motion.y <= floor);
            let motion = flight.at(time);
            // The height above the floor at x or, as a negative number, the distance by which the
            // flight falls short of x.
            (motion.y - floor) - (x - motion.x)
        };
        let is_high_enough = |angle: f64| passing(angle) >= y - floor;
        let best = maximum(-FRAC_PI_2, FRAC_PI_2, 1e-10, passing);
        is_high_enough(best)
            .then(|| [-FRAC_PI_2, FRAC_PI_2].map(|end| boundary(end, best, 1e-10, is_high_enough)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::ballistics::motion::Motion;
    use crate::testing::seeded;

    const KIP: Launch = Launch {
        height: 10.0,
        speed: 26.0,
        angle: 34.6 * PI / 180.0,
        gravity: 6.67384e-11 * 5.9736e24 / (6378.1e3 * 6378.1e3),
        drag: 0.5 * 1.217 * 0.47 * PI * 0.01,
    };

    fn assert_near(found: f64, expected: f64, tolerance: f64) {
        assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
    }

    #[test]
    fn the_answers_of_another_integrator_hold() {
        let Summary { flight_time, range, apex, .. } = KIP.summary();
        for (found, expected) in [(flight_time, 3.411068), (range, 54.948987), (apex, 19.257705)] {
            assert_near(found, expected, 5e-7);
        }
    }

    /// The slow model: many small steps of the classic Runge-Kutta method.
    fn plodding(launch: Launch, duration: f64) -> Motion {
        let slope = |[_, _, u, v]: [f64; 4]| {
            [u, v, -launch.drag * u.hypot(v) * u, -launch.drag * u.hypot(v) * v - launch.gravity]
        };
        let moved = |from: [f64; 4], by: [f64; 4], time: f64| {
            std::array::from_fn(|at| from[at] + time * by[at])
        };
        let mut state = [
            0.0,
            launch.height,
            launch.speed * launch.angle.cos(),
            launch.speed * launch.angle.sin(),
        ];
        let step = duration / 20_000.0;
        for _ in 0..20_000 {
            let a = slope(state);
            let b = slope(moved(state, a, step / 2.0));
            let c = slope(moved(state, b, step / 2.0));
            let d = slope(moved(state, c, step));
            state = moved(
                state,
                std::array::from_fn(|at| a[at] + 2.0 * (b[at] + c[at]) + d[at]),
                step / 6.0,
            );
        }
        Motion { x: state[0], y: state[1], forward: state[2], upward: state[3] }
    }

    fn launches() -> impl Strategy<Value = Launch> {
        (
            select(vec![0.0, 10.0, 300.0]),
            1.0..60.0,
            -1.6..1.6,
            0.5..25.0,
            select(vec![0.0, 1e-4, 0.01, 0.5]),
        )
            .prop_map(|(height, speed, angle, gravity, drag)| Launch {
                height,
                speed,
                angle,
                gravity,
                drag,
            })
    }

    proptest! {
        #![proptest_config(seeded(100))]
        #[test]
        fn a_flight_follows_the_slow_model(launch in launches(), time in 0.0..30.0) {
            let (found, expected) = (launch.flight().at(time), plodding(launch, time));
            let scale = expected.x.abs() + expected.y.abs() + 1.0;
            prop_assert!(
                (found.x - expected.x).abs() + (found.y - expected.y).abs() < 1e-7 * scale
            );
        }

        #[test]
        fn both_angles_hit_up_to_the_greatest_range(
            launch in launches(),
            share in select(vec![0.01, -0.5, 0.9, 0.999]),
        ) {
            let furthest = Launch { angle: launch.summary().best_angle, ..launch }.summary().range;
            prop_assert!(
                launch.aim(furthest * 1.00001, 0.0).is_none()
                    && launch.aim(furthest * 0.99999, 0.0).is_some()
            );
            for angle in launch.aim(share * furthest, 0.0).unwrap() {
                assert_near(
                    Launch { angle, ..launch }.summary().range,
                    share * furthest,
                    1e-6 * furthest,
                );
            }
        }

        #[test]
        fn a_point_of_a_flight_gives_its_angle_back(launch in launches(), time in 0.05..1.0) {
            prop_assume!(launch.angle.abs() < 1.5);
            let Motion { x, y, .. } = launch.flight().at(time);
            prop_assert!(
                launch.aim(x, y).unwrap().iter().any(|angle| (angle - launch.angle).abs() < 1e-5)
            );
        }

        #[test]
        fn every_search_ends_and_no_extreme_gives_nan(
            height in select(vec![0.0, 1e-320, 1e-9, 1e12]),
            speed in select(vec![0.0, 1e-320, 1e-160, 1e-9, 20.0, 3e8]),
            distance in select(vec![1e-320, 1.0, 1e12]),
            angle in select(vec![0.0, FRAC_PI_2, -FRAC_PI_2, PI, 1.0]),
            gravity in select(vec![1e-79, 9.8, 1e68]),
            drag in select(vec![0.0, 1e-90, 0.01, 1e29]),
        ) {
            let launch = Launch { height, speed, angle, gravity, drag };
            let Summary { flight_time, range, apex, impact_speed, best_angle } = launch.summary();
            let (angles, late) =
                (launch.aim(distance, 0.0).unwrap_or_default(), launch.flight().at(1e12));
            let figures = [
                flight_time,
                range,
                apex,
                impact_speed,
                best_angle,
                angles[0],
                angles[1],
                late.x,
                late.y,
            ];
            prop_assert!(figures.iter().all(|figure| figure.is_finite()), "{figures:?}");
        }
    }
}
