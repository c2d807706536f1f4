//! An expression that gives what cannot be used. The tick is finished with 0 in its place, and then the run stops.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::model::Expression;

/// The first expression that gave no usable number.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Undefined {
    /// Its dotted path.
    pub setting: String,
    /// As it was written.
    pub text: String,
    /// The animal that it was worked out for, unless it is of a layer.
    pub animal: Option<u64>,
    /// Whether it gave too great a number. If not, it gave none at all.
    pub is_too_great: bool,
}

impl Undefined {
    /// What to do about it.
    pub fn remedy(&self) -> &'static str {
        if self.is_too_great {
            "look for a division by zero, the distance to nothing, or a value that grows without end; `min(x, 100)` sets a limit"
        } else {
            "look for 0 / 0, 0 * infinity, or the root or logarithm of a negative number; guard it, as in `if(n > 0, sum / n, 0)`"
        }
    }
}

impl fmt::Display for Undefined {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = if self.is_too_great { "infinity, or nearly so," } else { "no number (NaN)" };
        write!(out, "`{}` = {:?} gave {result} ", self.setting, self.text)?;
        match self.animal {
            Some(id) => write!(out, "for animal {id}"),
            None => out.write_str("for some cell"),
        }
    }
}

/// Threads note what they find here. The least is kept, so their order does not count.
#[derive(Debug, Default)]
pub(crate) struct Faults(Mutex<Option<Undefined>>);

impl Faults {
    #[cold]
    pub fn note(&self, Expression { setting, text, .. }: &Expression, animal: Option<u64>, value: f64) {
        let found =
            Undefined { setting: setting.clone(), text: text.clone(), animal, is_too_great: !value.is_nan() };
        let mut first = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *first = first.take().into_iter().chain([found]).min();
    }

    pub fn take(&mut self) -> Option<Undefined> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).take()
    }
}
