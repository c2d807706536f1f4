//! The engine's contracts, one to a file. Models are written as scenario text, as users write them.

mod accounts;
mod allocation;
mod cloning;
mod defaults;
mod events;
mod fairness;
mod feeding;
mod generations;
mod genetics;
mod heredity;
mod hybrids;
mod lattice;
mod life_cycle;
mod mating;
mod million;
mod packs;
mod pinned;
mod pursuit;
mod rates;
mod repeatability;
mod routes;
mod snapshots;
mod stage;
mod tapes;
