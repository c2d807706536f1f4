//! Feeding in passing: a hungry animal takes what its move has brought within reach, whatever its rule.
//! For one who steps that is what lies round its new cell, and for one who glides all that lies along its path.
//! One who is still busy with an earlier act takes nothing.

use crate::animals::{Flags, Place};
use crate::claims::Claims;
use crate::ledger::Stock;
use crate::mechanisms::actions::{self, Act};
use crate::mechanisms::forage::{InPassing, in_need};
use crate::mechanisms::mind::Target;
use crate::mechanisms::movement::Gait;
use crate::mechanisms::resources::Form;
use crate::mechanisms::senses::{Nearest, Scene, Senses};
use crate::mechanisms::{feeding, predation};
use crate::model::Model;
use crate::rounds::{Round, Turns};
use crate::simulation::Simulation;
use crate::squad::{Set, squads};
use crate::traits::{Individual, Trait};
use crate::vector::{read_cell, widely};

/// Some of the squad that starts at a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passers {
    first: Place,
    set: Set,
}

/// Comes before anyone acts, because afterwards an act of this round would look like an earlier one.
pub(crate) fn note_the_free(simulation: &mut Simulation, round: &Round) {
    let Simulation { model, world, scratch, .. } = simulation;
    scratch.passers.clear();
    for (kind, rows) in round
        .parts
        .iter()
        .filter(|(kind, _)| model.species[*kind].diet.in_passing != InPassing::Nothing)
        .cloned()
    {
        scratch.passers.extend(squads(rows).map(|rows| {
            let first = Place::new(kind, rows.start);
            let animals = &world.animals[kind];
            let acting = round.members(animals, &animals.flags[rows.clone()], rows.start);
            Passers {
                first,
                set: actions::free(world.individual(model, first), acting, &animals.memory[rows]),
            }
        }));
    }
}

pub(crate) fn feed(simulation: &mut Simulation, round: &Round) {
    let Simulation { model, ground, world, indexes, scratch, events, .. } = simulation;
    if scratch.passers.is_empty() {
        return;
    }
    for kind in round.kinds().filter(|&kind| model.species[kind].diet.in_passing != InPassing::Nothing) {
        let diet = &model.species[kind].diet;
        indexes.refresh_items(model, world, loose(model, &diet.items));
        if only_touches(model, world.individual(model, Place::new(kind, 0))) {
            diet.prey
                .iter()
                .for_each(|&prey| indexes.tenants[prey].rebuild(ground.grid, &world.animals[prey].position));
        } else {
            indexes.refresh_animals(world, diet.prey.iter().copied());
        }
    }
    widely(
        #[inline(always)]
        || {
            for Passers { first, set } in &mut scratch.passers {
                let flags = &mut world.animals[first.kind()].flags[first.row()..][..set.extent()];
                flags.iter_mut().for_each(|flags| *flags = flags.with(Flags::FED, false));
                let (living, first) =
                    (Set::of(flags, |flags| flags.has(Flags::ALIVE)), world.individual(model, *first));
                *set = actions::allowed(
                    model,
                    ground,
                    first,
                    *set & living & in_need(first, set.extent(), Stock::Food),
                    Act::Eat,
                );
            }
        },
    );

    // Those who lose a claim try for something else. So where eaters and food share a spot, as many eat as can,
    // and who eats what is by lot.
    while !scratch.passers.is_empty() {
        let scene = Scene::new(model, ground, world, indexes);
        let dodge = longest_step_of_prey(&scene, round);
        widely(
            #[inline(always)]
            || {
                for passers in &mut scratch.passers {
                    passers.set = claim(&scene, *passers, dodge, &mut scratch.claims, &mut scratch.bites);
                }
            },
        );
        feeding::serve_bites(model, world, round, &mut scratch.bites);
        predation::land_strikes(model, world, events, &mut scratch.claims);
        scratch.passers.retain_mut(|Passers { first, set }| {
            let flags = &world.animals[first.kind()].flags[first.row()..][..set.extent()];
            *set = *set & Set::of(flags, |flags| flags.has(Flags::ALIVE) & !flags.has(Flags::FED));
            *set != Set::NONE
        });
    }
}

