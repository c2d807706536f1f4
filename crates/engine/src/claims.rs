//! The one way that conflicts are settled: claims on a target are served in rank order until it is used up.

use crate::animals::{NO_ROW, Place};
use crate::vector::{prefetch, prefetch_eastward, with_coming};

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
    /// Each claim, with the one made before it on the same target.
    claims: Vec<(Claim, u32)>,
    /// By kind and row of target: the latest claim on it.
    latest: Vec<Vec<u32>>,
    bucket: Vec<Claim>,
    grants: Vec<Claim>,
}

impl Claims {
    #[inline(always)]
    pub fn add(&mut self, claim: Claim) {
        let (kind, row) = (claim.target.kind(), claim.target.row());
        if self.latest.len() <= kind {
            self.latest.resize_with(kind + 1, Vec::new);
        }
        let latest = &mut self.latest[kind];
        if latest.len() <= row {
            latest.resize(row + 1, NO_ROW);
        }
        prefetch_eastward(latest, row);
        let earlier = std::mem::replace(&mut latest[row], self.claims.len() as u32);
        self.claims.push((claim, earlier));
    }

    /// Settles all claims. Returns those that got something, each with the amount granted.
    #[inline]
    pub fn settle(&mut self, supply: impl Fn(Place) -> i64) -> &[Claim] {
        self.grants.clear();
        for (number, (&(claim @ Claim { target, .. }, earlier), (coming, _))) in
            with_coming(&self.claims).enumerate()
        {
            prefetch(&self.latest[coming.target.kind()], coming.target.row());
            if earlier != NO_ROW {
                continue;
            }
            let mut next = std::mem::replace(&mut self.latest[target.kind()][target.row()], NO_ROW);
            // Most targets have one claim.
            if next as usize == number {
                let amount = claim.amount.min(supply(target));
                if amount > 0 {
                    self.grants.push(Claim { amount, ..claim });
                }
                continue;
            }
            self.bucket.clear();
            while let Some(&(claim, earlier)) = self.claims.get(next as usize) {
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
                    self.grants.push(Claim { amount, ..*claim });
                }
            }
        }
        self.claims.clear();
        &self.grants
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
        assert!(claims.settle(|_| 6).is_empty());
    }
}
