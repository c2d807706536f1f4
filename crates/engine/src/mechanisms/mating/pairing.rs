//! Who is ready, who pairs with whom, and taking every couple a turn further.

use std::ops::Range;

use super::columns::MatingState;
use super::couples::{COURTSHIP, Couples, Turn};
use super::courtship::pick_male;
use crate::core::{
    Bid, Bids, NO_ROW, RowRef, RowSet, for_blocks, for_chunks, for_slices, prefetch, with_coming,
};
use crate::mechanisms::shared::births::{self, Births};
use crate::mechanisms::shared::{Intents, Scene, Senses};
use crate::model::{Model, Sex};
use crate::space::{Ground, Index};
use crate::state::{Animals, Flags, Indexes, Round, World};

/// What the rounds of a tick have left for its end, in one species, and working memory.
#[derive(Debug, Default)]
pub(super) struct Pairing {
    proposals: Vec<[usize; 2]>,
    /// Females who are to look again, among the males that are left.
    unmatched: Vec<usize>,
    /// By thread: their new proposals.
    second_choices: Vec<Vec<[usize; 2]>>,
    /// Courting or mating.
    engaged: Vec<usize>,
    /// By chunk: the engaged, and those at the end of a pregnancy.
    found: Vec<[Vec<usize>; 2]>,
    reviews: Vec<Review>,
    bids: Bids,
    /// The ready males.
    suitors: Option<Index>,
}

/// The engaged of one chunk.
#[derive(Debug, Default)]
struct Review {
    /// Each with her bid for her partner's attention.
    females: Vec<(Bid, Turn)>,
    males: Vec<usize>,
}

impl Pairing {
    pub fn note_proposals(&mut self, intents: &[Intents]) {
        for &couple @ [female, male] in intents.iter().flat_map(|intents| &intents.proposals) {
            match male {
                NO_ROW => self.unmatched.push(female as usize),
                _ => self.proposals.push(couple.map(|row| row as usize)),
            }
        }
    }

    /// Finds who is ready, who is engaged, and whose litter is due, among those who have lived through a round.
    pub fn review_bodies(
        &mut self,
        couples: &mut Couples,
        round: &Round,
        rows: Range<usize>,
        births: &mut Births,
    ) {
        let (model, ground, species, tick) = (couples.model, couples.ground, couples.species, couples.tick);
        let (breeders, focuses) = (&*couples.breeders, &couples.minds.focus[..]);
        let Animals { individuals, flags, position, stocks, .. } = couples.animals;
        let found = for_blocks(
            rows,
            &mut flags[..],
            &mut self.found,
            #[inline(always)]
            |row, rows, flags, [engaged, due]| {
                let (first, flags) = (individuals.get(species, row, tick), &mut flags[..rows]);
                let (living, states) = (round.members(first, flags), first.part_of(&breeders.state, rows));
                (living & RowSet::of(states, |state| state.is_engaged())).add_to(engaged, |at| row + at);
                let pregnant = living & Flags::PREGNANT.holders(flags);
                pregnant.those(|at| tick >= breeders.breeding[row + at].until).add_to(due, |at| row + at);

                let free = living & RowSet::of(states, |&state| state == MatingState::Free);
                let able = births::able(model, ground, first, rows, free, (position, stocks));
                let (ready, were_ready) =
                    (breeders.willing(first, able, focuses), living & Flags::READY.holders(flags));
                ((ready - were_ready) | (were_ready - ready)).for_each(|at| flags[at].toggle(Flags::READY));
            },
        );
        for [engaged, due] in found {
            self.engaged.append(engaged);
            due.drain(..).for_each(|row| couples.add_litter(row, births));
        }
    }

    /// Takes the couples of a species a turn further, and answers the proposals.
    pub fn pair(
        &mut self,
        model: &Model,
        ground: &Ground,
        world: &mut World,
        indexes: &Indexes,
        kind: usize,
        births: &mut Births,
    ) {
        let Some(mut couples) = Couples::of(world.population(model, ground, kind)) else { return };
        self.advance(&mut couples, Couples::next_turn, births);
        while let Some(mut couples) = Couples::of(world.population(model, ground, kind)) {
            self.accept_proposals(&mut couples);
            if self.unmatched.is_empty() {
                return self.advance(&mut couples, Couples::first_turn, births);
            }
            self.propose_again(&Scene::new(model, ground, world.freeze().0, indexes), kind);
        }
    }

