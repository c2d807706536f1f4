//! Experiments with a known answer, which show how often "selection or drift?" is right.

use std::path::Path;

use ecotone_engine::Observing;
use ecotone_lab::design::Proposal;
use ecotone_lab::findings::{Catalogue, Findings};
use ecotone_lab::gather::Gatherer;
use ecotone_scenario::NoFiles;

/// Runs in each experiment.
pub const REPLICATES: u32 = 10;

/// A scenario with one gene that acts on nothing, `marker`, and one that is selected, `asset`.
pub struct Case {
    /// What would mislead a comparison with another arm, or a test that takes changes to be normal.
    pub name: &'static str,
    scenario: &'static str,
}

/// Every case.
pub const CASES: [Case; 4] = [
    Case {
        name: "one-way mutation, and a gene that shortens generations",
        scenario: include_str!("selection/haste.toml"),
    },
    Case {
        name: "evolutionary rescue, in which a neutral arm dies out",
        scenario: include_str!("selection/rescue.toml"),
    },
    Case {
        name: "a rare allele in 30 animals, with an advantage of 20 %",
        scenario: include_str!("selection/rare.toml"),
    },
    Case {
        name: "mating, dominance and bounded mutation in life",
        scenario: include_str!("selection/mating.toml"),
    },
];

impl Case {
    /// Whether one experiment calls the marker selected, and whether it so calls the asset.
    pub fn verdicts(&self, seed: u64) -> [bool; 2] {
        let mut proposal = Proposal::of("case.toml");
        proposal.replicates = Some(REPLICATES);
        let files = |_: &Path, _| Ok(self.scenario.into());
        let plan = proposal.plan(seed, &files).unwrap_or_else(|fault| panic!("{fault}"));
        let (scenario, mut catalogue) =
            (plan.load(&[], &files).expect("it has been planned"), Catalogue::default());
        let run = |trial| {
            let start = scenario.start(plan.seed_of(trial), Observing::Events, &NoFiles);
            let mut simulation = start.unwrap_or_else(|fault| panic!("{fault}")).simulation;
            let mut gatherer = Gatherer::new(&scenario, &simulation);
            gatherer.begin(&simulation, scenario.length());
            while gatherer.goes_on(&mut simulation, scenario.length()) {
                simulation.step();
                gatherer.observe(&simulation);
            }
            catalogue.outcome(&plan, trial, false, &gatherer.finish(&simulation).measures)
        };
        let outcomes: Vec<_> = plan.trials().map(run).collect();
        let genes = &Findings::new(&plan, &catalogue, &outcomes, &[]).arms[0].genes;
        ["marker", "asset"].map(|name| {
            let verdict = genes.iter().find(|gene| gene.gene == name).and_then(|gene| gene.against_neutral);
            verdict.expect("every gene has a verdict").is_selected
        })
    }
}
