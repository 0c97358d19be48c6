//! The times at which a flight is sampled.

use clap::Args;

use crate::ballistics::Air;
use crate::ballistics::trajectory::Sampling;
use crate::cli::values;

const USUAL_DURATION: f64 = 30.0;
const USUAL_SAMPLES: u64 = 100;

#[derive(Args)]
pub struct SamplingArgs {
    /// The last time, in seconds
    #[arg(long, value_name = "S", default_value_t = USUAL_DURATION, value_parser = seconds)]
    duration: f64,

    /// Let the last time be the moment of impact
    #[arg(long, conflicts_with = "duration")]
    landing: bool,

    /// The number of times, both ends included
    #[arg(long, value_name = "N", default_value_t = USUAL_SAMPLES, hide_short_help = true)]
    #[arg(value_parser = |text: &str| values::count_between(text, 2, 1_000_000_000))]
    samples: u64,
}

fn seconds(text: &str) -> Result<f64, String> {
    let value = Some(values::finite(text)?).filter(|value| (0.0..=1e12).contains(value));
    value.ok_or_else(|| "expected a number from 0 to 1e12".to_owned())
}

impl SamplingArgs {
    pub fn to_sampling(&self, air: Air) -> Sampling {
        Sampling { air, duration: (!self.landing).then_some(self.duration), samples: self.samples }
    }

    /// `plot` refuses other values for flights that are already sampled.
    pub fn is_default(&self) -> bool {
        (self.duration, self.landing, self.samples) == (USUAL_DURATION, false, USUAL_SAMPLES)
    }
}
