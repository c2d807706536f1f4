//! Moving along the route: gliding at full speed, or stepping from cell to cell. Nobody ends on a blocked cell.

mod walking;

use glam::Vec2;
use walking::{STEP, Walkers};

use super::shared::{Context, Mechanism, actions};
use crate::core::{Bid, Bids, RowRef, for_blocks};
use crate::model::Species;
use crate::space::{Ground, Occupancy};
use crate::state::{Animals, Indexes, Minds, Round};

#[derive(Debug, Default)]
pub(crate) struct Stages {
    /// By chunk: the rows that have stepped to a cell that may be contested.
    stepped: Vec<Vec<usize>>,
    cells: Bids,
}

impl Mechanism for Stages {
    fn takes_turns(&self, species: &Species) -> bool {
        !species.mind.is_empty()
    }
    fn act(&mut self, Context { model, ground, world, indexes, .. }: Context, round: &Round) {
        let (rng, tick, occupancy) = (world.rng(STEP), world.tick, &world.accounts.occupancy);
        for (kind, rows) in
            round.parts.iter().filter(|(kind, _)| !model.species[*kind].mind.is_empty()).cloned()
        {
            let (species, Minds { focus, ways, memory, .. }) = (&model.species[kind], &mut world.minds[kind]);
            let Animals { individuals, flags, position, heading, step, .. } = &mut world.animals[kind];
            let (start, pays_for_moves) = (position[rows.start], species.actions.has_priced_moves());
            let stepped = for_blocks(
                rows.clone(),
                (
                    (&mut focus[..], (&mut ways[..], &mut memory[..])),
                    (&mut position[..], (&mut heading[..], &mut step[..])),
                ),
                &mut self.stepped,
                #[inline(always)]
                |row, rows, ((focuses, (ways, memories)), (positions, (headings, steps))), stepped| {
                    let focuses = &mut focuses[..rows];
                    let (positions, headings, steps) =
                        (&mut positions[..rows], &mut headings[..rows], &mut steps[..rows]);
                    let first = individuals.get(species, row, tick);
                    let acting = round.members(first, first.part_of(flags, rows));
                    let mut walkers =
                        Walkers { ground, kind, first, focuses, ways, memories, positions, headings, steps };
                    let moving = walkers.walk(acting, occupancy, rng);
                    if pays_for_moves || model.one_per_cell {
                        for at in moving.those(|at| steps[at] != Vec2::ZERO) {
                            if pays_for_moves {
                                let price = species.actions.of_move(ground, positions[at]);
                                memories[at].busy_until = actions::end(first.at(at), price);
                            }
                            stepped.extend(model.one_per_cell.then_some(row + at));
                        }
                    }
                },
            );

            // A step to a cell is only a bid for it so far.
            for row in stepped.iter_mut().flat_map(|stepped| stepped.drain(..)) {
                let (end, length) = (position[row], std::mem::replace(&mut step[row], Vec2::ZERO));
                position[row] = ground.centre_of(ground.cell_at(ground.space.wrap(end - length)));
                let (target, bidder) = (RowRef::new(0, occupancy.cell_at(end)), RowRef::new(kind, row));
                self.cells.add(Bid { target, rank: rng.rank(individuals.id[row]), bidder, amount: 1 });
            }
            if rows.len() == 1 {
                indexes.relocate(RowRef::new(kind, rows.start), start, position[rows.start]);
            } else {
                indexes.animals[kind].invalidate();
            }
        }
        award_cells(&mut self.cells, ground, &mut world.animals, &mut world.accounts.occupancy, indexes);
    }
}

fn award_cells(
    cells: &mut Bids,
    ground: &Ground,
    animals: &mut [Animals],
    occupancy: &mut Occupancy,
    indexes: &mut Indexes,
) {
    for &Bid { target, bidder, .. } in cells.settle(|_| 1).iter() {
        let (animals, to) = (&mut animals[bidder.kind()], ground.centre_of(target.row()));
        let from = std::mem::replace(&mut animals.position[bidder.row()], to);
        animals.step[bidder.row()] = ground.space.offset(from, to);
        occupancy.set_taken(from, false);
        occupancy.set_taken(to, true);
        indexes.relocate(bidder, from, to);
    }
}