/// The farthest that any prey of those who glide has moved at the same time as they have.
fn longest_step_of_prey(Scene { model, world, .. }: &Scene, round: &Round) -> f32 {
    let hunters = round.kinds().map(|kind| &model.species[kind]).filter(|species| {
        model.turns == Turns::Together
            && species.movement.gait == Gait::Glide
            && species.diet.in_passing != InPassing::Nothing
    });
    let prey = hunters.flat_map(|species| &species.diet.prey).map(|&prey| &world.animals[prey]);
    prey.flat_map(|prey| prey.living_rows().map(|row| prey.step[row].length())).fold(0.0, f32::max)
}

#[inline(always)]
fn loose<'a>(model: &'a Model, items: &'a [usize]) -> impl Iterator<Item = usize> + 'a {
    items.iter().copied().filter(|&item| model.items[item].form != Form::Field)
}

/// Whether a species takes only what is on its very spot, and so needs no index of its prey.
#[inline(always)]
fn only_touches(model: &Model, member: Individual) -> bool {
    let range = member.species.actions.of(Act::Eat).range;
    let has_no_reach =
        range.map_or(member.animals.phenotypes[Trait::FoodReach].is_always(0.0), |[_, most]| most == 0.0);
    // An index can follow single moves, and the tenants cannot.
    has_no_reach && member.species.diet.in_passing == InPassing::One && model.turns != Turns::OneByOne
}

/// Makes the claims of some passers. Returns those who could try again if they fail.
#[inline(always)]
fn claim(
    scene: &Scene,
    Passers { first: place, mut set }: Passers,
    dodge: f32,
    strikes: &mut Claims,
    bites: &mut Claims,
) -> Set {
    let (Scene { model, ground, world, indexes, .. }, first) =
        (scene, scene.world.individual(scene.model, place));
    let (diet, positions) = (&first.species.diet, &first.animals.position[first.row..][..set.extent()]);
    let (takes_one, mut hopeful) = (diet.in_passing == InPassing::One, Set::NONE);

    for &field in diet.items.iter().filter(|&&item| model.items[item].form == Form::Field) {
        if !takes_one && diet.swallows && first.species.movement.gait == Gait::Glide {
            set.for_each(|at| mow(scene, place.kind(), first.other(first.row + at), field, bites));
            continue;
        }
        let (cells, least) = (ground.grid.numbers_at(positions), model.items[field].edible_from.max(1));
        let stocks = &world.items[field].stock[..];
        let grazers = set.those(|at| read_cell(stocks, cells[at] as usize) >= least);
        for at in grazers {
            let cell = Place::new(field, cells[at] as usize);
            bites.add(feeding::claim_on(scene, place.kind(), first.other(first.row + at), cell));
        }
        hopeful |= grazers;
        set -= if takes_one { grazers } else { Set::NONE };
    }

    let only_touches = only_touches(model, first);
    if loose(model, &diet.items).next().is_none() && (diet.prey.is_empty() || only_touches) {
        set = diet.prey.iter().fold(
            Set::NONE,
            #[inline(always)]
            |met, &prey| met | indexes.tenants[prey].may_meet(set, positions),
        );
    }
    if !set.is_empty() {
        let senses = Senses::new(scene, place);
        hopeful |= set.those(
            #[inline(always)]
            |at| claim_around(&senses.of_row(first.row + at), only_touches, dodge, strikes, bites),
        );
    }
    if takes_one { hopeful } else { Set::NONE }
}

