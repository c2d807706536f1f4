//! What is kept of one animal while it is watched.

use super::pedigree::Descent;

#[derive(Clone, Debug)]
pub(super) struct Life {
    pub species: usize,
    pub born: i64,
    /// The tick from which it counts in the life table.
    pub watched_from: u32,
    pub is_alive: bool,
    /// Whether it could bear young: a female, or any of a species without sexes.
    pub is_bearer: bool,
    /// If it was born in the measured time: what its listed genes expressed then.
    pub genes: Option<Vec<f32>>,
    pub offspring: u32,
    pub descent: Option<Descent>,
}
