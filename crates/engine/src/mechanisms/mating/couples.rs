//! What can happen to a couple: they meet, mate, conceive or part, and she bears her litter.

use super::columns::{Breeders, Breeding, Interruption, Mating, MatingState};
use crate::core::{NO_ROW, Purpose, RowRef, RowSet, prefetch};
use crate::mechanisms::shared::births::{self, Births, Litter};
use crate::mechanisms::shared::reach;
use crate::model::{Behaviour, Gait, MAX_LITTER, Model, Sex, Species, Trait};
use crate::space::Ground;
use crate::state::{Animals, Flags, Individual, Minds, Population};

pub(super) const COURTSHIP: Purpose = Purpose(9);
const INFERTILITY: Purpose = Purpose(14);

/// What comes next for a couple.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    GoOn,
    Begin,
    Conceive,
    Part,
}

/// All that mating reads and writes of one species. A couple is the female's row and the male's.
pub(super) struct Couples<'a> {
    pub model: &'a Model,
    pub ground: &'a Ground,
    pub kind: usize,
    pub species: &'a Species,
    pub mating: &'a Mating,
    pub tick: u32,
    pub animals: &'a mut Animals,
    pub minds: &'a mut Minds,
    pub breeders: &'a mut Breeders,
}

impl<'a> Couples<'a> {
    #[inline]
    pub fn of(population: Population<'a>) -> Option<Self> {
        let Population { model, ground, kind, species, tick, animals, minds, own_columns, .. } = population;
        let (breeders, mating) = (own_columns.get_mut()?, species.get()?);
        Some(Self { model, ground, kind, species, mating, tick, animals, minds, breeders })
    }

