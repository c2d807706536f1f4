//! Ranking rivals that met in the same runs.

use super::estimates::{Estimate, holm, mean, p_value};

/// The chance of telling a rival from any of its equals.
const LEVEL: f64 = 0.05;

/// How one rival did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    /// Its mean score.
    pub score: Estimate,
    /// By that mean, from 1. Equal means share a place.
    pub place: usize,
    /// The best and the worst place that the runs leave open to it.
    pub range: [usize; 2],
    /// The runs in which it scored more than any other.
    pub wins: usize,
}

/// The placing of each rival, from its score in each run, which is never negative. `None` if there are no runs.
///
/// A rival is compared with each other one by Student's test of their differences within runs, with Holm's adjustment
/// over its comparisons. Its range leaves out only the places of those that it can be told from.
pub fn rank(scores: &[Vec<f64>]) -> Option<Vec<Placing>> {
    let means: Vec<Estimate> = scores.iter().map(|own| mean(own)).collect::<Option<_>>()?;
    let place = |rival: usize| {
        let others: Vec<usize> = (0..scores.len()).filter(|&other| other != rival).collect();
        let test = |&other: &usize| {
            p_value(&scores[rival].iter().zip(&scores[other]).map(|(a, b)| a - b).collect::<Vec<_>>())
        };
        let p_values = holm(&others.iter().map(test).collect::<Vec<_>>());
        let is_ahead = |other: usize| means[other].value > means[rival].value;
        let clear = others.iter().zip(p_values).filter(|&(_, p_value)| p_value < LEVEL);
        let (ahead, behind): (Vec<_>, Vec<_>) = clear.partition(|&(&other, _)| is_ahead(other));
        let has_won = |&run: &usize| others.iter().all(|&other| scores[rival][run] > scores[other][run]);
        Placing {
            score: means[rival].within(0.0, f64::INFINITY),
            place: 1 + others.iter().filter(|&&other| is_ahead(other)).count(),
            range: [1 + ahead.len(), scores.len() - behind.len()],
            wins: (0..scores[rival].len()).filter(has_won).count(),
        }
    };
    Some((0..scores.len()).map(place).collect())
}
