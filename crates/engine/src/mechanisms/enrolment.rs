//! Gives new animals their rows, a squad at a time and column by column.

use glam::Vec2;

use crate::animals::{Animals, Flags, NO_ID, Place, Sex};
use crate::events::{Birth, Events, Origin};
use crate::ledger::{Amount, Flow, MAX_POINTS, Stock, amount};
use crate::mechanisms::arrival::{Arrival, Descent, Newcomer};
use crate::mechanisms::mating::Parent;
use crate::mechanisms::{inheritance, life_cycle, mating, packs};
use crate::model::{MAX_TICKS, Species};
use crate::phenotypes;
use crate::random::{Draws, Purpose, in_discs};
use crate::simulation::Simulation;
use crate::squad::{PerRow, SQUAD_ROWS, Set};
use crate::traits::{Individual, Trait};
use crate::vector::widely;

/// Adds up to a squad of arrivals, who are either all born here or all not. `newcomer` describes them all.
pub(crate) fn enrol(simulation: &mut Simulation, kind: usize, arrivals: &[Arrival], newcomer: &Newcomer) {
    let Simulation { model, ground, world, events, standard_tapes, scratch, .. } = simulation;
    let Some(is_birth) = arrivals.first().map(|arrival| arrival.descent.mother().is_some()) else { return };
    let (purpose, flow) =
        if is_birth { (Purpose::Birth, Flow::Birth) } else { (Purpose::Founding, Flow::Arrival) };
    let (ids, dice, gene_dice) =
        (world.new_animal_ids(arrivals.len()), world.dice(purpose), world.dice(Purpose::Genes));
    let (species, animals, tick) = (&model.species[kind], &mut world.animals[kind], world.tick);
    let rows = animals.rows()..animals.rows() + arrivals.len();

    let mut draws = [Draws::default(); SQUAD_ROWS];
    widely(
        #[inline(always)]
        || {
            draws.iter_mut().zip(ids.clone()).for_each(|(draws, id)| *draws = dice.draws(id));
            animals.id.extend(ids);
            add_bodies(species, animals, arrivals, newcomer, tick, &mut draws);
        },
    );

    let is_plain = species.loci.is_empty()
        && species.tapes.is_empty()
        && species.life_cycle.stages.len() == 1
        && !animals.phenotypes.any_varies();
    if !is_plain || events.is_some() {
        for (row, &Arrival { descent, .. }) in rows.clone().zip(arrivals) {
            let draws = &mut gene_dice.draws(animals.id[row]);
            inheritance::pass_on_loci(
                species,
                animals,
                (row, descent),
                newcomer,
                &mut scratch.zygote,
                draws,
                events,
            );
            inheritance::pass_on_tapes(species, animals, newcomer, descent, &standard_tapes[kind], draws);
            phenotypes::express(species, animals, row, tick);
            animals.stage[row] = life_cycle::stage_of(Individual { species, animals, row, tick }, 0);
            if animals.stage[row] > 0 {
                phenotypes::express(species, animals, row, tick);
            }
            events
                .iter_mut()
                .for_each(|events| record(events, kind, Individual { species, animals, row, tick }, descent));
        }
    }

    for stock in Stock::ALL {
        let Some(meter) = species.meters[stock as usize] else { continue };
        let (capacities, share) =
            (&animals.phenotypes[stock.traits().capacity], meter.newborn_share.filter(|_| is_birth));
        let mut total: Amount = 0;
        animals.stocks[stock as usize].extend(rows.clone().zip(arrivals).zip(&mut draws).map(
            |((row, arrival), draws)| {
                let capacity = capacities.amount_of(row);
                let held = arrival.stocks[stock as usize]
                    .or_else(|| share.map(|share| (capacity as f64 * f64::from(share)) as Amount))
                    .unwrap_or_else(|| meter.start.draw(capacity, draws))
                    .min(amount(MAX_POINTS).min(capacity))
                    .max(0);
                total += held;
                held
            },
        ));
        world.ledger.post(stock, flow, total);
    }
    if species.has_health {
        animals.health.extend(rows.clone().map(|row| animals.phenotypes[Trait::Health].of(row)));
    }
    if species.mating.is_some() {
        mating::mark_the_ready(model, ground, world, Place::new(kind, rows.start), rows.len());
    }
}

