//! Feeding on the move: a hungry animal takes what its move has brought within reach, whatever its rule.
//! For one who steps that is what lies round its new cell, and for one who glides all that lies along its path.
//! One who is still busy with an earlier act takes nothing.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::meals::{Meals, Orders, bid_for_bite, bid_for_strike};
use crate::core::{
    BLOCK_ROWS, CACHE_BYTES, NO_ROW, RowRef, RowSet, Stock, blocks, prefetch, prefetch_rows, with_simd,
};
use crate::mechanisms::shared::{Nearest, Scene, Senses, actions, reach};
use crate::model::{Act, Form, Gait, InPassing, Model, Trait, Turns};
use crate::space::{CellLists, Ground};
use crate::state::{Animals, Flags, Indexes, Individual, Round, Target, World};

/// Each step from a hunter to its cell, and on to one prey after another, waits on memory. So many blocks share each wait.
const BLOCKS_FETCHED_TOGETHER: usize = 8;

/// Working memory.
#[derive(Debug, Default)]
pub(super) struct Grazers {
    /// Those who may feed in this round, block by block, each with its first row.
    blocks: Vec<(RowRef, RowSet)>,
    /// By species: who stands where, for hunters that take only what they touch.
    prey: Vec<CellLists>,
}

fn feeding_kinds(model: &Model, round: &Round) -> impl Iterator<Item = usize> {
    round.kinds().filter(|&kind| model.species[kind].diet.in_passing != InPassing::Nothing)
}

impl Grazers {
    /// Comes before anyone acts, because afterwards an act of this round would look like an earlier one.
    pub fn note_the_free(&mut self, model: &Model, world: &World, round: &Round) {
        self.blocks.clear();
        for (kind, rows) in round.parts.iter().cloned() {
            if model.species[kind].diet.in_passing != InPassing::Nothing {
                self.blocks.extend(blocks(rows).map(|rows| {
                    let start = RowRef::new(kind, rows.start);
                    let first = world.individual(model, start);
                    let acting = round.members(first, &world.animals[kind].flags[rows]);
                    (start, actions::free(first, acting, world.minds[kind].memories_from(first.row)))
                }));
            }
        }
    }

    pub fn feed(
        &mut self,
        model: &Model,
        ground: &Ground,
        world: &mut World,
        indexes: &mut Indexes,
        round: &Round,
        meals: &mut Meals,
    ) {
        if self.blocks.is_empty() {
            return;
        }
        self.prey.resize_with(model.species.len(), CellLists::default);
        for kind in feeding_kinds(model, round) {
            let diet = &model.species[kind].diet;
            indexes.refresh_items(model, world, loose(model, &diet.items));
            if only_touches(model, world.individual(model, RowRef::new(kind, 0))) {
                diet.prey
                    .iter()
                    .for_each(|&prey| self.prey[prey].rebuild(ground.grid, &world.animals[prey].position));
            } else {
                indexes.refresh_animals(world, diet.prey.iter().copied());
            }
        }
        with_simd(
            #[inline(always)]
            || {
                for (start, set) in &mut self.blocks {
                    let (animals, rows) = (&mut world.animals[start.kind()], set.extent());
                    let first =
                        animals.individuals.get(&model.species[start.kind()], start.row(), world.tick);
                    let flags = &mut animals.flags[first.row..][..rows];
                    flags.iter_mut().for_each(|flags| flags.remove(Flags::FED));
                    let hungry =
                        first.below(Trait::FoodSeekBelow, &animals.stocks[Stock::Food as usize], rows);
                    let willing = *set & Flags::ALIVE.holders(flags) & hungry;
                    *set = actions::allowed(model, ground, &animals.position[first.row..], willing, Act::Eat);
                }
            },
        );

        // Those who lose a bid try for something else. So where eaters and food share a spot, as many eat as can,
        // and who eats what is by lot.
        while !self.blocks.is_empty() {
            let (dodge, is_large) = (
                longest_step_of_prey(model, world, round),
                ground.grid.count() * size_of::<u32>() > CACHE_BYTES,
            );
            let scene = &Scene::new(model, ground, world.freeze().0, indexes);
            meals.take_orders(self.blocks.len() * BLOCK_ROWS, &mut self.blocks, |blocks, orders| {
                let mut bidders = Bidders { scene, prey: &self.prey, dodge, orders };
                with_simd(
                    #[inline(always)]
                    || {
                        for blocks in blocks.chunks_mut(BLOCKS_FETCHED_TOGETHER) {
                            if is_large {
                                bidders.look_ahead(blocks);
                            }
                            for (start, set) in blocks {
                                *set = bidders.bid(*start, *set);
                            }
                        }
                    },
                );
            });
            let (mut web, minds) = world.food_web_and_minds(model);
            meals.serve_bites(&mut web, minds, round);
            meals.land_strikes(&mut web, minds);
            self.blocks.retain_mut(|(start, set)| {
                let flags = &world.animals[start.kind()].flags[start.row()..][..set.extent()];
                *set = set.those(|at| flags[at] & (Flags::ALIVE | Flags::FED) == Flags::ALIVE);
                *set != RowSet::NONE
            });
        }
    }
}

