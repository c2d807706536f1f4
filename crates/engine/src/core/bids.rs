//! The one way that conflicts are settled: bids for a target are served in rank order until it is used up.
//!
//! Targets are cut into bands of rows. No bid reaches across bands, so threads settle them side by side.

use rayon::prelude::*;

use super::chunks::{MIN_SHARED_ROWS, useful_parts};
use super::rows::{NO_ROW, RowRef};
use super::timing::Shareable;

/// Fixed, since it decides the order of grants. A band's table of this many rows stays in a core's cache.
const BAND_ROWS: usize = 1 << 14;

/// A request for part of a target: a bite of a plant, a kill, a mate, a place in a group.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bid {
    pub target: RowRef,
    /// Lower ranks are served first. A keyed hash of the bidder's id, so that age and row give no edge.
    pub rank: u64,
    pub bidder: RowRef,
    pub amount: i64,
}

/// Bids gathered in one bucket per target. The work is proportional to the bids, not to the targets.
#[derive(Debug, Default)]
pub(crate) struct Bids {
    bands: Vec<Band>,
    /// One for each thread.
    workspaces: Vec<Workspace>,
}

#[derive(Debug, Default)]
struct Band {
    bids: Vec<Bid>,
    grants: Vec<Bid>,
}

/// The memory in which one band after another is settled.
#[derive(Debug, Default)]
struct Workspace {
    /// By kind of target, and its row within the band: the latest bid for it.
    latest: Vec<u32>,
    /// By bid: the one made before it on the same target.
    earlier: Vec<u32>,
    /// The first bid on each target, and what the target holds.
    firsts: Vec<(u32, i64)>,
    bucket: Vec<Bid>,
}

/// The bids that got something, each with the amount granted. Those on one target are next to each other.
#[derive(Clone, Copy)]
pub(crate) struct Grants<'a>(&'a [Band]);

impl<'a> Grants<'a> {
    /// Band by band.
    #[inline(always)]
    pub fn lists(self) -> impl Iterator<Item = &'a [Bid]> {
        self.0.iter().map(|band| &band.grants[..])
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = &'a Bid> {
        self.lists().flatten()
    }

    pub fn count(self) -> usize {
        self.lists().map(<[Bid]>::len).sum()
    }
}

impl Bids {
    #[inline(always)]
    pub fn add(&mut self, bid: Bid) {
        let band = bid.target.row() / BAND_ROWS;
        if self.bands.len() <= band {
            self.bands.resize_with(band + 1, Band::default);
        }
        self.bands[band].bids.push(bid);
    }

    /// Takes over those that were made elsewhere, as if they were added now. Neighbours bid for neighbours, so few are copied.
    pub fn append(&mut self, later: &mut Self) {
        self.bands.resize_with(self.bands.len().max(later.bands.len()), Band::default);
        for (own, later) in self.bands.iter_mut().zip(&mut later.bands) {
            if own.bids.is_empty() && !later.bids.is_empty() {
                std::mem::swap(&mut own.bids, &mut later.bids);
            }
            own.bids.append(&mut later.bids);
        }
    }

    #[inline]
    pub fn settle(&mut self, supply: impl Fn(RowRef) -> i64 + Sync) -> Grants<'_> {
        let Self { bands, workspaces } = self;
        let count = bands.iter().map(|band| band.bids.len()).sum();
        let parts = useful_parts(count).min(bands.len());
        let _timer = Shareable::begin_if(count >= MIN_SHARED_ROWS && bands.len() > 1);
        if workspaces.len() < parts {
            workspaces.resize_with(parts, Workspace::default);
        }
        let settle = |(bands, workspace): (&mut [Band], &mut Workspace)| {
            bands.iter_mut().for_each(|band| workspace.settle(band, &supply));
        };
        match parts {
            0 => {}
            1 => settle((bands, &mut workspaces[0])),
            _ => {
                let share = bands.len().div_ceil(parts);
                bands.par_chunks_mut(share).zip(workspaces).for_each(settle);
            }
        }
        Grants(bands)
    }
}

impl Workspace {
    #[inline]
    fn settle(&mut self, Band { bids, grants }: &mut Band, supply: impl Fn(RowRef) -> i64) {
        let slot = |target: RowRef| target.kind() * BAND_ROWS + target.row() % BAND_ROWS;
        self.earlier.resize(bids.len(), NO_ROW);
        self.firsts.resize(bids.len(), (0, 0));
        let mut targets = 0;
        for (number, (bid, earlier)) in (0..).zip(bids.iter().zip(&mut self.earlier)) {
            let slot = slot(bid.target);
            if self.latest.len() <= slot {
                self.latest.resize(slot + 1, NO_ROW);
            }
            *earlier = std::mem::replace(&mut self.latest[slot], number);
            self.firsts[targets].0 = number;
            targets += usize::from(*earlier == NO_ROW);
        }

        // In a loop without branches, many reads from memory are under way at once.
        let firsts = &mut self.firsts[..targets];
        firsts.iter_mut().for_each(|(number, held)| *held = supply(bids[*number as usize].target));

        grants.clear();
        for &mut (number, supply) in firsts {
            let bid = bids[number as usize];
            let mut next = std::mem::replace(&mut self.latest[slot(bid.target)], NO_ROW);
            // Most targets have one bid.
            if next == number {
                let amount = bid.amount.min(supply);
                if amount > 0 {
                    grants.push(Bid { amount, ..bid });
                }
                continue;
            }
            self.bucket.clear();
            while let Some(&bid) = bids.get(next as usize) {
                self.bucket.push(bid);
                next = self.earlier[next as usize];
            }
            let mut left = supply;
            let demand = self.bucket.iter().fold(0i64, |sum, bid| sum.saturating_add(bid.amount));
            if demand > left {
                self.bucket.sort_unstable_by_key(|bid| bid.rank);
            }
            for bid in &self.bucket {
                let amount = bid.amount.min(left);
                if amount > 0 {
                    left -= amount;
                    grants.push(Bid { amount, ..*bid });
                }
            }
        }
        bids.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bid(target: usize, rank: u64, amount: i64) -> Bid {
        Bid { target: RowRef::new(1, target), rank, bidder: RowRef::new(0, rank as usize), amount }
    }

    #[test]
    fn each_target_is_served_in_rank_order_until_used_up() {
        let mut bids = Bids::default();
        for _ in 0..2 {
            [bid(7, 3, 4), bid(2, 9, 1), bid(7, 1, 4), bid(7, 2, 4)]
                .into_iter()
                .for_each(|bid| bids.add(bid));
            let grants: Vec<_> = bids.settle(|_| 6).iter().map(|grant| (grant.rank, grant.amount)).collect();
            assert_eq!(grants, [(1, 4), (2, 2), (9, 1)]);
        }
        assert_eq!(bids.settle(|_| 6).count(), 0);
    }

    #[test]
    fn bands_are_settled_alike_by_any_number_of_threads() {
        let (targets, each) = (5 * BAND_ROWS / 7, 3);
        let settle = || {
            let mut bids = Bids::default();
            for number in 0..each * targets {
                bids.add(bid(number % targets * 7, (each * targets - number) as u64, 2));
            }
            let grants = bids.settle(|_| 3);
            grants.iter().map(|grant| (grant.target.row(), grant.rank, grant.amount)).collect::<Vec<_>>()
        };
        let expected: Vec<_> = (0..targets)
            .flat_map(|at| [(at * 7, (targets - at) as u64, 2), (at * 7, (2 * targets - at) as u64, 1)])
            .collect();
        for threads in 1..=4 {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert_eq!(pool.install(settle), expected, "{threads} threads");
        }
    }
}
