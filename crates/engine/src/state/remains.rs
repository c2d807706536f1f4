//! What a death does to an animal's own row. Threads do that side by side, and the accounts hear of it afterwards.

use super::animals::Flags;
use super::individuals::Individual;
use crate::core::Amount;
use crate::model::{Cause, Trait};

/// What an animal leaves when it dies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Remains {
    /// What it held, and its flesh.
    pub food: Amount,
    pub flesh: Amount,
    pub water: Amount,
}

impl Remains {
    /// Marks an animal as dead, and empties the meters that it has.
    #[inline(always)]
    pub fn take(me: Individual, flags: &mut Flags, [food, water]: [Option<&mut Amount>; 2]) -> Self {
        debug_assert!(flags.is_alive(), "a second death would be counted too");
        flags.remove(Flags::ALIVE | Flags::READY);
        let flesh = me.amount(Trait::Flesh);
        Self { food: food.map_or(0, std::mem::take) + flesh, flesh, water: water.map_or(0, std::mem::take) }
    }
}

/// Those of one species who have died, and are still to be [buried](super::FoodWeb::bury).
#[derive(Debug, Default)]
pub(crate) struct Toll {
    /// The row, the cause and the food of each.
    pub(super) dead: Vec<(u32, Cause, Amount)>,
    pub(super) flesh: i128,
    pub(super) water: i128,
}

impl Toll {
    #[inline(always)]
    pub fn kill(
        &mut self,
        me: Individual,
        cause: Cause,
        flags: &mut Flags,
        stocks: [Option<&mut Amount>; 2],
    ) {
        let Remains { food, flesh, water } = Remains::take(me, flags, stocks);
        self.dead.push((me.row as u32, cause, food));
        self.flesh += i128::from(flesh);
        self.water += i128::from(water);
    }
}
