//! How the source is laid out. These tests only read it, so `cargo test -p house-rules` takes seconds.

mod engine;
mod imports;
mod source;
mod walk_through;