    /// Takes the engaged a turn further. Those whose pregnancy is over as soon as that give birth.
    fn advance<'a>(
        &mut self,
        couples: &mut Couples<'a>,
        turn_of: impl Fn(&Couples<'a>, [usize; 2]) -> Turn + Sync,
        births: &mut Births,
    ) {
        let reviews = for_chunks(
            0..self.engaged.len(),
            (),
            &mut self.reviews,
            #[inline(always)]
            |chunk, (), review| review.fill(couples, &self.engaged[chunk], &turn_of),
        );
        for (&(bid, turn), coming) in reviews.iter().flat_map(|review| with_coming(&review.females)) {
            if coming.1 != Turn::GoOn {
                couples.prefetch([coming.0.bidder.row(), coming.0.target.row()]);
            }
            let couple @ [female, _] = [bid.bidder.row(), bid.target.row()];
            if turn == Turn::Part {
                couples.part(female);
            } else if turn == Turn::Conceive || (turn == Turn::Begin && couples.begin_act(couple)) {
                couples.conceive(couple);
                if couples.breeders.breeding[female].until <= couples.tick {
                    couples.add_litter(female, births);
                }
            } else {
                self.bids.add(bid);
            }
        }

        for (&row, &coming) in reviews.iter().flat_map(|review| with_coming(&review.males)) {
            prefetch(&couples.breeders.breeding, coming);
            couples.breeders.breeding[row].partner = NO_ROW;
        }
        for attention in self.bids.settle(|_| 1).iter() {
            let breeding = &mut couples.breeders.breeding[attention.target.row()];
            breeding.partner = attention.bidder.row() as u32;
            if couples.tick > breeding.until {
                couples.breeders.state[attention.target.row()] = MatingState::Courting;
            }
        }
        for &row in reviews.iter().flat_map(|review| &review.males) {
            if couples.breeders.breeding[row].partner == NO_ROW {
                couples.part(row);
            }
        }
        self.engaged.clear();
    }

    /// The couples become the engaged, and those who are turned down the unmatched.
    fn accept_proposals(&mut self, couples: &mut Couples) {
        let (rng, kind, partners) = (couples.one(0).rng(COURTSHIP), couples.kind, couples.mating.partners);
        let (Animals { individuals, flags, .. }, breeders) = (&mut *couples.animals, &mut *couples.breeders);
        self.proposals.retain(|couple| couple.iter().all(|&row| flags[row].contains(Flags::READY)));
        for (&[female, male], coming) in with_coming(&self.proposals) {
            for &row in coming {
                prefetch(&individuals.id, row);
                prefetch(&breeders.breeding, row);
            }
            let (target, bidder) = (RowRef::new(kind, male), RowRef::new(kind, female));
            self.bids.add(Bid { target, rank: rng.rank(individuals.id[female]), bidder, amount: 1 });
        }
        for &Bid { target, bidder, rank, .. } in self.bids.settle(|_| partners.into()).iter() {
            let (female, male) = (bidder.row(), target.row());
            // He walks to the first in rank.
            let favourite = individuals.id.get(breeders.breeding[male].partner as usize);
            let is_favourite = favourite.is_none_or(|&favourite| rank < rng.rank(favourite));
            for (row, partner) in
                [(female, male), (male, female)].into_iter().take(if is_favourite { 2 } else { 1 })
            {
                self.engaged.extend(flags[row].contains(Flags::READY).then_some(row));
                flags[row].remove(Flags::READY);
                (breeders.state[row], breeders.breeding[row].partner) =
                    (MatingState::Courting, partner as u32);
            }
        }
        self.unmatched.extend(self.proposals.drain(..).map(|[female, _]| female));
        self.unmatched.retain(|&female| flags[female].contains(Flags::READY));
    }

    /// The unmatched pick among the males that are left. In a long tick, waiting for the next would cost them a litter.
    fn propose_again(&mut self, scene: &Scene, kind: usize) {
        let (animals, suitors) =
            (&scene.world.animals[kind], self.suitors.get_or_insert_with(|| Index::new(scene.ground.space)));
        suitors.invalidate();
        suitors.refresh(&animals.position, &animals.flags, |flags| flags.is_ready(Sex::Male), 0);
        let propose =
            |female: usize| Some([female, pick_male(&Senses::new(scene, kind, female), suitors).0?]);
        // A search takes about as long as this many rows do in most stages.
        let rows = 16 * self.unmatched.len();
        let found = for_slices(rows, &mut self.unmatched, &mut self.second_choices, |females, found| {
            found.extend(females.iter().copied().filter_map(propose))
        });
        found.iter_mut().for_each(|found| self.proposals.append(found));
        self.unmatched.clear();
    }
}

impl Review {
    #[inline(always)]
    fn fill<'a>(
        &mut self,
        couples: &Couples<'a>,
        engaged: &[usize],
        turn_of: impl Fn(&Couples<'a>, [usize; 2]) -> Turn,
    ) {
        let (animals, breeding, rng) =
            (&*couples.animals, &couples.breeders.breeding, couples.one(0).rng(COURTSHIP));
        self.females.clear();
        self.males.clear();
        for (&row, &coming) in with_coming(engaged) {
            // Partners stand close, so the rows of both are in this list, and near each other.
            prefetch(&couples.minds.focus, coming);
            prefetch(breeding, coming);
            prefetch(&animals.individuals.id, coming);
            if animals.sex(row) == Sex::Male {
                self.males.push(row);
                continue;
            }
            let male = breeding[row].partner as usize;
            // He stays with the partner that he has.
            let is_his = breeding.get(male).is_some_and(|his| his.partner as usize == row);
            let rank = if is_his { 0 } else { rng.rank(animals.id(row)) };
            let (bidder, target) = (RowRef::new(couples.kind, row), RowRef::new(couples.kind, male));
            self.females.push((Bid { target, rank, bidder, amount: 1 }, turn_of(couples, [row, male])));
        }
    }
}
