//! Packs. Every animal of a pack species is in one, if only of itself, and the oldest member leads.
//!
//! While exploring, an animal moves to a bigger pack in sight that has room. Packs shape exploring only:
//! members scatter to flee, eat and mate, and then regroup.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::animals::{Animals, NO_ROW, Place};
use crate::claims::Claim;
use crate::mechanisms::arrival::Descent;
use crate::mechanisms::mind::Intents;
use crate::mechanisms::senses::Senses;
use crate::model::Model;
use crate::random::{Dice, Purpose};
use crate::simulation::Simulation;
use crate::traits::{Individual, Trait};
use crate::world::World;

/// How a species forms packs. The size limit is the leader's [`Trait::PackLimit`].
#[derive(Clone, Copy, Debug)]
pub struct Packs {
    /// Whether a newborn joins its parents' pack even when that is full.
    pub young_always_join: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Pack {
    pub size: u32,
    pub leader: u32,
}

/// Puts the newest row in a pack of its own.
pub(crate) fn found_own(animals: &mut Animals, row: usize) {
    animals.pack.push(animals.packs.len() as u32);
    animals.packs.push(Pack { size: 1, leader: row as u32 });
}

fn pack_of(animals: &Animals, row: usize) -> Pack {
    animals.packs[animals.pack[row] as usize]
}

/// Places left in the pack of an animal.
fn room(member: Individual) -> u32 {
    let pack = pack_of(member.animals, member.row);
    ((member.other(pack.leader as usize).get(Trait::PackLimit) + 0.5) as u32).saturating_sub(pack.size)
}

fn transfer(animals: &mut Animals, row: usize, pack: u32) {
    let old = std::mem::replace(&mut animals.pack[row], pack);
    animals.packs[old as usize].size -= 1;
    animals.packs[pack as usize].size += 1;
}

/// Asks to join the biggest better pack in sight, if any. Returns the row of its present leader, if it has one.
pub(crate) fn apply_and_find_leader(senses: &Senses, intents: &mut Intents) -> Option<usize> {
    let (me, animals) = (senses.me, senses.me.animals);
    let own = pack_of(animals, me.row);
    let leader = Some(own.leader as usize).filter(|&leader| leader != me.row);
    // With one limit for all, a pack that is within one of it can find no bigger pack with room.
    if own.size > 1 && !me.varies(Trait::PackLimit) && room(me) <= 1 {
        return leader;
    }
    let standing = |row: usize| senses.scene.standing(animals.id[row]);
    let (host, _) = senses.best_of_own_kind(
        &senses.scene.indexes.animals[senses.place.kind()],
        |_| true,
        |other| {
            let size = pack_of(animals, other).size;
            // Of two loners only one asks, or they would swap packs for ever.
            let is_better =
                size > own.size || (size == 1 && own.size == 1 && standing(other) < standing(me.row));
            (is_better && room(me.other(other)) > 0).then(|| (Reverse(size), standing(other)))
        },
    );
    intents.applications.extend(host.map(|host| [me.row, host]));
    leader
}

pub(crate) fn admit(simulation: &mut Simulation) {
    let Simulation { model, world, scratch, .. } = simulation;
    let dice = world.dice(Purpose::Joining);
    for (kind, requests) in scratch.requests.iter_mut().enumerate() {
        let animals = &world.animals[kind];
        for [row, host] in requests.applications.drain(..) {
            if animals.is_alive(row) && animals.is_alive(host) {
                let (target, claimant) =
                    (Place::new(kind, animals.pack[host] as usize), Place::new(kind, row));
                scratch.claims.add(Claim { target, rank: dice.rank(animals.id[row]), claimant, amount: 1 });
            }
        }
    }
    let admitted = scratch.claims.settle(|pack| {
        let leader = world.animals[pack.kind()].packs[pack.row()].leader;
        room(world.individual(model, Place::new(pack.kind(), leader as usize))).into()
    });
    for &Claim { target, claimant, .. } in admitted.iter() {
        transfer(&mut world.animals[target.kind()], claimant.row(), target.row() as u32);
    }
}

/// Moves a newborn to its father's pack or, if he is dead, to its mother's.
pub(crate) fn adopt(model: &Model, world: &mut World, child: Place, descent: Descent) {
    let me = world.individual(model, child);
    let Some(packs) = me.species.packs else { return };
    let [mother, father] = match descent {
        Descent::Clone(parent) => [parent; 2],
        Descent::Litter(mother) => [mother, me.animals.breeding[mother].partner as usize],
        Descent::Couple(mother, father) => [mother, father],
        Descent::Founder | Descent::Released | Descent::Immigrant => return,
    };
    let parent = if me.animals.is_alive(father) { father } else { mother };
    if packs.young_always_join || room(me.other(parent)) > 0 {
        let pack = me.animals.pack[parent];
        transfer(&mut world.animals[child.kind()], child.row(), pack);
    }
}

/// Counts the living members of each pack, and finds the oldest.
pub(crate) fn recount(simulation: &mut Simulation) {
    // The same dice in every tick, so that the lead does not flit between littermates.
    let dice = Dice::new(simulation.world.seed, Purpose::Seniority, 0);
    for animals in &mut simulation.world.animals {
        let mut packs = std::mem::take(&mut animals.packs);
        packs.fill(Pack { size: 0, leader: NO_ROW });
        let seniority = |row: usize| (animals.born[row], dice.rank(animals.id[row]));
        for (row, &pack) in animals.pack.iter().enumerate().filter(|&(row, _)| animals.is_alive(row)) {
            let pack = &mut packs[pack as usize];
            pack.size += 1;
            if pack.leader == NO_ROW || seniority(row) < seniority(pack.leader as usize) {
                pack.leader = row as u32;
            }
        }
        animals.packs = packs;
    }
}

/// After the rows have moved: drops empty packs, and points the rest at their leaders' new rows.
pub(crate) fn renumber(animals: &mut Animals, new_rows: &[u32]) {
    let old_packs = std::mem::take(&mut animals.packs);
    let mut new_numbers = vec![NO_ROW; old_packs.len()];
    for pack in &mut animals.pack {
        let (old, number) = (old_packs[*pack as usize], &mut new_numbers[*pack as usize]);
        if *number == NO_ROW {
            *number = animals.packs.len() as u32;
            animals
                .packs
                .push(Pack { leader: new_rows.get(old.leader as usize).copied().unwrap_or(NO_ROW), ..old });
        }
        *pack = *number;
    }
}
