//! `birds plot`.

use anyhow::Result;
use clap::Args;

use super::experiment::{ExperimentArgs, SamplingArgs};
use crate::ballistics::Planet;
use crate::ballistics::plot::{Flights, Layout};
use crate::cli::picture::ChartArgs;
use crate::cli::{Context, console};
use crate::text::{Fault, InFile, Input, Wait, require};

#[derive(Args)]
pub struct PlotArgs {
    #[command(flatten)]
    pub chart: ChartArgs,
    #[command(flatten)]
    experiment: ExperimentArgs,
    #[command(flatten)]
    sampling: SamplingArgs,
}

impl PlotArgs {
    pub fn run(&self, context: &Context) -> Result<()> {
        self.chart.draw(context, |title| {
            console::begin_task("samples", None);
            let planets = self
                .experiment
                .has_planets()
                .then(|| self.experiment.planets(context))
                .transpose()?;
            let mut input = context.open(self.experiment.file.as_deref())?;
            let name = input.name().to_owned();
            let flights = match Layout::detect(&mut input).in_file(&name)? {
                Some(layout) => self.read(layout, &mut input).in_file(&name)?,
                None => {
                    self.fly(&planets.map_or_else(|| self.experiment.planets(context), Ok)?, input)?
                }
            };
            Ok(flights.chart(title)?)
        })
    }

    fn read(&self, layout: Layout, input: &mut Input) -> Result<Flights, Fault> {
        require!(
            !self.experiment.changes_physics() && self.sampling.is_usual(),
            "these flights are already computed; give those options to 'birds fly'"
        );
        let mut choices = self.experiment.choices();
        let flights = layout.read(input, &mut choices)?;
        choices.iter().try_for_each(|choice| choice.finish())?;
        Ok(flights)
    }

    fn fly(&self, planets: &[Planet], input: Input) -> Result<Flights> {
        let (mut birds, mut flights) = (self.experiment.birds(input), Flights::default());
        let sampling = self.sampling.on(self.experiment.platform());
        while let Some(bird) = birds.next(Wait::Yes)? {
            flights.fly(sampling, &bird, planets)?;
            console::advance(sampling.samples * planets.len() as u64);
        }
        Ok(flights)
    }
}
