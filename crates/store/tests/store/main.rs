//! What the store promises, through its own API.

mod checkpoints;
mod first_format;
mod recording;
mod support;
