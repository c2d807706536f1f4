//! Every mechanism that has a rate gives the same with a tick of half the length.

use std::collections::BTreeMap;

use ecotone_engine::{AnimalView, Events, Observing, Simulation, Stock, Tape, Vec2, points};

use super::check::{Check, Checks, mean};
use super::trial::{Conditions, Trial, alive};

/// Each is exact in binary, so that rates which need no rounding give exactly the same.
const TICKS: [&str; 2] = ["0.5s", "0.25s"];

/// A run that has ended, with what it began with.
struct Run<'a> {
    simulation: &'a Simulation,
    trial: &'a Trial<'a>,
    record: Events,
    starts: BTreeMap<u64, (Vec2, Option<Tape>)>,
}

/// A name, and the figure of a run.
type Figure = (&'static str, fn(&Run) -> f64);

pub(super) fn in_the_open(conditions: &Conditions) -> Checks {
    const FIGURES: &[Figure] = &[
        ("metabolism", |run| run.stock("fasting", Stock::Food)),
        ("photosynthesis", |run| run.stock("basking", Stock::Food)),
        ("biting, less its cost", |run| run.stock("grazer", Stock::Food)),
        ("the cost of walking", |run| run.stock("walker", Stock::Food)),
        ("distance, with slow moves", |run| run.mean("plodder", |own| run.moved(own))),
        ("squared distance, jittering", |run| run.mean("jitterer", |own| run.moved(own) * run.moved(own))),
        ("squared distance, stepping", |run| run.mean("stepper", |own| run.moved(own) * run.moved(own))),
        ("distance, by a tape", |run| run.mean("player", |own| run.moved(own).round())),
        ("distance, by a rule with a time limit", |run| run.mean("dasher", |own| run.moved(own))),
        ("survivors of old age", |run| run.alive("ageing")),
        ("survivors of old age in trials", |run| run.alive("tried")),
        ("time between litters", |run| run.time_between_births("breeder")),
        ("number, by cloning", |run| run.alive("divider")),
        ("generations", |run| run.mean("renewed", |own| own.generation().into())),
        ("immigrants", |run| run.alive("migrant")),
        ("animals released", |run| run.alive("released")),
        ("survivors of culls", |run| run.alive("culled")),
        ("mutation in life", |run| run.mean("mutant", |own| own.expressed(0).into())),
        ("share that swapped segments", |run| {
            run.mean("swapper", |own| f64::from(run.starts[&own.id()].1 != Some(own.tape(0))))
        }),
        ("health, under wounds", |run| run.health("ox")),
        ("health, under strikes", |run| run.health("yak")),
        ("survivors of chases", |run| run.alive("hare")),
        ("plants left by feeding in passing", |run| run.items("seed").count() as f64),
        ("regrowth", |run| run.items("regrowing").sum()),
        ("plants spawned", |run| run.items("spawning").count() as f64),
        ("plants, by their share", |run| run.items("spreading").count() as f64),
        ("decay", |run| run.items("decaying").sum()),
        ("rot", |run| run.items("doomed carcass").sum()),
    ];
    compare(conditions, include_str!("scenarios/rates.toml"), FIGURES)
}

pub(super) fn in_biomes(conditions: &Conditions) -> Checks {
    const FIGURES: &[Figure] = &[
        ("distance, by a current", |run| run.mean("drifter", |own| run.moved(own))),
        ("drinking", |run| run.stock("drinker", Stock::Water)),
        ("health, under exposure", |run| run.health("stray")),
        ("natives", |run| run.items("weed").count() as f64),
    ];
    compare(conditions, include_str!("scenarios/river.toml"), FIGURES)
}

/// What the longer tick gives is expected of the shorter, seed by seed.
fn compare(conditions: &Conditions, scenario: &str, figures: &[Figure]) -> Checks {
    let [usual, halved] = TICKS.map(|tick| {
        let trial = conditions.trial(scenario, &[format!("time.tick={tick}")])?;
        trial.measure(500, Observing::Events, |simulation| {
            let of_species = |kind: usize| {
                let has_tape = !simulation.model().species[kind].tapes.is_empty();
                simulation
                    .animals(kind)
                    .map(move |own| (own.id(), (own.position(), has_tape.then(|| own.tape(0)))))
            };
            let starts = (0..simulation.model().species.len()).flat_map(of_species).collect();
            let record = trial.record(simulation, trial.length());
            let run = Run { simulation, trial: &trial, record, starts };
            Vec::from_iter(figures.iter().map(|(_, figure)| figure(&run)))
        })
    });
    let (usual, halved) = (usual?, halved?);
    let check = |(at, (name, _)): (usize, &Figure)| {
        Check::of_pairs(name, usual.iter().zip(&halved).map(|(usual, halved)| [usual[at], halved[at]]))
    };
    Ok(figures.iter().enumerate().map(check).collect())
}

impl Run<'_> {
    fn alive(&self, name: &str) -> f64 {
        alive(self.simulation, self.trial.species(name))
    }

    fn mean(&self, name: &str, figure: impl Fn(AnimalView) -> f64) -> f64 {
        mean(self.simulation.animals(self.trial.species(name)).map(figure))
    }

    fn stock(&self, name: &str, stock: Stock) -> f64 {
        self.mean(name, |own| own.stock(stock).map_or(f64::NAN, points))
    }

    fn health(&self, name: &str) -> f64 {
        self.mean(name, |own| own.health().map_or(f64::NAN, f64::from))
    }

    /// From its start, by the short way round.
    fn moved(&self, animal: AnimalView) -> f64 {
        let (offset, size) =
            (animal.position() - self.starts[&animal.id()].0, Vec2::from(self.simulation.terrain().size()));
        (if self.simulation.model().wraps { offset - (offset / size).round() * size } else { offset })
            .length()
            .into()
    }

    /// The food in each item of a kind.
    fn items(&self, name: &str) -> impl Iterator<Item = f64> {
        let kind = self.simulation.model().items.iter().position(|item| item.name == name);
        self.simulation.items(kind.expect("a check names only its own plants")).map(|item| points(item.stock))
    }

    /// Of each mother's first few litters, which the end of the run cuts none of.
    fn time_between_births(&self, name: &str) -> f64 {
        const INTERVALS: usize = 3;
        let mut litters: BTreeMap<u64, Vec<u32>> = BTreeMap::new();
        for birth in self.record.births.iter().filter(|birth| birth.species == self.trial.species(name)) {
            birth
                .mother
                .into_iter()
                .for_each(|mother| litters.entry(mother).or_default().push(birth.entered));
        }
        let spans = litters.values().filter_map(|ticks| Some(ticks.get(INTERVALS)? - ticks[0]));
        mean(spans.map(|ticks| self.trial.clock().time(ticks) / INTERVALS as f64))
    }
}
