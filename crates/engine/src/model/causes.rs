//! Why animals die.

/// Why an animal died.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Its hunger meter ran out.
    Hunger,
    /// Its thirst meter ran out.
    Thirst,
    /// Old age.
    Age,
    /// Another animal killed it.
    Predation,
    /// It stayed too long where it does not belong.
    Exposure,
    /// A cull.
    Cull,
    /// A catastrophe.
    Catastrophe,
    /// The sea rose over it.
    Flood,
    /// One of the model's [hazards](super::Model::hazards).
    Hazard(u16),
}

impl Cause {
    /// Those that every model has, with the words used in tables.
    pub const BUILT_IN: [(Self, &str); 8] = [
        (Self::Hunger, "hunger"),
        (Self::Thirst, "thirst"),
        (Self::Age, "age"),
        (Self::Predation, "predation"),
        (Self::Exposure, "exposure"),
        (Self::Cull, "cull"),
        (Self::Catastrophe, "catastrophe"),
        (Self::Flood, "flood"),
    ];

    /// The causes that summaries list even when nobody died of them.
    pub const COMMON: [Self; 4] = [Self::Hunger, Self::Thirst, Self::Age, Self::Predation];

    /// Its position among the [causes](super::Model::causes) of its model. Checkpoints hold these.
    #[inline]
    pub fn number(self) -> usize {
        match self {
            Self::Hazard(hazard) => Self::BUILT_IN.len() + usize::from(hazard),
            _ => Self::BUILT_IN.iter().position(|&(cause, _)| cause == self).unwrap_or(0),
        }
    }
}
