//! Inbreeding from the pedigree, by dropping genes through it.
//!
//! Every founder has two marks of its own at each of some imaginary loci, and passes one of them on by a coin. The
//! share of loci at which an animal has the same mark twice is an unbiased estimate of Wright's coefficient. Unlike
//! a table of kinships, it takes the same memory for each animal however many there are.

use crate::draw;

const LOCI: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Descent(Box<[[u32; 2]; LOCI]>);

impl Descent {
    pub fn new(id: u64, parents: Option<(&Self, &Self)>, seed: u64) -> Self {
        let coins = draw(seed, [6, id]);
        Self(Box::new(std::array::from_fn(|locus| match parents {
            Some((mother, father)) => [
                mother.0[locus][(coins >> locus & 1) as usize],
                father.0[locus][(coins >> (LOCI + locus) & 1) as usize],
            ],
            None => [(2 * id) as u32, (2 * id + 1) as u32],
        })))
    }

    pub fn inbreeding(&self) -> f64 {
        self.0.iter().filter(|[maternal, paternal]| maternal == paternal).count() as f64 / LOCI as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_young_of_full_sibs_half_sibs_and_strangers_have_wrights_coefficients() {
        let mean_over_seeds = |fathers: [u64; 2], mothers: [u64; 2]| {
            let child = |seed: u64| {
                let [a, b] = [0, 1].map(|at| {
                    let [mother, father] = [mothers[at], fathers[at]].map(|id| Descent::new(id, None, seed));
                    Descent::new(10 + at as u64, Some((&mother, &father)), seed)
                });
                Descent::new(20, Some((&a, &b)), seed).inbreeding()
            };
            (0..2000).map(child).sum::<f64>() / 2000.0
        };
        // Four standard errors of 64,000 loci are 0.007.
        assert!((mean_over_seeds([1, 1], [2, 2]) - 0.25).abs() < 0.007);
        assert!((mean_over_seeds([1, 1], [2, 3]) - 0.125).abs() < 0.007);
        assert_eq!(mean_over_seeds([1, 4], [2, 3]), 0.0);
    }
}
