//! Makes terrain: generated islands, and elevation grids fitted to a world.
