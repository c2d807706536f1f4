//! Feeding in passing: after its move, a hungry animal takes what is within reach, whatever its rule.
//! One who is still busy with an earlier act takes nothing.

use crate::animals::{Flags, Place};
use crate::claims::Claims;
use crate::ledger::Stock;
use crate::mechanisms::actions::{self, Act};
use crate::mechanisms::forage::{InPassing, is_in_need};
use crate::mechanisms::mind::Target;
use crate::mechanisms::resources::Form;
use crate::mechanisms::senses::{Nearest, Scene, Senses};
use crate::mechanisms::{feeding, predation};
use crate::rounds::Round;
use crate::simulation::Simulation;

/// Comes before anyone acts, because afterwards an act of this round would look like an earlier one.
pub(crate) fn note_the_busy(simulation: &mut Simulation, round: &Round) {
    let Simulation { model, world, scratch, .. } = simulation;
    scratch.busy.clear();
    for (kind, rows) in round.parts.iter().cloned() {
        let species = &model.species[kind];
        if species.diet.in_passing != InPassing::Nothing && species.actions.has_long_acts() {
            let busy = rows.filter(|&row| world.tick < world.animals[kind].mind[row].busy_until);
            scratch.busy.extend(busy.map(|row| (kind, row)));
        }
    }
    scratch.busy.sort_unstable();
}

pub(crate) fn feed(simulation: &mut Simulation, round: &Round) {
    let Simulation { model, ground, world, indexes, scratch, events, .. } = simulation;
    let mut hungry = std::mem::take(&mut scratch.places);
    for (kind, rows) in round.parts.iter().cloned() {
        let diet = &model.species[kind].diet;
        if diet.in_passing == InPassing::Nothing {
            continue;
        }
        indexes.refresh_animals(world, diet.prey.iter().copied());
        indexes.refresh_items(
            world,
            diet.items.iter().copied().filter(|&item| model.items[item].form != Form::Field),
        );
        for row in rows {
            let me = world.individual(model, Place::new(kind, row));
            if round.has(me.animals, row)
                && is_in_need(me, Stock::Food)
                && scratch.busy.binary_search(&(kind, row)).is_err()
                && actions::is_allowed(model, ground, me.position(), Act::Eat)
            {
                let flags = &mut world.animals[kind].flags[row];
                *flags = flags.with(Flags::FED, false);
                hungry.push(Place::new(kind, row));
            }
        }
    }

    // Those who lose a claim try for something else. So where eaters and food share a spot, as many eat as can,
    // and who eats what is by lot.
    while !hungry.is_empty() {
        let scene = Scene::new(model, ground, world, indexes);
        hungry.retain(|&eater| {
            claim(&Senses::of_touch(&scene, eater), &mut scratch.claims, &mut scratch.bites)
        });
        feeding::serve_bites(model, world, &mut scratch.bites);
        predation::land_strikes(model, world, events, &mut scratch.claims);
        hungry.retain(|eater| {
            let flags = world.animals[eater.kind()].flags[eater.row()];
            flags.has(Flags::ALIVE) && !flags.has(Flags::FED)
        });
    }
    scratch.places = hungry;
}

/// Makes an animal's claims. Returns whether it could try again if they fail.
#[inline]
fn claim(senses: &Senses, strikes: &mut Claims, bites: &mut Claims) -> bool {
    let (Scene { model, ground, world, indexes, .. }, diet) = (senses.scene, &senses.me.species.diet);
    let reach = actions::range(senses.me, Act::Eat)[1];
    let mut take = |target: Target| {
        let (claims, claim) = match target {
            Target::Animal(prey) => (&mut *strikes, predation::claim_on(model, world, senses.place, prey)),
            Target::Item(item) => (&mut *bites, feeding::claim_on(model, world, senses.place, item)),
            Target::None => return false,
        };
        claims.add(claim);
        claim.amount > 0
    };
    let is_field = |kind: &usize| model.items[*kind].form == Form::Field;
    let is_edible = |item: &Place| {
        world.items[item.kind()].stock[item.row()] >= model.items[item.kind()].edible_from.max(1)
    };
    let fields = diet.items.iter().copied().filter(is_field);
    let mut underfoot =
        fields.map(|kind| Place::new(kind, ground.cell_at(senses.position))).filter(is_edible);
    let loose = diet.items.iter().copied().filter(|kind| !is_field(kind));

    if diet.in_passing == InPassing::One {
        if let Some(cell) = underfoot.next() {
            return take(Target::Item(cell));
        }
        let mut nearest = Nearest::within(reach);
        senses.look_for_items(loose, &mut nearest, |_| true);
        senses.look_for_animals(&diet.prey, &mut nearest, |_| true);
        return nearest.found.is_some_and(|(target, _)| take(target));
    }
    underfoot.for_each(|cell| _ = take(Target::Item(cell)));
    for kind in loose {
        indexes.items[kind].for_each_within(senses.position, reach, |entry, _| {
            Some(Place::new(kind, entry.row as usize)).filter(is_edible).map(|item| take(Target::Item(item)));
        });
    }
    for &kind in &diet.prey {
        indexes.animals[kind].for_each_within(senses.position, reach, |entry, _| {
            let prey = Place::new(kind, entry.row as usize);
            if prey != senses.place && world.animals[kind].is_alive(prey.row()) {
                take(Target::Animal(prey));
            }
        });
    }
    false
}
