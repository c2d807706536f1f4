//! The one way that conflicts are settled: claims on a target are served in rank order until it is used up.
//!
//! Targets are cut into bands of rows. No claim reaches across bands, so threads settle them side by side.

use rayon::prelude::*;

use crate::animals::{NO_ROW, Place};
use crate::chunks::useful_parts;

/// Fixed, since it decides the order of grants. A band's table of this many rows stays in a core's cache.
const BAND_ROWS: usize = 1 << 14;

/// A request for part of a target: a bite of a plant, a kill, a mate, a place in a pack.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Claim {
    pub target: Place,
    /// Lower ranks are served first. A keyed hash of the claimant's id, so that age and row give no edge.
    pub rank: u64,
    pub claimant: Place,
    pub amount: i64,
}

/// Claims gathered in one bucket per target. The work is proportional to the claims, not to the targets.
#[derive(Debug, Default)]
pub(crate) struct Claims {
    bands: Vec<Band>,
    /// One for each thread.
    desks: Vec<Desk>,
}

#[derive(Debug, Default)]
struct Band {
    /// Each claim, with the one made before it on the same target.
    claims: Vec<(Claim, u32)>,
    grants: Vec<Claim>,
}

/// The memory in which one band after another is settled.
#[derive(Debug, Default)]
struct Desk {
    /// By kind of target, and its row within the band: the latest claim on it.
    latest: Vec<u32>,
    bucket: Vec<Claim>,
}

/// The claims that got something, each with the amount granted. Those on one target are next to each other.
#[derive(Clone, Copy)]
pub(crate) struct Grants<'a>(&'a [Band]);

impl<'a> Grants<'a> {
    /// Band by band.
    #[inline(always)]
    pub fn lists(self) -> impl Iterator<Item = &'a [Claim]> {
        self.0.iter().map(|band| &band.grants[..])
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = &'a Claim> {
        self.lists().flatten()
    }

    pub fn count(self) -> usize {
        self.lists().map(<[Claim]>::len).sum()
    }
}

impl Claims {
    #[inline(always)]
    pub fn add(&mut self, claim: Claim) {
        let band = claim.target.row() / BAND_ROWS;
        if self.bands.len() <= band {
            self.bands.resize_with(band + 1, Band::default);
        }
        self.bands[band].claims.push((claim, NO_ROW));
    }

    #[inline]
    pub fn settle(&mut self, supply: impl Fn(Place) -> i64 + Sync) -> Grants<'_> {
        let Self { bands, desks } = self;
        let parts = useful_parts(bands.iter().map(|band| band.claims.len()).sum()).min(bands.len());
        if desks.len() < parts {
            desks.resize_with(parts, Desk::default);
        }
        let settle = |(bands, desk): (&mut [Band], &mut Desk)| {
            bands.iter_mut().for_each(|band| desk.settle(band, &supply));
        };
        match parts {
            0 => {}
            1 => settle((bands, &mut desks[0])),
            _ => {
                let share = bands.len().div_ceil(parts);
                bands.par_chunks_mut(share).zip(desks).for_each(settle);
            }
        }
        Grants(bands)
    }
}

impl Desk {
    #[inline]
    fn settle(&mut self, Band { claims, grants }: &mut Band, supply: impl Fn(Place) -> i64) {
        let slot = |target: Place| target.kind() * BAND_ROWS + target.row() % BAND_ROWS;
        for (number, (claim, earlier)) in (0..).zip(claims.iter_mut()) {
            let slot = slot(claim.target);
            if self.latest.len() <= slot {
                self.latest.resize(slot + 1, NO_ROW);
            }
            *earlier = std::mem::replace(&mut self.latest[slot], number);
        }

        grants.clear();
        for (number, &(claim @ Claim { target, .. }, earlier)) in (0..).zip(claims.iter()) {
            if earlier != NO_ROW {
                continue;
            }
            let mut next = std::mem::replace(&mut self.latest[slot(target)], NO_ROW);
            // Most targets have one claim.
            if next == number {
                let amount = claim.amount.min(supply(target));
                if amount > 0 {
                    grants.push(Claim { amount, ..claim });
                }
                continue;
            }
            self.bucket.clear();
            while let Some(&(claim, earlier)) = claims.get(next as usize) {
                self.bucket.push(claim);
                next = earlier;
            }
            let mut left = supply(target);
            let demand = self.bucket.iter().fold(0i64, |sum, claim| sum.saturating_add(claim.amount));
            if demand > left {
                self.bucket.sort_unstable_by_key(|claim| claim.rank);
            }
            for claim in &self.bucket {
                let amount = claim.amount.min(left);
                if amount > 0 {
                    left -= amount;
                    grants.push(Claim { amount, ..*claim });
                }
            }
        }
        claims.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn claim(target: usize, rank: u64, amount: i64) -> Claim {
        Claim { target: Place::new(1, target), rank, claimant: Place::new(0, rank as usize), amount }
    }

    #[test]
    fn each_target_is_served_in_rank_order_until_used_up() {
        let mut claims = Claims::default();
        for _ in 0..2 {
            [claim(7, 3, 4), claim(2, 9, 1), claim(7, 1, 4), claim(7, 2, 4)]
                .into_iter()
                .for_each(|claim| claims.add(claim));
            let grants: Vec<_> =
                claims.settle(|_| 6).iter().map(|grant| (grant.rank, grant.amount)).collect();
            assert_eq!(grants, [(1, 4), (2, 2), (9, 1)]);
        }
        assert_eq!(claims.settle(|_| 6).count(), 0);
    }

    #[test]
    fn bands_are_settled_alike_by_any_number_of_threads() {
        let (targets, each) = (5 * BAND_ROWS / 7, 3);
        let settle = || {
            let mut claims = Claims::default();
            for number in 0..each * targets {
                claims.add(claim(number % targets * 7, (each * targets - number) as u64, 2));
            }
            let grants = claims.settle(|_| 3);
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
