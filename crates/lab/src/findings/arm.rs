//! The runs of one arm, and how a number from each is compared with the control's.

use std::collections::BTreeMap;

use serde::Serialize;

use super::outcome::{Catalogue, Fate, Outcome, Reading};
use crate::design::Plan;
use crate::statistics::{Estimate, Step, difference_of_shares, kaplan_meier, mean, share};

/// An estimate for an arm, and its difference from the control where the arm is not that.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Compared {
    /// The arm's own.
    pub own: Option<Estimate>,
    /// The arm's less the control's, over the replicates in which both are known.
    pub against_control: Option<Estimate>,
}

impl Compared {
    /// The same, of something that lies from 0 to a bound.
    pub(super) fn up_to(self, most: f64) -> Self {
        Self {
            own: self.own.map(|own| own.within(0.0, most)),
            against_control: self.against_control.map(|own| own.within(-most, most)),
        }
    }
}

/// The risk of a loss that lasts to the end of the runs.
#[derive(Clone, Debug, Serialize)]
pub struct Risk {
    /// Runs in which it came.
    pub lost: usize,
    /// Runs that stopped early without it.
    pub unknown: usize,
    /// Runs in which there was a loss, but others came and lasted.
    pub recovered: usize,
    /// The share of all runs in which it came. The interval allows for the unknown going either way.
    pub probability: Compared,
    /// The mean time until it, or until the end where it did not come. It takes every fate to be known.
    pub time_survived: Compared,
    /// The Kaplan-Meier curve.
    #[serde(skip)]
    pub curve: Vec<Step>,
    /// The last time at which any run was still being watched.
    #[serde(skip)]
    pub watched_until: f64,
}

/// The runs of an arm, by point and replicate.
pub(super) type Runs<'a> = BTreeMap<(Option<u32>, u32), &'a Outcome>;

pub(super) struct Arm<'a> {
    pub plan: &'a Plan,
    pub catalogue: &'a Catalogue,
    pub runs: &'a Runs<'a>,
    pub control: Option<&'a Runs<'a>>,
}

impl Arm<'_> {
    pub fn sample<T>(&self, read: impl Fn(&Outcome) -> Option<T>) -> Vec<T> {
        self.runs.values().filter_map(|run| read(run)).collect()
    }

    /// Each run with the control's of the same replicate.
    fn pairs<T>(&self, read: impl Fn(&Outcome) -> Option<T>) -> Vec<[T; 2]> {
        self.runs.iter().filter_map(|(key, run)| Some([read(run)?, read(self.control?.get(key)?)?])).collect()
    }

    /// Over the runs that have a value.
    pub fn compare(&self, read: impl Fn(&Outcome) -> Option<f64>) -> Compared {
        let differences: Vec<f64> = self.pairs(&read).into_iter().map(|[own, other]| own - other).collect();
        Compared { own: mean(&self.sample(&read)), against_control: mean(&differences) }
    }

    /// A number that every run must have, or else nothing.
    pub fn compare_all(&self, read: impl Fn(&Outcome) -> Option<f64>) -> Compared {
        let is_known = |runs: &Runs| runs.values().all(|run| read(run).is_some());
        let Compared { own, against_control } = self.compare(&read).up_to(f64::INFINITY);
        let own = own.filter(|_| is_known(self.runs));
        Compared {
            own,
            against_control: against_control.filter(|_| own.is_some() && self.control.is_some_and(is_known)),
        }
    }

    /// Over the runs in which anybody counts, unless it is unknown in any. A sampled design has no such estimate.
    pub fn compare_readings(&self, read: impl Fn(&Outcome) -> Reading) -> Compared {
        let is_known = |runs: &Runs| runs.values().all(|run| read(run) != Reading::Unknown);
        if self.plan.sampling.is_some() || !is_known(self.runs) {
            return Compared::default();
        }
        let Compared { own, against_control } = self.compare(|run| read(run).value());
        Compared { own, against_control: against_control.filter(|_| self.control.is_some_and(is_known)) }
    }

    pub fn risk(&self, fate: impl Fn(&Outcome) -> Option<Fate>) -> Option<Risk> {
        let fates = self.sample(&fate);
        let count = |is: fn(Fate) -> bool| fates.iter().filter(|&&fate| is(fate)).count();
        let (lost, unknown) = (count(Fate::is_lost), count(Fate::is_unknown));
        // Leaving unknown fates out would count a stopped run only if it had lost the species. So each limit takes
        // them the way that makes the interval widest.
        let may_be_lost = |fate: Fate| fate.is_lost() || fate.is_unknown();
        let own = share(lost, fates.len()).zip(share(lost + unknown, fates.len()));
        let pairs = self.pairs(&fate);
        let difference = |own: fn(Fate) -> bool, control: fn(Fate) -> bool| {
            difference_of_shares(
                &pairs.iter().map(|&[first, second]| [own(first), control(second)]).collect::<Vec<_>>(),
            )
        };
        let extremes = difference(Fate::is_lost, may_be_lost).zip(difference(may_be_lost, Fate::is_lost));
        let against_control = difference(Fate::is_lost, Fate::is_lost).zip(extremes);
        let times = self
            .compare(|run| fate(run).map(Fate::time))
            .up_to(fates.iter().map(|fate| fate.time()).fold(self.plan.until, f64::max));
        Some(Risk {
            lost,
            unknown,
            recovered: count(|fate| matches!(fate, Fate::Recovered(_))),
            probability: Compared {
                own: own.map(|(least, most)| Estimate { high: most.high, ..least }),
                against_control: against_control.map(|(seen, (least, most))| Estimate {
                    low: least.low,
                    high: most.high,
                    ..seen
                }),
            },
            time_survived: Compared {
                own: times.own.filter(|_| unknown == 0),
                against_control: times
                    .against_control
                    .filter(|_| !pairs.iter().flatten().any(|fate| fate.is_unknown())),
            },
            curve: kaplan_meier(&fates.iter().map(|fate| (fate.time(), fate.is_lost())).collect::<Vec<_>>()),
            watched_until: fates.iter().map(|fate| fate.time()).reduce(f64::max)?,
        })
    }
}
