//! Each animal's ancestors, as far back as its great-grandparents, and the relatedness that follows from them.

use crate::core::NO_ID;

/// An animal and three generations above it.
const PLACES: usize = 15;

/// Ids, with the animal's own first. The mother of place `n` is at `2n + 1`, and the father at `2n + 2`. A clone has the
/// pedigree of its parent, since it is the same genetic individual.
pub(crate) type Pedigree = [u64; PLACES];

pub(crate) fn pedigree_of(id: u64, parents: Option<[&Pedigree; 2]>) -> Pedigree {
    let mut pedigree = [NO_ID; PLACES];
    pedigree[0] = id;
    for (side, parent) in parents.into_iter().flatten().enumerate() {
        for width in [1, 2, 4] {
            pedigree[(2 + side) * width - 1..][..width].copy_from_slice(&parent[width - 1..][..width]);
        }
    }
    pedigree
}

/// Wright's coefficient of relationship.
pub(crate) fn relatedness(a: &Pedigree, b: &Pedigree) -> f64 {
    let shares = |&id: &u64| id != NO_ID && b.iter().fold(false, |found, &other| found | (other == id));
    if !a.iter().any(shares) {
        return 0.0;
    }
    let (a, b) = (Ancestor(a, 0), Ancestor(b, 0));
    kinship(a, b) / (kinship(a, a) * kinship(b, b)).sqrt()
}

#[derive(Clone, Copy)]
struct Ancestor<'a>(&'a Pedigree, usize);

impl Ancestor<'_> {
    fn id(self) -> u64 {
        self.0.get(self.1).copied().unwrap_or(NO_ID)
    }

    fn parents(self) -> [Self; 2] {
        [1, 2].map(|side| Self(self.0, 2 * self.1 + side))
    }
}

/// The probability that an allele from each is the same by descent.
fn kinship(a: Ancestor, b: Ancestor) -> f64 {
    if a.id() == NO_ID || b.id() == NO_ID {
        return 0.0;
    }
    if a.id() == b.id() {
        // The place nearer the animal has more of its own ancestors.
        let [mother, father] = if a.1 <= b.1 { a } else { b }.parents();
        return (1.0 + kinship(mother, father)) / 2.0;
    }
    // The one with the greater id is no ancestor of the other.
    let (younger, older) = if a.id() > b.id() { (a, b) } else { (b, a) };
    younger.parents().map(|parent| kinship(parent, older)).iter().sum::<f64>() / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn relatives_have_the_coefficients_of_the_textbook() {
        let founder = |id| pedigree_of(id, None);
        let child = |id, mother: Pedigree, father: Pedigree| pedigree_of(id, Some([&mother, &father]));
        let (mother, father) = (founder(1), founder(2));
        let (daughter, son, half) =
            (child(10, mother, father), child(11, mother, father), child(12, mother, founder(3)));
        let (niece, nephew) = (child(20, daughter, founder(4)), child(21, founder(5), son));
        let second_cousins = (child(30, niece, founder(6)), child(31, founder(7), nephew));
        let inbred = child(40, daughter, son);
        for (a, b, expected) in [
            (mother, father, 0.0),
            (mother, mother, 1.0),
            (mother, son, 0.5),
            (daughter, son, 0.5),
            (half, son, 0.25),
            (father, niece, 0.25),
            (son, niece, 0.25),
            (niece, nephew, 0.125),
            (second_cousins.0, second_cousins.1, 1.0 / 32.0),
            (inbred, inbred, 1.0),
            (inbred, son, 0.75 / 1.25f64.sqrt()),
        ] {
            assert!((relatedness(&a, &b) - expected).abs() < 1e-12, "{} and {}", a[0], b[0]);
            assert_eq!(relatedness(&a, &b), relatedness(&b, &a));
        }
    }
}
