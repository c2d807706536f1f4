//! A realised life table: time lived, deaths and births, by age. It counts the part of each life that was watched,
//! so founders that start grown and animals that outlive the run cause no bias.

use ecotone_engine::{Species, Trait};
use ecotone_scenario::Clock;

use super::life::Life;

/// The classes into which a lifespan is cut.
const CLASSES: u32 = 20;

/// One row of a life table. Ages and times are in the scenario's unit.
#[derive(Clone, Debug, PartialEq)]
pub struct AgeClass {
    /// The animal.
    pub species: String,
    /// It has the ages over the first of these, up to and including the second.
    pub ages: [f64; 2],
    /// The time that all animals spent in it.
    pub exposure: f64,
    /// The part of that spent by females, or by all in a species without sexes.
    pub bearer_exposure: f64,
    /// The animals at risk: each counts by the share of the class for which it was watched, and one that died in it
    /// as if it had been watched to its end. So `deaths` over this is the chance of dying in the class.
    pub at_risk: f64,
    /// Deaths of any cause.
    pub deaths: u64,
    /// The young of mothers of this age.
    pub births: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Class {
    /// The age at which it ends, in ticks.
    end: i64,
    exposure: [i64; 2],
    /// The ticks that those who died in it had still to go.
    lost: i64,
    deaths: u64,
    births: u64,
}

#[derive(Clone, Debug)]
pub(super) struct LifeTable(Vec<Class>);

impl LifeTable {
    /// Equal classes up to the founders' mean lifespan. Past that, or without one, each is twice as long as the last.
    pub fn new(species: &Species) -> Self {
        let mut ends: Vec<i64> = match species.typical(Trait::Lifespan)[0] {
            lifespan @ 1.0.. if lifespan.is_finite() => (1..=CLASSES)
                .map(|class| (f64::from(lifespan) * f64::from(class) / f64::from(CLASSES)).ceil() as i64)
                .collect(),
            _ => vec![1],
        };
        ends.dedup();
        let doublings =
            std::iter::successors(ends.last().copied(), |&end| (end < 1 << 32).then_some(2 * end.max(1)));
        ends.extend(doublings.skip(1).collect::<Vec<_>>());
        Self(ends.into_iter().map(|end| Class { end, ..Class::default() }).collect())
    }

    fn class_of(&mut self, age: i64) -> &mut Class {
        let place = self.0.partition_point(|class| class.end < age).min(self.0.len() - 1);
        &mut self.0[place]
    }

    pub fn add_birth(&mut self, mothers_age: i64) {
        self.class_of(mothers_age).births += 1;
    }

    /// Adds the watched part of a life, which ends at a tick in death or with the run.
    pub fn add_life(&mut self, life: &Life, tick: u32) {
        let [mut from, to] = [life.watched_from, tick].map(|tick| i64::from(tick) - life.born);
        if !life.is_alive {
            let class = self.class_of(to);
            class.deaths += 1;
            class.lost += class.end - to;
        }
        for class in self.0.iter_mut() {
            let ticks = (class.end.min(to) - from).max(0);
            class.exposure[0] += ticks;
            class.exposure[1] += if life.is_bearer { ticks } else { 0 };
            from += ticks;
        }
    }

    /// Those in which anything was seen.
    pub fn classes(&self, species: &str, clock: Clock) -> Vec<AgeClass> {
        let starts = [0].into_iter().chain(self.0.iter().map(|class| class.end));
        let seen = starts.zip(&self.0).filter(|(_, class)| class.exposure[0] > 0 || class.deaths > 0);
        let class = |(start, class): (i64, &Class)| AgeClass {
            species: species.to_owned(),
            ages: [clock.time(start), clock.time(class.end)],
            exposure: clock.time(class.exposure[0]),
            bearer_exposure: clock.time(class.exposure[1]),
            at_risk: (class.exposure[0] + class.lost) as f64 / (class.end - start).max(1) as f64,
            deaths: class.deaths,
            births: class.births,
        };
        seen.map(class).collect()
    }
}
