//! One run of a study or a recipe, which is read by the names in its scenario.

use ecotone_engine::{Observing, Simulation};
use ecotone_scenario::Scenario;

use crate::statistics::mean;
use crate::{count, run_to, species, start};

pub struct Run<'a> {
    scenario: &'a Scenario,
    pub world: Simulation,
}

impl<'a> Run<'a> {
    pub fn new(scenario: &'a Scenario, seed: u64) -> Self {
        Self { scenario, world: start(scenario, seed, Observing::Counts) }
    }

    pub fn until(&mut self, time: impl Into<f64>) -> &Self {
        run_to(&mut self.world, self.scenario.clock().tick_at(time.into()));
        self
    }

    pub fn finish(&mut self) -> &Self {
        run_to(&mut self.world, self.scenario.length());
        self
    }

    pub fn follow(&mut self, times: &[u32], read: impl Fn(&Self) -> f64) -> Vec<f64> {
        times.iter().map(|&time| read(self.until(time))).collect()
    }

    /// The mean of each of some numbers at every census from one time to another, leaving out what is no number.
    pub fn over<const N: usize>(
        &mut self,
        [from, to]: [u32; 2],
        read: impl Fn(&Self) -> [f64; N],
    ) -> [f64; N] {
        let every = self.scenario.clock().time(self.scenario.census_every());
        let times = (0..)
            .map(|census| f64::from(from) + every * f64::from(census))
            .take_while(|&time| time <= to.into());
        let samples = Vec::from_iter(times.map(|time| read(self.until(time))));
        std::array::from_fn(|column| {
            mean(&Vec::from_iter(samples.iter().map(|own| own[column]).filter(|own| !own.is_nan())))
        })
    }

    pub fn alive(&self, name: &str) -> f64 {
        count(&self.world, name) as f64
    }

    /// An expression's value for each living member of a species.
    pub fn each(&self, of: &str, text: &str) -> Vec<f64> {
        let kind = species(&self.world, of);
        let expression = self.scenario.expression(kind, text).unwrap_or_else(|fault| panic!("{fault}"));
        self.world.evaluate(kind, &[&expression]).concat()
    }

    pub fn sum(&self, of: &str, text: &str) -> f64 {
        self.each(of, text).iter().sum()
    }

    pub fn observed(&self, of: &str, name: &str) -> f64 {
        crate::observed(&self.world, of, name)
    }

    /// The mean of a species' only gene.
    pub fn gene(&self, of: &str) -> f64 {
        crate::gene_mean(&self.world, of, 0)
    }

    pub fn deaths(&self, of: &str, cause: &str) -> f64 {
        crate::deaths(&self.world, of, cause)
    }
}
