//! The optional mechanisms, one to a file: its settings, its checks and what an ODD description says of it.

pub(crate) mod optional;
pub(crate) mod packs;
