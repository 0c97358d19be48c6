//! Flight through air, which has no closed formula and is integrated numerically.
//!
//! The air brakes a bird in proportion to the square of its speed:
//!
//! ```text
//! acceleration = -drag * speed * velocity - (0, gravity)
//! ```
//!
//! The method is Dormand and Prince's Runge-Kutta pair. Each step is of fifth order, and its
//! difference from a step of fourth order estimates the error. A step whose error is too large is
//! tried again shorter, and a small error makes the next step longer.
//!
//! The ends of the steps are kept as *knots*. The motion at any other time comes from one short
//! step from the knot before it. So an answer does not depend on which times were asked for
//! earlier.
//!
//! ```text
//! knots    0---1-----2--------3------------4 . . . . . . . . . . .
//!                    +--> t                  a formula from here on
//! ```
//!
//! Every flight ends in a fall at the terminal speed. There the steps cannot grow without becoming
//! unstable, so the last part of a flight has a formula. A feather can then fall for years at no
//! cost.

use super::motion::Motion;

/// The error that one step may have, relative to the speed. This keeps the error of a whole flight
/// far below 1e-6.
const TOLERANCE: f64 = 1e-10;

/// The formula takes over when the velocity is this near to the terminal velocity, relative to the
/// terminal speed.
const TERMINAL_TOLERANCE: f64 = 1e-8;

/// The method's Butcher tableau: for each stage, the weights of the slopes before it. The last
/// stage is the step itself.
const STAGES: [&[f64]; 6] = [
    &[1.0 / 5.0],
    &[3.0 / 40.0, 9.0 / 40.0],
    &[44.0 / 45.0, -56.0 / 15.0, 32.0 / 9.0],
    &[19372.0 / 6561.0, -25360.0 / 2187.0, 64448.0 / 6561.0, -212.0 / 729.0],
    &[9017.0 / 3168.0, -355.0 / 33.0, 46732.0 / 5247.0, 49.0 / 176.0, -5103.0 / 18656.0],
    &[35.0 / 384.0, 0.0, 500.0 / 1113.0, 125.0 / 192.0, -2187.0 / 6784.0, 11.0 / 84.0],
];

/// The weights that give the difference between the two orders.
const ERROR_WEIGHTS: [f64; 7] = [
    71.0 / 57600.0,
    0.0,
    -71.0 / 16695.0,
    71.0 / 1920.0,
    -17253.0 / 339200.0,
    22.0 / 525.0,
    -1.0 / 40.0,
];

pub struct Integrator {
    gravity: f64,
    drag: f64,
    terminal_speed: f64,
    /// In order of time. They are added as later times are asked for.
    knots: Vec<Knot>,
    /// The length of the next step to try, in seconds.
    next_step: f64,
}

#[derive(Clone, Copy)]
struct Knot {
    time: f64,
    motion: Motion,
}

impl Integrator {
    pub fn new(start: Motion, gravity: f64, drag: f64) -> Self {
        let terminal_speed = (gravity / drag).sqrt();
        let next_step = 0.01 / (drag * start.speed().max(terminal_speed));
        Self {
            gravity,
            drag,
            terminal_speed,
            knots: vec![Knot { time: 0.0, motion: start }],
            next_step,
        }
    }

    pub fn at(&mut self, time: f64) -> Motion {
        loop {
            let Knot { time: end, motion: last } = self.knots[self.knots.len() - 1];
            if time <= end {
                let Knot { time: start, motion } =
                    self.knots[self.knots.partition_point(|knot| knot.time <= time) - 1];
                let (motion, _error) = self.step(motion, time - start);
                return motion;
            }
            if last.forward.abs() + (last.upward + self.terminal_speed).abs()
                <= TERMINAL_TOLERANCE * self.terminal_speed
            {
                return self.fall(last, time - end);
            }
            self.try_step(end, last);
        }
    }

    /// Tries one step from the last knot, and adds a knot if it is accurate enough. Either way,
    /// adapts the length of the next step.
    fn try_step(&mut self, time: f64, last: Motion) {
        let (next, error) = self.step(last, self.next_step);
        let allowed = TOLERANCE * last.speed().max(next.speed());
        if error <= allowed {
            self.knots.push(Knot { time: time + self.next_step, motion: next });
        }
        // `max` also turns the NaN of a step that has overflowed into the smallest factor.
        let factor = (0.9 * libm::pow(allowed / error, 0.2)).max(0.2);
        self.next_step *= factor.min(5.0);
    }

    /// The motion after `duration`, and the error of its velocity.
    fn step(&self, from: Motion, duration: f64) -> (Motion, f64) {
        let slope = |motion: Motion| {
            let braking = self.drag * motion.speed();
            [
                motion.forward,
                motion.upward,
                -braking * motion.forward,
                -braking * motion.upward - self.gravity,
            ]
        };
        let change = |weights: &[f64], slopes: &[[f64; 4]; 7]| -> [f64; 4] {
            std::array::from_fn(|at| {
                duration
                    * weights
                        .iter()
                        .zip(slopes)
                        .map(|(weight, slope)| weight * slope[at])
                        .sum::<f64>()
            })
        };
        let (mut slopes, mut to) = ([slope(from); 7], from);
        for weights in STAGES {
            let [x, y, forward, upward] = change(weights, &slopes);
            to = Motion {
                x: from.x + x,
                y: from.y + y,
                forward: from.forward + forward,
                upward: from.upward + upward,
            };
            slopes[weights.len()] = slope(to);
        }
        let [_, _, forward, upward] = change(&ERROR_WEIGHTS, &slopes);
        (to, forward.abs() + upward.abs())
    }

    /// The motion `duration` after a knot at which the bird falls at the terminal speed. The
    /// remaining forward speed decays exponentially.
    fn fall(&self, from: Motion, duration: f64) -> Motion {
        let time_scale = self.terminal_speed / self.gravity;
        let remainder = libm::exp(-duration / time_scale);
        Motion {
            x: from.x + from.forward * time_scale * (1.0 - remainder),
            y: from.y - self.terminal_speed * duration,
            forward: from.forward * remainder,
            upward: -self.terminal_speed,
        }
    }
}