/// The farthest that any prey of those who glide has moved at the same time as they have.
fn longest_step_of_prey(model: &Model, world: &World, round: &Round) -> f32 {
    let hunters = feeding_kinds(model, round).map(|kind| &model.species[kind]);
    let hunters =
        hunters.filter(|species| model.turns == Turns::Together && species.movement.gait == Gait::Glide);
    let prey = hunters.flat_map(|species| &species.diet.prey).map(|&prey| &world.animals[prey]);
    prey.flat_map(|prey| prey.living_rows().map(|row| prey.step[row].length())).fold(0.0, f32::max)
}

#[inline(always)]
fn loose<'a>(model: &'a Model, items: &'a [usize]) -> impl Iterator<Item = usize> + 'a {
    items.iter().copied().filter(|&item| model.items[item].form != Form::Field)
}

#[inline(always)]
fn fields<'a>(model: &'a Model, items: &'a [usize]) -> impl Iterator<Item = usize> + 'a {
    items.iter().copied().filter(|&item| model.items[item].form == Form::Field)
}

/// Whether a species takes only what is on its very spot, and so needs no index of its prey.
#[inline(always)]
fn only_touches(model: &Model, member: Individual) -> bool {
    let range = member.species.actions.of(Act::Eat).range;
    let has_no_reach =
        range.map_or(member.all.phenotypes[Trait::FoodReach].is_always(0.0), |[_, most]| most == 0.0);
    // An index can follow single moves, and cell lists cannot.
    has_no_reach && member.species.diet.in_passing == InPassing::One && model.turns != Turns::OneByOne
}

struct Bidders<'a> {
    scene: &'a Scene<'a>,
    prey: &'a [CellLists],
    /// The farthest that any prey has moved meanwhile.
    dodge: f32,
    orders: &'a mut Orders,
}