    #[inline(always)]
    pub fn one(&self, row: usize) -> Individual<'_> {
        self.animals.individuals.get(self.species, row, self.tick)
    }

    /// Starts to fetch what a change in a couple's state will need.
    #[inline(always)]
    pub fn prefetch(&self, couple: [usize; 2]) {
        for row in couple {
            prefetch(&self.breeders.breeding, row);
            prefetch(&self.minds.focus, row);
            self.animals.stocks.iter().for_each(|stocks| prefetch(stocks, row));
            prefetch(&self.animals.individuals.id, row);
            prefetch(&self.animals.individuals.stage, row);
        }
    }

    /// For a couple who have just agreed. They have met if they could have, by walking to each other all through this tick.
    #[inline(always)]
    pub fn first_turn(&self, [female, male]: [usize; 2]) -> Turn {
        let (Animals { position, step, .. }, her, ground) = (&*self.animals, self.one(female), self.ground);
        let most =
            if self.species.movement.gait == Gait::Glide { f32::INFINITY } else { ground.terrain.cell };
        let reach = her.get(Trait::MatingReach);
        let walks = her.get(Trait::Speed).min(most) + self.one(male).get(Trait::Speed).min(most);
        let gap = ground.space.offset(position[female], position[male]);
        let earlier_gap = gap - step[male] + step[female];
        let is_clear = || ground.range(self.kind).is_clear(position[female], position[female] + gap);
        if gap.length() <= reach || (earlier_gap.length() <= reach + walks && is_clear()) {
            Turn::Begin
        } else {
            Turn::GoOn
        }
    }

    #[inline(always)]
    pub fn next_turn(&self, [female, male]: [usize; 2]) -> Turn {
        let Minds { focus, memory, .. } = &*self.minds;
        // One who is busy has not yet had the chance to take up the courtship.
        let is_waiting = |row: usize| {
            memory.get(row).is_some_and(|own| self.tick < own.busy_until)
                && Interruption::by_courtship(self.species).is_some_and(|own| own.is_allowed_by(&focus[row]))
        };
        let is_willing = |row: usize| {
            self.animals.is_alive(row)
                && (focus[row].behaviour(self.species) == Some(Behaviour::Mate) || is_waiting(row))
        };
        let have_met = || {
            let him = reach::as_target(self.model, self.animals, male);
            reach::least_distance(self.ground.space, self.animals, female, him)
                <= self.one(female).get(Trait::MatingReach)
        };
        match self.breeders.state[female] {
            _ if !is_willing(female) || !is_willing(male) => Turn::Part,
            MatingState::Mating if self.tick >= self.breeders.breeding[female].until => Turn::Conceive,
            MatingState::Courting if have_met() => Turn::Begin,
            _ => Turn::GoOn,
        }
    }

    /// Returns whether the act is over already.
    pub fn begin_act(&mut self, couple: [usize; 2]) -> bool {
        let until = self.tick - 1 + self.one(couple[0]).ticks(Trait::MatingTime);
        for row in couple {
            self.breeders.state[row] = MatingState::Mating;
            self.breeders.breeding[row].until = self.breeders.breeding[row].until.max(until);
        }
        until <= self.tick
    }

    /// Ends an animal's courtship.
    pub fn part(&mut self, row: usize) {
        let me = self.one(row);
        let is_harmed = self.breeders.state[row] == MatingState::Mating
            && matches!(
                self.minds.focus[row].behaviour(self.species),
                Some(Behaviour::Flee | Behaviour::Avoid)
            )
            && me.rng(INFERTILITY).draws(me.id()).chance(self.mating.infertility_if_interrupted);
        self.breeders.state[row] = if is_harmed { MatingState::Infertile } else { MatingState::Free };
        let breeding = &mut self.breeders.breeding[row];
        *breeding = Breeding { rests_until: breeding.rests_until, ..Breeding::default() };
        self.leave_off(row);
        if !is_harmed {
            self.mark_if_ready(row);
        }
    }

    fn mark_if_ready(&mut self, row: usize) {
        let first = (self.species, row, self.tick);
        self.breeders.mark_the_ready((self.model, self.ground), first, 1, self.animals, &self.minds.focus);
    }

    /// Ends the rule to mate, if that is in force.
    fn leave_off(&mut self, row: usize) {
        let focus = &mut self.minds.focus[row];
        if focus.behaviour(self.species) == Some(Behaviour::Mate) {
            focus.finish();
        }
    }

    /// She conceives at the end of her act, which may have come within this tick.
    pub fn conceive(&mut self, [female, male]: [usize; 2]) {
        let end = self.breeders.breeding[female].until;
        let (due, rested) =
            (end + self.one(female).ticks(Trait::Gestation), end + self.one(male).ticks(Trait::MaleRest));
        self.leave_off(female);
        let (breeders, all, flags) =
            (&mut *self.breeders, &self.animals.individuals, &mut self.animals.flags[female]);
        (breeders.state[female], breeders.breeding[female].until) = (MatingState::Pregnant, due);
        *flags = (*flags - Flags::READY) | Flags::PREGNANT;
        breeders.breeding[male].rests_until = rested;
        breeders.sires.conceive(all, [female, male]);
    }

    /// Adds the litter of a female at the end of her pregnancy to the births that are due.
    pub fn add_litter(&self, row: usize, births: &mut Births) {
        let (me, Breeders { breeding, sires, .. }) = (self.one(row), &*self.breeders);
        let mut draws = me.rng(Purpose::LITTER).draws(me.id());
        let drawn = draws.whole_between(self.mating.litter) as f32;
        let young = draws.round((drawn + me.get(Trait::ExtraYoung)).max(0.0)).min(MAX_LITTER);
        let father = sires.add_to(births.fathers(), row, breeding[row].partner);
        births
            .litters
            .push(Litter { young, ..Litter::of_one(RowRef::new(self.kind, row), Some(father), draws) });
    }

    pub fn end_pregnancy(&mut self, row: usize) {
        (self.breeders.state[row], self.breeders.breeding[row]) = Default::default();
        self.animals.flags[row].remove(Flags::PREGNANT);
        self.mark_if_ready(row);
    }

    /// Gives some of the female founders a litter that is part of the way to its birth.
    pub fn start_pregnancies(&mut self) {
        let (females, males): (Vec<usize>, Vec<usize>) = (0..self.animals.rows())
            .filter(|&row| {
                self.mating.start_pregnant > 0.0
                    && !births::fertile(self.one(row), RowSet::only(0)).is_empty()
            })
            .partition(|&row| self.animals.sex(row) == Sex::Female);
        for female in females {
            let mut draws = self.one(female).rng(COURTSHIP).draws(self.animals.id(female));
            if !males.is_empty() && draws.chance(self.mating.start_pregnant) {
                let male = draws.pick(&males);
                self.conceive([female, male]);
                let breeding = &mut self.breeders.breeding[female];
                // The father may live anywhere, so her young are not told where he is.
                breeding.partner = NO_ROW;
                breeding.until = draws.whole_between([1, breeding.until.max(1)]);
                self.breeders.breeding[male] = Breeding::default();
            }
        }
    }
}
