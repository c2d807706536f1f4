//! Breeding alone: an animal makes one copy of itself.

use super::shared::births::{self, Births, Litter};
use super::shared::{Context, Mechanism};
use crate::core::{Bid, Bids, Cycle, KeyedRng, Purpose, RowRef, RowSet, for_blocks};
use crate::model::{Parameters, Species, Trait};
use crate::state::{Individual, Round};

const CLONING: Purpose = Purpose(17);

/// How a species divides. Its other numbers are [`Trait`]s.
#[derive(Clone, Copy, Debug)]
pub struct Cloning {
    /// When it may.
    pub cycle: Cycle,
    /// Whether the cycle counts each animal's age, not the world's clock.
    pub is_by_age: bool,
    /// Whether [`Trait::CloningChance`] is the exact share of the able that divide, not a chance for each.
    pub is_quota: bool,
    /// The share of its meters that a parent hands to its copy. Without it, the meters' own costs apply.
    pub split: Option<f32>,
}

impl Parameters for Cloning {}

impl Cloning {
    /// The chances that an animal has in this tick. It can take only one, so several add to the odds of that.
    #[inline(always)]
    fn chances(&self, me: Individual) -> f32 {
        self.cycle.count_in(if self.is_by_age { me.age() } else { me.tick }) as f32
    }

    /// Those of a set whose time and chance have come. A quota is filled later, from all who are able. `by_clock` are
    /// the chances that all have, unless they go by age.
    #[inline(always)]
    fn due(
        &self,
        first: Individual,
        rows: usize,
        set: RowSet,
        (rng, by_clock): (KeyedRng, Option<f32>),
    ) -> RowSet {
        let (ids, odds) = (first.part_of(&first.all.id, rows), first.block(Trait::CloningChance, rows));
        match by_clock {
            None => set.those(|at| {
                let chances = self.chances(first.at(at));
                chances > 0.0 && (self.is_quota || rng.draws(ids[at]).chance(chances * odds[at]))
            }),
            Some(_) if self.is_quota => set,
            Some(chances) => {
                let draws = rng.first_draws(set, ids);
                set & RowSet::of_tests(draws.iter().zip(odds).map(|(draw, odds)| draw.chance(chances * odds)))
            }
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Stages {
    /// By chunk: the rows that are able to divide, and due to.
    due: Vec<Vec<usize>>,
    quota: Bids,
    births: Births,
}

impl Mechanism for Stages {
    fn takes_turns(&self, species: &Species) -> bool {
        species.has::<Cloning>()
    }
    fn act(&mut self, Context { model, ground, world, indexes, .. }: Context, round: &Round) {
        for (kind, rows) in round.parts.iter().cloned() {
            let (species, animals) = (&model.species[kind], &world.animals[kind]);
            let Some(cloning) = species.get::<Cloning>() else { continue };
            let one = |row: usize| animals.individuals.get(species, row, world.tick);
            let by_clock = (!cloning.is_by_age).then(|| cloning.chances(one(rows.start)));
            if by_clock == Some(0.0) {
                continue;
            }
            let (rng, litter_rng) = (world.rng(CLONING), world.rng(Purpose::LITTER));
            let due = for_blocks(
                rows,
                (),
                &mut self.due,
                #[inline(always)]
                |row, rows, (), parents| {
                    let first = one(row);
                    let due = cloning.due(
                        first,
                        rows,
                        round.members(first, first.part_of(&animals.flags, rows)),
                        (rng, by_clock),
                    );
                    let able =
                        births::able(model, ground, first, rows, due, (&animals.position, &animals.stocks));
                    able.add_to(parents, |at| row + at);
                },
            );

            let litter = |parent: RowRef| Litter {
                split: cloning.split,
                ..Litter::of_one(parent, None, litter_rng.draws(animals.id(parent.row())))
            };
            let (mut quota, mut subject) = (0.0, 0);
            for rows in due.iter_mut().filter(|rows| !rows.is_empty()) {
                if species.crowding.is_some() {
                    indexes.refresh_animals(world, [kind]);
                    rows.retain(|&row| !births::is_crowded(one(row), animals, &indexes.animals[kind]));
                }
                let parents = rows.drain(..).map(|row| RowRef::new(kind, row));
                if !cloning.is_quota {
                    self.births.litters.extend(parents.map(litter));
                    continue;
                }
                for bidder in parents {
                    let me = one(bidder.row());
                    quota += f64::from(cloning.chances(me) * me.get(Trait::CloningChance));
                    subject = me.id();
                    self.quota.add(Bid {
                        target: RowRef::new(kind, 0),
                        rank: litter_rng.rank(subject),
                        bidder,
                        amount: 1,
                    });
                }
            }
            if cloning.is_quota {
                let places = rng.draws(subject).round(quota as f32);
                self.births
                    .litters
                    .extend(self.quota.settle(|_| places.into()).iter().map(|bid| litter(bid.bidder)));
            }
        }
        if model.one_per_cell {
            // They compete for cells.
            let rank = |parent: RowRef| world.rng(Purpose::LITTER).rank(world.individual(model, parent).id());
            self.births.litters.sort_unstable_by_key(|litter| rank(litter.mother));
        }
        self.births.deliver(model, ground, world, |_, _| {});
    }
}