/// Fills in the columns that do not depend on genes.
#[inline(always)]
fn add_bodies(
    species: &Species,
    animals: &mut Animals,
    arrivals: &[Arrival],
    newcomer: &Newcomer,
    tick: u32,
    draws: &mut PerRow<Draws>,
) {
    let (count, rows) = (arrivals.len(), animals.rows());
    animals.flags.extend(draws[..count].iter_mut().map(|draws| {
        let is_female = draws.coin();
        let is_female = newcomer.sex.map_or(is_female, |sex| sex == Sex::Female);
        Flags::default().with(Flags::ALIVE, true).with(Flags::FEMALE, is_female)
    }));
    animals.born.extend(draws[..count].iter_mut().map(|draws| {
        let age = newcomer.age.unwrap_or_else(|| draws.whole_between(species.founders.ages));
        tick as i32 - age.min(MAX_TICKS) as i32
    }));
    match newcomer.heading.and_then(Vec2::try_normalize) {
        Some(heading) => animals.heading.resize(rows, heading),
        None => {
            let mut points = [Vec2::X; SQUAD_ROWS];
            in_discs(Set::first(count), draws, &mut points);
            animals.heading.extend(points[..count].iter().map(|point| point.normalize()));
        }
    }
    animals.position.extend(arrivals.iter().map(|arrival| arrival.spot));

    animals.parents.resize(rows, [NO_ID; 2]);
    animals.generation.resize(rows, 1.0);
    for (row, arrival) in (rows - count..).zip(arrivals) {
        let of_couple = |mother: Parent, father: Parent| {
            ([mother.id, father.id], (mother.generation + father.generation) / 2.0)
        };
        let (parents, generation) = match arrival.descent {
            Descent::Founder | Descent::Released | Descent::Immigrant => continue,
            Descent::Clone(parent) => ([animals.id[parent], NO_ID], animals.generation[parent]),
            Descent::Litter(mother) => of_couple(Parent::of(animals, mother), animals.sire[mother]),
            Descent::Couple(mother, father) => {
                of_couple(Parent::of(animals, mother), Parent::of(animals, father))
            }
        };
        (animals.parents[row], animals.generation[row]) = (parents, generation + 1.0);
    }

    animals.step.resize(rows, Vec2::ZERO);
    animals.stage.resize(rows, 0);
    animals.focus.resize(rows, Default::default());
    animals.memory.resize(rows, Default::default());
    if species.mating.is_some() {
        animals.mating_state.resize(rows, Default::default());
        animals.breeding.resize(rows, Default::default());
        animals.sire.resize(rows, Default::default());
        animals.sire_genes.iter_mut().for_each(|genotypes| genotypes.resize(rows, [0.0; 2]));
    }
    if species.packs.is_some() {
        (rows - count..rows).for_each(|row| packs::found_own(animals, row));
    }
}

/// Its genes must be the last of the events'.
fn record(events: &mut Events, kind: usize, me: Individual, descent: Descent) {
    let Individual { species, animals, row, tick } = me;
    let [mother, father] = animals.parents[row].map(|id| (id != NO_ID).then_some(id));
    let tapes = events.tapes.len()..events.tapes.len() + species.tapes.len();
    events.tapes.extend(animals.tapes.iter().map(|tapes| tapes[row]));
    events.births.push(Birth {
        origin: match descent {
            Descent::Founder => Origin::Founder,
            Descent::Released => Origin::Release,
            Descent::Immigrant => Origin::Immigration,
            Descent::Clone(_) | Descent::Litter(_) | Descent::Couple(..) => Origin::Birth,
        },
        entered: tick,
        id: me.id(),
        species: kind,
        sex: species.has_sexes().then(|| animals.sex(row)),
        mother,
        father,
        generation: animals.generation[row],
        born: animals.born[row],
        genes: events.genes.len() - species.loci.len()..events.genes.len(),
        tapes,
    });
}
