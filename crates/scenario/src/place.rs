//! Where a setting stands in a scenario, so that a fault in it can point there.

use ecotone_engine::{Expression, MAX_POINTS, Term};

use crate::clock::Clock;
use crate::diagnostic::{Diagnostic, suggest};
use crate::document::node::Node;
use crate::settings::quantities::{Count, Rate, Time};

/// In ticks. The moments of the longest run can then be counted.
const MIN_PERIOD: f64 = 1e-9;

/// A place in the settings, with the conversions that can fail there.
#[derive(Clone)]
pub(crate) struct Place<'a> {
    pub root: &'a Node,
    pub path: Vec<&'a str>,
    pub clock: Clock,
}

impl<'a> Place<'a> {
    pub fn root(root: &'a Node, clock: Clock) -> Self {
        Self { root, path: Vec::new(), clock }
    }

    pub fn at<'b>(&self, key: &'b str) -> Place<'b>
    where
        'a: 'b,
    {
        Place { root: self.root, path: self.path.iter().copied().chain([key]).collect(), clock: self.clock }
    }

    /// The place at a dotted path from here.
    pub fn along<'b>(&self, path: &'b str) -> Place<'b>
    where
        'a: 'b,
    {
        path.split('.').fold(self.clone(), |place, key| place.at(key))
    }

    /// Whether the scenario gives a list here that is not empty.
    pub fn has_items(&self) -> bool {
        self.at("0").node().is_some()
    }

    /// What the scenario has here, if anything.
    pub fn node(&self) -> Option<&'a Node> {
        self.path.iter().try_fold(self.root, |node, key| node.child(key))
    }

    pub fn blame(&self, diagnostic: Diagnostic) -> Diagnostic {
        self.root.blame(&self.path, diagnostic)
    }

    pub fn fault(&self, cause: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        self.blame(Diagnostic::new(cause).remedy(remedy))
    }

    /// A term as the expression that is written here.
    pub fn expression(&self, term: Term, text: &str) -> Expression {
        let key = |key: &&str| {
            key.parse().map_or_else(|_| format!(".{key}"), |item: usize| format!("[{}]", item + 1))
        };
        Expression::new(
            term,
            text.to_owned(),
            String::from_iter(self.path.iter().map(key)).trim_start_matches('.').to_owned(),
        )
    }

    pub fn ticks(&self, time: Time) -> Result<f64, Diagnostic> {
        self.clock.ticks(time).map_err(|fault| self.blame(fault))
    }

    pub fn whole_ticks(&self, time: Time) -> Result<u32, Diagnostic> {
        Ok(self.ticks(time)?.round() as u32)
    }

    pub fn required<'v, T>(&self, value: &'v Option<T>, key: &str) -> Result<&'v T, Diagnostic> {
        value.as_ref().ok_or_else(|| {
            self.fault(format!("`{key}` is missing"), format!("add `{key} = ...` to this table"))
        })
    }

    /// The ticks between events, which need not be whole.
    pub fn period(&self, time: Time) -> Result<f64, Diagnostic> {
        if time.0 == 0.0 {
            return Err(self.fault("an interval cannot be 0", "give a time above 0"));
        }
        Ok(self.ticks(time)?.max(MIN_PERIOD))
    }

    pub fn per_tick(&self, rate: Rate) -> Result<f64, Diagnostic> {
        Ok(self.clock.per_tick(rate).map_err(|fault| self.blame(fault))?.min(MAX_POINTS))
    }

    pub fn ordered<T: PartialOrd>(&self, range: [T; 2]) -> Result<[T; 2], Diagnostic> {
        if range[0] > range[1] {
            return Err(self.fault("this range runs backwards", "put the lesser value first"));
        }
        Ok(range)
    }

    /// The only one of some alternatives that is given.
    pub fn only<T, const N: usize>(
        &self,
        all: [Option<T>; N],
        cause: &str,
        keys: &str,
    ) -> Result<T, Diagnostic> {
        let mut given = all.into_iter().flatten();
        let only = given.next().filter(|_| given.next().is_none());
        only.ok_or_else(|| self.fault(cause, format!("give one of: {keys}")))
    }

    pub fn at_most(&self, count: u64, limit: u64, things: &str) -> Result<(), Diagnostic> {
        if count > limit {
            return Err(
                self.fault(format!("{count} {things} are over the limit of {limit}"), "ask for fewer")
            );
        }
        Ok(())
    }

    /// The position of a tape among those of a species.
    pub fn find_tape<'n>(
        &self,
        name: &str,
        tapes: impl Iterator<Item = &'n str>,
    ) -> Result<usize, Diagnostic> {
        let tapes = Vec::from_iter(tapes);
        let position = tapes.iter().position(|&own| own == name);
        position.ok_or_else(|| self.fault(format!("this species has no tape `{name}`"), suggest(name, tapes)))
    }

    /// The founders of a table, after scaling.
    pub fn founders(&self, founders: Option<Count>, scale: f64, limit: u32) -> Result<u32, Diagnostic> {
        let Count(count) = founders.ok_or_else(|| {
            // In a file that extends another, the likelier cause is a misspelt name.
            let (name, group) = self.path.split_last().unwrap_or((&"", &[]));
            let others = self.root.nearest(group).keys().filter(|other| other != name);
            let hint = Some(suggest(name, others))
                .filter(|hint| hint.ends_with('?'))
                .map(|hint| format!("; or {hint}"));
            let remedy = format!(
                "say how many there are at the start, as in `founders = 100`{}",
                hint.unwrap_or_default()
            );
            self.fault("`founders` is missing", remedy)
        })?;
        let scaled = scale_count(count, scale);
        let things =
            if scale == 1.0 { "founders".to_owned() } else { format!("founders (at scale {scale})") };
        self.at("founders").at_most(scaled, limit.into(), &things)?;
        Ok(scaled as u32)
    }
}

/// To the nearest whole number, but a small world loses nothing altogether.
pub(crate) fn scale_count(count: u32, scale: f64) -> u64 {
    ((f64::from(count) * scale).round() as u64).max(count.min(1).into())
}