/// Claims each edible cell of a field that a move has crossed.
fn mow(scene: &Scene, kind: usize, me: Individual, field: usize, bites: &mut Claims) {
    /// Points looked at in the length of a cell. Only the tip of a corner can lie between two.
    const POINTS_PER_CELL: f32 = 8.0;
    let (Scene { model, ground, world, .. }, step) = (scene, me.animals.step[me.row]);
    let points = (step.length() / ground.terrain.cell * POINTS_PER_CELL).ceil().max(1.0);
    let mut last = None;
    for point in 0..points as u32 {
        let cell = ground.cell_at(ground.space.wrap(me.position() - step * (point as f32 / points)));
        if last.replace(cell) != Some(cell)
            && world.items[field].stock[cell] >= model.items[field].edible_from.max(1)
        {
            bites.add(feeding::claim_on(scene, kind, me, Place::new(field, cell)));
        }
    }
}

/// Calls `meet` with the loose items and the prey that have come within reach, each with its id and its least distance.
/// `dodge` is the farthest that prey has moved meanwhile.
fn for_each_met(senses: &Senses, reach: f32, dodge: f32, mut meet: impl FnMut(Target, u64, f32)) {
    let (Scene { model, ground, world, indexes, .. }, diet) = (senses.scene, &senses.me.species.diet);
    let glides = senses.me.species.movement.gait == Gait::Glide;
    let [path, dodge] =
        if glides { [senses.me.animals.step[senses.me.row].length(), dodge] } else { [0.0; 2] };
    let mut pass = |target: Target, id: u64| {
        let distance =
            if glides { predation::least_distance(model, ground, world, senses.place, target) } else { 0.0 };
        if distance <= reach {
            meet(target, id, distance);
        }
    };
    for kind in loose(model, &diet.items) {
        indexes.items[kind].for_each_within(senses.position, reach + path, |entry| {
            let (items, row) = (&world.items[kind], entry.row as usize);
            if items.stock[row] >= model.items[kind].edible_from.max(1) {
                pass(Target::Item(Place::new(kind, row)), items.id[row]);
            }
        });
    }
    for &kind in &diet.prey {
        indexes.animals[kind].for_each_within(senses.position, reach + path + dodge, |entry| {
            let prey = Place::new(kind, entry.row as usize);
            if prey != senses.place && world.is_alive(prey) {
                pass(Target::Animal(prey), world.animals[kind].id[prey.row()]);
            }
        });
    }
}

/// Claims the loose items and the prey in reach, or the nearest. Returns whether a claim on that is worth anything.
#[inline(always)]
fn claim_around(
    senses: &Senses,
    only_touches: bool,
    dodge: f32,
    strikes: &mut Claims,
    bites: &mut Claims,
) -> bool {
    let (model, diet) = (senses.scene.model, &senses.me.species.diet);
    let reach = actions::range(senses.me, Act::Eat)[1];
    let mut take = |target: Target| {
        let (claims, claim) = match target {
            Target::Animal(prey) => (
                &mut *strikes,
                predation::claim_on(model, senses.scene.strikes, senses.place.kind(), senses.me, prey),
            ),
            Target::Item(item) => {
                (&mut *bites, feeding::claim_on(senses.scene, senses.place.kind(), senses.me, item))
            }
            Target::None => return false,
        };
        claims.add(claim);
        claim.amount > 0
    };

    if diet.in_passing == InPassing::All {
        for_each_met(senses, reach, dodge, |target, _, _| _ = take(target));
        return false;
    }
    let mut nearest = Nearest::within(reach);
    if only_touches || senses.me.species.movement.gait != Gait::Glide {
        senses.look_for_items(loose(model, &diet.items), &mut nearest, |_| true);
        if only_touches {
            senses.feel_for_animals(&diet.prey, &mut nearest);
        } else {
            senses.look_for_animals(&diet.prey, &mut nearest, |_| true);
        }
    } else {
        for_each_met(senses, reach, dodge, |target, id, distance| {
            senses.weigh(&mut nearest, target, id, distance)
        });
    }
    nearest.found.is_some_and(|(target, _)| take(target))
}
