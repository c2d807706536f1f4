//! What each lesson must show within three minutes of watching.

use std::fmt;

use ecotone_engine::{Cause, Observing, Simulation};
use ecotone_scenario::LESSONS;

use crate::statistics::{Cycle, mean};
use crate::{Trial, census, count, gene_mean, parse, run_to, species, start};

/// The seeds that are tried, and the fewest in which a lesson must show its effect.
pub const SEEDS: u64 = 20;
const MOST: usize = 18;

const WATCHING_SECONDS: f64 = 180.0;

/// Whether one run shows the effect, and its figures.
type Seen = (bool, Vec<(&'static str, f64)>);

/// A lesson's scenario, and the test of one run of it to a tick.
pub struct Lesson(pub &'static str, fn(&mut Simulation, u32) -> Seen);

/// In the order of the viewer.
pub const ALL: [Lesson; 5] = [
    Lesson("lesson-selection", selection),
    Lesson("lesson-drift", drift),
    Lesson("lesson-cycles", cycles),
    Lesson("lesson-overpopulation", overpopulation),
    Lesson("lesson-kin", kin),
];

/// The runs of a lesson. It prints as the count of those with the effect, and the spread of each figure.
pub struct Verdict(Vec<Seen>);

impl Lesson {
    /// Runs it, with some `KEY=VALUE` settings, for as long as a class would watch at the scenario's own speed.
    pub fn watch(&self, trial: &Trial, settings: &[&str]) -> Verdict {
        let (_, text) = LESSONS.iter().find(|(name, _)| *name == self.0).expect("the lesson is shipped");
        let scenario = parse(self.0, text, settings);
        let end =
            scenario.length().min(scenario.clock().tick_at(WATCHING_SECONDS * scenario.appearance().speed));
        Verdict(trial.over_seeds(SEEDS, |seed| self.1(&mut start(&scenario, seed, Observing::Counts), end)))
    }
}

impl Verdict {
    /// The runs that show the effect.
    pub fn shown(&self) -> usize {
        self.0.iter().filter(|(shows, _)| *shows).count()
    }

    /// Whether that is enough.
    pub fn holds(&self) -> bool {
        self.shown() >= MOST
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "in {} of {SEEDS} seeds", self.shown())?;
        self.0[0].1.iter().enumerate().try_for_each(|(number, (name, _))| {
            let mut sample: Vec<f64> = self.0.iter().map(|(_, figures)| figures[number].1).collect();
            let [least, median, most] = ecotone_lab::statistics::quantiles(&mut sample, [0.0, 0.5, 1.0]);
            write!(out, "\n  {name}: {median:.2} ({least:.2} to {most:.2})")
        })
    }
}

fn greatest(numbers: &[f64]) -> f64 {
    numbers.iter().copied().fold(0.0, f64::max)
}

/// The rabbits' mean speed rises by more than the founders' standard deviation.
fn selection(simulation: &mut Simulation, end: u32) -> Seen {
    let founders = simulation.gene_summary(species(simulation, "rabbit"), 0).expect("there are founders");
    run_to(simulation, end);
    let gain = gene_mean(simulation, "rabbit", 0) - founders.mean;
    let [rabbits, foxes] = ["rabbit", "fox"].map(|name| count(simulation, name) as f64);
    (gain > founders.sd, vec![("gain in speed", gain), ("rabbits", rabbits), ("foxes", foxes)])
}

/// The good allele passes 90 % on the mainland, and is lost on at least one islet.
fn drift(simulation: &mut Simulation, end: u32) -> Seen {
    run_to(simulation, end);
    let islets = simulation.model().species.iter().filter(|species| species.name != "mainland");
    let lost = islets.filter(|islet| gene_mean(simulation, &islet.name, 0) == 0.0).count();
    let mainland = gene_mean(simulation, "mainland", 0);
    (
        mainland > 0.9 && lost > 0,
        vec![("share on the mainland", mainland), ("islets that lost it", lost as f64)],
    )
}

/// Both last. After the first fifth of the run the hares still swing by a factor of two, and the lynx follow them.
fn cycles(simulation: &mut Simulation, end: u32) -> Seen {
    let [hares, lynx] =
        census(simulation, ["hare", "lynx"], 1..=end).map(|own| own[own.len() / 5..].to_vec());
    let swing = greatest(&hares) / hares.iter().copied().fold(f64::INFINITY, f64::min);
    let cycle = Cycle::of(&hares, &lynx);
    let has_lasted = count(simulation, "hare") > 0 && count(simulation, "lynx") > 0;
    let [period, lag] = cycle.map_or([f64::NAN; 2], |cycle| [cycle.period as f64, cycle.lag as f64]);
    let figures = vec![
        ("period", period),
        ("lag", lag),
        ("most hares over fewest", swing),
        ("mean hares", mean(&hares)),
    ];
    (has_lasted && swing >= 2.0 && cycle.is_some_and(Cycle::has_lagging_eater), figures)
}

/// The herd grows tenfold, and then falls to under a quarter of its peak, mostly by hunger.
fn overpopulation(simulation: &mut Simulation, end: u32) -> Seen {
    let [herd] = census(simulation, ["reindeer"], 1..=end);
    let (peak, last, tally) = (greatest(&herd), herd[herd.len() - 1], &simulation.world().tallies()[0]);
    let starved = tally.deaths(Cause::Hunger) as f64 / (tally.ever_lived() - tally.alive()) as f64;
    let peak_tick = 1 + herd.iter().take_while(|&&number| number < peak).count();
    let figures = vec![
        ("peak", peak),
        ("at tick", peak_tick as f64),
        ("at the end", last),
        ("share that starved", starved),
    ];
    (peak >= 10.0 * tally.founders as f64 && last < peak / 4.0 && starved > 0.5, figures)
}

/// From a half, the helping allele passes two thirds where litters stay together, and falls under a third where they scatter.
fn kin(simulation: &mut Simulation, end: u32) -> Seen {
    run_to(simulation, end);
    let [west, east] = ["west", "east"].map(|name| gene_mean(simulation, name, 0));
    (west > 2.0 / 3.0 && east < 1.0 / 3.0, vec![("share in the west", west), ("share in the east", east)])
}