impl Bidders<'_> {
    /// Starts to fetch what some blocks stand on and whom they touch. It drops those who eat only prey and
    /// touch none, whom [`Self::bid`] would otherwise look up again.
    #[inline(always)]
    fn look_ahead(&self, blocks: &mut [(RowRef, RowSet)]) {
        let Scene { model, ground, world, .. } = self.scene;
        let mut touched = ArrayVec::<RowRef, { BLOCKS_FETCHED_TOGETHER * BLOCK_ROWS }>::new();
        for block @ &mut (start, set) in blocks {
            let animals = &world.animals[start.kind()];
            let first = animals.individuals.get(&model.species[start.kind()], start.row(), world.tick);
            let (diet, positions) = (&first.species.diet, first.part_of(&animals.position, set.extent()));
            for field in fields(model, &diet.items) {
                let cells = ground.grid.numbers_at(set, positions);
                set.for_each(|at| world.items[field].stock.prefetch(cells[at] as usize));
            }
            if only_touches(model, first) {
                let mut met = RowSet::NONE;
                for &prey in &diet.prey {
                    let (own, rows) = self.prey[prey].may_meet(set, positions);
                    own.for_each(|at| _ = touched.try_push(RowRef::new(prey, rows[at] as usize)));
                    met |= own;
                }
                block.1 = if diet.items.is_empty() { met } else { set };
            }
            prefetch_rows(&animals.individuals.id, first.row..first.row + set.extent());
        }
        // Few spots hold more than three.
        for _ in 0..3 {
            let mut kept = 0;
            for place in 0..touched.len() {
                let (kind, row) = (touched[place].kind(), touched[place].row());
                let Animals { flags, position, individuals, .. } = &world.animals[kind];
                prefetch(flags, row);
                prefetch(position, row);
                prefetch(&individuals.id, row);
                let next = self.prey[kind].after(row);
                touched[kept] = RowRef::new(kind, next as usize);
                kept += usize::from(next != NO_ROW);
            }
            touched.truncate(kept);
        }
    }

    /// Makes the bids of a set in the block that starts at a row. Returns those who could try again if they fail.
    #[inline(always)]
    fn bid(&mut self, start: RowRef, mut set: RowSet) -> RowSet {
        let (Scene { model, ground, world, .. }, kind) = (self.scene, start.kind());
        let animals = &world.animals[kind];
        let first = animals.individuals.get(&model.species[kind], start.row(), world.tick);
        let (diet, positions) = (&first.species.diet, first.part_of(&animals.position, set.extent()));
        let (takes_one, mut hopeful) = (diet.in_passing == InPassing::One, RowSet::NONE);

        for field in fields(model, &diet.items) {
            if !takes_one && diet.swallows && first.species.movement.gait == Gait::Glide {
                set.for_each(|at| self.mow(kind, first.at(at), field));
                continue;
            }
            let (cells, least) = (ground.grid.numbers_at(set, positions), model.items[field].least_edible());
            let grazers = world.items[field].stock.holding(least, set, &cells);
            for at in grazers {
                self.take(kind, first.at(at), Target::Item(RowRef::new(field, cells[at] as usize)));
            }
            hopeful |= grazers;
            set -= if takes_one { grazers } else { RowSet::NONE };
        }

        let only_touches = only_touches(model, first);
        if loose(model, &diet.items).next().is_none() && (diet.prey.is_empty() || only_touches) {
            let mut met = RowSet::NONE;
            for &prey in &diet.prey {
                met |= self.prey[prey].may_meet(set, positions).0;
            }
            set = met;
        }
        if !set.is_empty() {
            let senses = Senses::new(self.scene, kind, first.row);
            hopeful |= set.those(
                #[inline(always)]
                |at| self.take_around(&senses.of_row(first.row + at), only_touches),
            );
        }
        if takes_one { hopeful } else { RowSet::NONE }
    }

    /// Bids for a target. Returns whether the bid is worth anything.
    #[inline(always)]
    fn take(&mut self, kind: usize, me: Individual, target: Target) -> bool {
        let Scene { model, world, .. } = self.scene;
        let (bids, bid) = match target {
            Target::Animal(prey) => (&mut self.orders.strikes, bid_for_strike(model, (kind, me), prey)),
            Target::Item(item) => {
                let held = world.animals[kind].stock(Stock::Food, me.row);
                (&mut self.orders.bites, bid_for_bite(model, world.items, (kind, me), held, item))
            }
            Target::None => return false,
        };
        bids.add(bid);
        bid.amount > 0
    }

    /// Bids for each edible cell of a field that a move has crossed.
    fn mow(&mut self, kind: usize, me: Individual, field: usize) {
        /// Points looked at in the length of a cell. Only the tip of a corner can lie between two.
        const POINTS_PER_CELL: f32 = 8.0;
        let Scene { model, ground, world, .. } = self.scene;
        let (position, step) = (world.animals[kind].position[me.row], world.animals[kind].step[me.row]);
        let points = (step.length() / ground.terrain.cell * POINTS_PER_CELL).ceil().max(1.0);
        let mut last = None;
        for point in 0..points as u32 {
            let cell = ground.cell_at(ground.space.wrap(position - step * (point as f32 / points)));
            if last.replace(cell) != Some(cell)
                && world.items[field].stock.of(cell) >= model.items[field].least_edible()
            {
                self.take(kind, me, Target::Item(RowRef::new(field, cell)));
            }
        }
    }

    /// Bids for the loose items and the prey in reach, or for the nearest. Returns whether a bid for that is worth anything.
    #[inline(always)]
    fn take_around(&mut self, senses: &Senses, only_touches: bool) -> bool {
        let (diet, reach) = (&senses.me.species.diet, actions::range(senses.me, Act::Eat)[1]);
        if diet.in_passing == InPassing::All {
            for_each_met(senses, reach, self.dodge, |target, _, _| {
                _ = self.take(senses.kind, senses.me, target)
            });
            return false;
        }
        let mut nearest = Nearest::within(reach);
        if only_touches || senses.me.species.movement.gait != Gait::Glide {
            senses.look_for_items(loose(self.scene.model, &diet.items), &mut nearest, |_| true);
            if only_touches {
                for &prey in &diet.prey {
                    senses.feel_for_animals(prey, &self.prey[prey], &mut nearest);
                }
            } else {
                senses.look_for_animals(&diet.prey, &mut nearest, |_| true);
            }
        } else {
            for_each_met(senses, reach, self.dodge, |target, id, distance| {
                senses.weigh(&mut nearest, target, id, distance)
            });
        }
        nearest.found.is_some_and(|(target, _)| self.take(senses.kind, senses.me, target))
    }
}

/// Calls `meet` with the loose items and the prey that have come within reach, each with its id and its least distance.
fn for_each_met(senses: &Senses, reach: f32, dodge: f32, mut meet: impl FnMut(Target, u64, f32)) {
    let (Scene { model, ground, world, indexes, .. }, diet, row) =
        (senses.scene, &senses.me.species.diet, senses.me.row);
    let glides = senses.me.species.movement.gait == Gait::Glide;
    let [path, dodge] = if glides { [senses.animals.step[row].length(), dodge] } else { [0.0; 2] };
    let mut pass = |target: Target, id: u64, motion: [Vec2; 2]| {
        let distance =
            if glides { reach::least_distance(ground.space, senses.animals, row, motion) } else { 0.0 };
        if distance <= reach {
            meet(target, id, distance);
        }
    };
    for kind in loose(model, &diet.items) {
        indexes.items[kind].for_each_within(senses.position, reach + path, |entry| {
            let (items, row) = (&world.items[kind], entry.row as usize);
            if items.stock.of(row) >= model.items[kind].least_edible() {
                pass(Target::Item(RowRef::new(kind, row)), items.id[row], [items.position[row], Vec2::ZERO]);
            }
        });
    }
    for &kind in &diet.prey {
        indexes.animals[kind].for_each_within(senses.position, reach + path + dodge, |entry| {
            let (animals, prey) = (&world.animals[kind], RowRef::new(kind, entry.row as usize));
            if !senses.is_self(prey) && animals.is_alive(prey.row()) && senses.makes_out(prey, entry.position)
            {
                pass(
                    Target::Animal(prey),
                    animals.id(prey.row()),
                    reach::as_target(model, animals, prey.row()),
                );
            }
        });
    }
}
